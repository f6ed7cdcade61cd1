"""`oclock check`: test a calendar assistant."""

import os
import sys
from contextlib import suppress
from dataclasses import asdict, replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

import click

from invented_oclock.commands import flags
from invented_oclock.core.arguments import chosen, read_word
from invented_oclock.core.errors import BadInput, ExitCode, OclockError
from invented_oclock.core.options import read_options
from invented_oclock.core.shipped import SHIPPED
from invented_oclock.runner.signals import Interrupted, interruptible

if TYPE_CHECKING:
    from invented_oclock.check.running import Check, CheckResult

_EXITS = {"passed": ExitCode.DONE, "failed": ExitCode.FAILED, "inconclusive": ExitCode.INCOMPLETE}
_NO_ASSISTANT = (
    "name an assistant to check: a config (`oclock check --init` writes one), "
    "-m MODEL for a sample assistant, or --replay FILE."
)


class Format(StrEnum):
    TABLE = "table"
    MARKDOWN = "markdown"
    JSON = "json"
    JSONL = "jsonl"
    JUNIT = "junit"
    HTML = "html"


@click.command(cls=flags.Command)
@click.argument("config", metavar="[CONFIG]", type=Path, required=False)
@flags.option(
    "--model", "-m", metavar="MODEL", help="Any model of `oclock run`. With no config, a sample."
)
@flags.api_base
@flags.option("--shape", metavar="SHAPE", help="google, graph, flat, langchain, calcom or ical.")
@flags.option(
    "--suite", metavar="NAME|FILE", help="calendar-v1 (the default), agenda-v1, or your own cases."
)
@flags.option(
    "--replay", metavar="FILE", type=Path, help="Judge recorded turns, or a run file's last check."
)
@flags.option(
    "--reader", metavar="MODEL", help="A model to read the words that the rules do not know."
)
@flags.option(
    "--reader-api-base", metavar="URL", help="The reader's server, for --reader server/NAME."
)
@flags.option(
    "--requests",
    metavar="FILE",
    type=Path,
    help="Write the requests here, to record turns for, and stop.",
)
@flags.switch("--init", help="Write a starter config (oclock.toml by default) and stop.")
@flags.option(
    "--tools",
    metavar="FILE",
    type=Path,
    help="With --init: draft the config from these tool definitions.",
)
@flags.run_file
@flags.switch("--resume", help="Keep the last check's replies and ask only the rest.")
@flags.choice("--format", "form", among=Format, default=Format.TABLE, help="What to print.")
@flags.several(
    "--save",
    metavar="FILE",
    type=Path,
    help="Also write a .html, .xml (JUnit), .md, .json, .jsonl or .txt. Repeatable.",
)
@flags.switch("--all", "every", help="Print every failure, however many.")
@flags.option(
    "--save-baseline",
    metavar="FILE",
    type=Path,
    help="Save the verdicts, for later checks to be no worse than.",
)
@flags.families
@flags.option("--limit", metavar="SCENARIOS", type=flags.whole(1), help="Only this many pairs.")
@flags.option("--repeats", metavar="N", type=flags.whole(1), help="Ask each request this often.")
@flags.option(
    "--max-tokens", metavar="N", type=flags.whole(1), help="For a reply. 4096 by default."
)
@flags.option("--temperature", metavar="T", help="The provider's by default.")
@flags.option("--reasoning-effort", metavar="E", help="Sent as it is: low, high.")
@flags.params
@flags.jobs
@flags.rpm
@flags.retries
@flags.option("--timeout", metavar="S", help="Seconds an attempt may take.")
@flags.max_cost
@flags.price
@flags.switch("--dry-run", help="Check the config, print the cost to come, and stop.")
def command(
    config: Path | None,
    model: str | None,
    api_base: str | None,
    shape: str | None,
    suite: str | None,
    replay: Path | None,
    reader: str | None,
    reader_api_base: str | None,
    requests: Path | None,
    init: bool,
    tools: Path | None,
    output: Path,
    resume: bool,
    form: Format,
    save: list[Path] | None,
    every: bool,
    save_baseline: Path | None,
    family: list[str] | None,
    limit: int | None,
    repeats: int | None,
    max_tokens: int | None,
    temperature: str | None,
    reasoning_effort: str | None,
    param: list[str] | None,
    jobs: int | None,
    rpm: int | None,
    retries: int,
    timeout: str | None,
    max_cost: str | None,
    price: str | None,
    dry_run: bool,
) -> None:
    """Test a calendar assistant: does it write the right time, and ask when a fact is missing?

    CONFIG is a TOML file that describes your assistant.
    """
    from invented_oclock.check.config.reading import read_config
    from invented_oclock.check.running import Check
    from invented_oclock.check.scope import families_of

    if init:
        _init(config or Path("oclock.toml"), tools)
        return
    if not (requests or dry_run):
        _remove_old_reports(save or [], config, replay)
    if tools:
        raise BadInput('--tools is for --init. To check with them, set "tools" in the config.')
    if not (config or model or replay or requests):
        raise BadInput(_NO_ASSISTANT)
    options = read_options(
        flags=True,
        temperature=temperature,
        reasoning_effort=reasoning_effort,
        params=flags.params_given(param),
        limit=limit,
        retries=retries,
        jobs=jobs,
        rpm=rpm,
        timeout=timeout,
        max_cost=max_cost,
        price=price,
        dry_run=dry_run,
    )
    overrides = {
        "model": None if model is None else read_word("-m", model),
        "api_base": api_base,
        "reader": reader,
        "reader_api_base": reader_api_base,
        "shape": shape,
        "suite": str(Path(suite).absolute())
        if config and suite and suite not in SHIPPED
        else suite,
        "replay": replay and str(replay.absolute() if config else replay),
        "repeats": repeats,
        "max_tokens": max_tokens,
        **asdict(options.sampling),
    }
    settings = read_config(config, overrides, options, asks=not requests)
    if family:
        families = tuple(chosen("--family", family, families_of(settings)))
        settings = replace(settings, options=replace(settings.options, families=families))
    check = Check(settings, output, resume)
    _check_outputs(check, config, save or [], save_baseline, requests)
    if requests:
        _write_requests(check, requests)
    elif dry_run:
        print("\n".join(check.estimate()))
    else:
        result = _run(check, save_baseline)
        sys.exit(_deliver(result, form, save or [], save_baseline, every))


