"""All that users can depend on, as flat lists: a release may add lines, and never lose one."""

import inspect
import json
import re

from click.testing import CliRunner

import invented_oclock
from invented_oclock.cli import COMMANDS, build_app

OUTPUTS = (
    "report run.db --by family --format json",
    "export run.db",
    "export suite.jsonl",
    "grade replies.jsonl",
    "solve problems.jsonl",
    "check check.toml --replay check.db --limit 2 --format json",
    "check check.toml --replay check.db --limit 2 --format jsonl",
    "report ladder_replies.jsonl --format json",
    "report dated.db --min solve=0 --max invented=1 --format json",
    "compare prompts.db --by system --max-drop abstain=1 --format json",
    "export dated.db",
    "export ladder_suite.jsonl",
    "grade zones.jsonl",
    "check agenda_google.toml --replay agenda_google.db --limit 6 --format json",
    "check agenda.toml --replay agenda.db --limit 6 --format jsonl",
)


def promised():
    """A release's `promised.json`. Call it in a copy of the files of every release."""
    # A CheckResult has further attributes, which the manual does not offer.
    inner = re.compile(r"CheckResult\.(?!passed|status)")
    api = [name for name in api_names() if not inner.match(name)]
    return {"api": api, "flags": list(flags()), "fields": {each: fields(each) for each in OUTPUTS}}


def printed(command):
    done = CliRunner().invoke(build_app(), command, env={"COLUMNS": "400"}, catch_exceptions=False)
    assert done.stdout, done.stderr
    return done.stdout


def api_names():
    for name in invented_oclock.__all__:
        yield name
        found = getattr(invented_oclock, name)
        if inspect.isfunction(found):
            yield from _parameters(name, found)
            continue
        ours = [each for each in found.__mro__ if each.__module__.startswith("invented_oclock")]
        members = {*inspect.get_annotations(found), *(name for each in ours for name in vars(each))}
        for member in sorted(each for each in members if not each.startswith("_")):
            yield f"{name}.{member}"
            if inspect.isfunction(method := getattr(found, member, None)):
                yield from _parameters(f"{name}.{member}", method)


def _parameters(name, function):
    """A parameter's place counts only if it can be given by position."""
    for at, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"{name}({'*' if each.kind is each.VAR_POSITIONAL else '**'})"
        else:
            place = "" if each.kind is each.KEYWORD_ONLY else f"{at}: "
            default = " is required" if each.default is each.empty else f"={each.default!r}"
            yield f"{name}({place}{each.name}{default})"


def flags():
    for command in COMMANDS:
        yield command
        for row in re.findall(r"^  (-.*?)(?:  |$)", printed(f"{command} --help"), re.M):
            names = re.findall(r"(?<!\S)--?[a-z][\w-]*", row)
            yield from (f"{command} {name}" for name in names)
            if choices := re.search(r"\[([a-z-]+(?:\|[a-z-]+)+)\]", row):
                yield from (f"{command} {names[0]} {each}" for each in choices[1].split("|"))


def fields(command):
    text = printed(command)
    records = [text] if command.endswith("--format json") else text.splitlines()
    return sorted({path for record in records for path in _paths(json.loads(record), "")})


def _paths(value, path):
    """Each field's path, and its JSON type where it is not null."""
    if isinstance(value, dict):
        for name, each in value.items():
            yield from _paths(each, f"{path}.{name}")
    elif isinstance(value, list):
        for each in value:
            yield from _paths(each, f"{path}[]")
    elif value is not None:
        kind = {bool: "boolean", str: "string"}.get(type(value), "number")
        yield f"{path}: {kind}"
    if path and not path.endswith("[]"):
        yield path