def _init(path: Path, tools: Path | None) -> None:
    from invented_oclock.check.config.reading import write_starter

    if doubts := write_starter(path, tools):
        listed = "".join(f"\n  - {each}" for each in doubts)
        print(f"Not settled, and marked UNSETTLED in the file:{listed}", file=sys.stderr)
    print(f"Wrote {path}. Try it with: oclock check {path}", file=sys.stderr)


def _remove_old_reports(save: list[Path], config: Path | None, replay: Path | None) -> None:
    """Before anything can go wrong, so before the config says which recorded turns it needs."""
    from invented_oclock.check.outputs.formats import remove_report

    text = ""
    with suppress(OSError):
        text = config.read_text("utf-8", "replace") if config and config.is_file() else ""
    recorded = " ".join(line for line in text.splitlines() if line.lstrip().startswith("replay"))
    for path in save:
        if path.name not in recorded and os.path.realpath(path) != os.path.realpath(replay or "."):
            remove_report(path)


def _check_outputs(
    check: "Check", config: Path | None, save: list[Path], baseline: Path | None, out: Path | None
) -> None:
    from invented_oclock.check.baseline import check_replaceable
    from invented_oclock.check.outputs.formats import check_writable, format_of
    from invented_oclock.files.output import protect_replies

    inputs = [*filter(None, [config, check.run_file]), *check.config.files]
    for path in save:
        format_of(path)
    for path in filter(None, [*save, out]):
        check_writable(path, [*inputs, *filter(None, [baseline, check.config.gate.baseline])])
        protect_replies(path)
    if baseline:
        check_writable(baseline, inputs)
        check_replaceable(baseline)


def _write_requests(check: "Check", path: Path) -> None:
    from invented_oclock.files.output import file_or_stdout
    from invented_oclock.files.records import json_line

    with file_or_stdout(path) as file:
        file.writelines(map(json_line, check.requests()))
    print('Add a "reply" to each line, and give the file to --replay.', file=sys.stderr)


def _run(check: "Check", saving: Path | None) -> "CheckResult":
    from invented_oclock.check.baseline import read_baseline
    from invented_oclock.check.config.settings import Recorded

    path = check.config.gate.baseline
    replaced = path and saving and path.resolve() == saving.resolve()
    try:
        with interruptible():
            result = check.run(read_baseline(path) if path and not replaced else None)
    except Interrupted:
        print("oclock: interrupted. The replies are kept: add --resume to go on.", file=sys.stderr)
        sys.exit(ExitCode.INTERRUPTED)
    if not isinstance(check.config.target, Recorded):
        advice = " Add --resume to ask only the rest." * (not result.finished)
        print(f"The replies are in {check.run_file}.{advice}", file=sys.stderr)
    return result


def _deliver(
    result: "CheckResult", form: Format, save: list[Path], baseline: Path | None, every: bool
) -> ExitCode:
    from invented_oclock.check.baseline import save_baseline
    from invented_oclock.check.outputs.formats import format_of, write
    from invented_oclock.check.outputs.summary import headline
    from invented_oclock.files.output import replacing

    faults: list[OclockError] = []  # One file that cannot be written must not cost the others.
    for path in save:
        try:
            with replacing(path) as file:
                write(result, format_of(path), file, every)
        except OclockError as fault:
            faults.append(fault)
    if baseline and result.status == "inconclusive":
        print(f"{baseline} was not written, since the check is inconclusive.", file=sys.stderr)
    elif baseline:
        try:
            save_baseline(baseline, result.outcomes)
            print(f"The baseline is in {baseline}.", file=sys.stderr)
        except OclockError as fault:
            faults.append(fault)
    write(result, form, sys.stdout, every)
    sys.stdout.flush()
    if not result.passed:
        print(
            f"oclock: {' '.join(filter(None, [headline(result), result.stopped]))}", file=sys.stderr
        )
    for each in faults:
        print(f"oclock: {each}", file=sys.stderr)
    return _EXITS[result.status] or (faults[0].exit_code if faults else ExitCode.DONE)
