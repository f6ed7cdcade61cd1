"""Options that mean the same in every command that has them."""

import math
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Any

import click

from invented_oclock.core.arguments import listed
from invented_oclock.core.errors import BadInput
from invented_oclock.core.options import DEFAULT_RETRIES, read_budgets
from invented_oclock.core.words import one_line


class Command(click.Command):
    """Warns of a flag that takes one value and was given several, which Click lets pass."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = (each for each in self.params if isinstance(each, click.Option))
        single = [each for each in options if not (each.multiple or each.is_flag)]
        for each in single:
            each.multiple = True
        parser = self.make_parser(ctx)
        for each in single:
            each.multiple = False
        given = parser.parse_args(list(args))[0]
        for each in single:
            if isinstance(values := given.get(each.name or ""), list):
                last_of(max(each.opts, key=len), values)
        return super().parse_args(ctx, args)


def last_of(flag: str, values: Sequence[str], advice: str = "") -> str:
    if len(different := set(values)) > 1:
        # An address may hold a key, so only its host is shown.
        used = re.sub(r"(?s)(?<=://)(?:.*@)?([^/?#]*).*", r"\1...", values[-1])
        print(
            f"oclock: {flag} takes one value and was given {len(different)}. "
            f'Using the last, "{one_line(used)}".{advice}',
            file=sys.stderr,
        )
    return values[-1]


def prices_given(values: Sequence[str] | None) -> dict[str, str]:
    """Each `--price [MODEL=]IN,OUT`, by its model."""
    given: dict[str, list[str]] = {}
    for model, _, price in (each.rpartition("=") for each in values or ()):
        given.setdefault(model.strip(), []).append(price)
    advice = " To give each model its own, write --price MODEL=IN,OUT."
    return {
        model: last_of(f"--price {model}".strip(), prices, "" if model else advice)
        for model, prices in given.items()
    }


def params_given(values: Sequence[str] | None) -> dict[str, Any]:
    """Each `--param NAME=VALUE`, by its name."""
    from invented_oclock.core.params import read_params, read_value

    given: dict[str, list[str]] = {}
    for name, equals, text in (each.partition("=") for each in values or ()):
        if not (equals and text):
            raise BadInput(f'--param: "{one_line(name)}" has no value. Write NAME=VALUE.')
        given.setdefault(name.strip(), []).append(text)
    read_params("--param", given)  # So that no warning quotes a key.
    params = {}
    for name, texts in given.items():
        text = last_of(f"--param {name}", texts, " To compare values, run once with each.")
        params[name] = read_value(text)
        if params[name] == text and re.match(r"\s*(?:[{[]|True$|False$|None$)", text):
            print(
                f"oclock: --param {name} is not JSON, so it is sent as text: {one_line(text)}",
                file=sys.stderr,
            )
    return params


def filled(flag: str, values: Sequence[str] | None) -> list[str]:
    """A list flag that must not be empty: an unset variable in CI must not change a gate."""
    if any(not listed([value]) for value in values or ()):
        raise BadInput(f"{flag}: the value is empty.")
    return listed(values)


def warn_of_thousands(budgets: Sequence[str] | None) -> None:
    """`--max-tokens 16,384` is two budgets, as `32,128` must be, but was probably meant as one."""
    for typed in budgets or ():
        pairs = re.findall(r"(?<![0-9])(?=([1-9][0-9]{0,2}),([1-9][0-9]{2})(?![0-9]))", typed)
        numbers = [int(each) for each in re.findall("[0-9]{1,9}", typed)]
        odd = numbers not in (sorted(numbers), sorted(numbers, reverse=True))
        for first, second in pairs:
            joined = int(first + second)
            if joined % 1024 == 0 or ((odd or len(numbers) == 2) and joined < 100_000):
                print(
                    f'oclock: --max-tokens "{one_line(typed)}" gives the budgets {first} and '
                    f"{second}. For one budget, write {joined}. For two with no warning, repeat "
                    "the flag.",
                    file=sys.stderr,
                )
                break


def only(models: list[str] | None, budgets: list[str] | None) -> tuple[list[str], tuple[int, ...]]:
    """The filters `-m` and `--max-tokens`."""
    numbers = filled("--max-tokens", budgets)
    warn_of_thousands(budgets)
    return filled("-m", models), read_budgets("--max-tokens", numbers) if numbers else ()


def whole(least: float = -math.inf, most: float = math.inf) -> Callable[[object], int]:
    """The type of a whole number, which a script may well write as `5.0`."""

    def read(value: object) -> int:
        with suppress(ValueError):
            if least <= (number := int(re.sub(r"\.0+$", "", str(value).strip()))) <= most:
                return number
        span = f" from {least} {f'to {most:,}' if most < math.inf else 'up'}" * (least > -math.inf)
        raise click.BadParameter(f'"{one_line(str(value))}" is not a whole number{span}.')

    return read


Flag = Callable[[Callable[..., None]], Callable[..., None]]


def option(*names: str, **settings: Any) -> Flag:
    return click.option(*names, show_default=True, **settings)


def switch(*names: str, help: str) -> Flag:
    return click.option(*names, is_flag=True, help=help)


def several(*names: str, **settings: Any) -> Flag:
    return click.option(*names, multiple=True, callback=as_list, **settings)


def as_list(_: click.Context, __: click.Parameter, values: Sequence[Any]) -> list[Any] | None:
    return list(values) or None


def choice(*names: str, among: type[StrEnum], default: StrEnum | None = None, help: str) -> Flag:
    """By the members' values. Click itself would go by their names."""
    return option(
        *names,
        type=click.Choice([each.value for each in among], case_sensitive=False),
        default=default and default.value,
        callback=lambda _, __, value: value and among(value),
        help=help,
    )


run_file = option(
    "--output",
    "-o",
    metavar="RUN",
    type=Path,
    default="oclock.db",
    help="The run file to make or extend.",
)
families = several("--family", metavar="F", help="Only these families.")
api_base = option("--api-base", metavar="URL", help="The server, such as http://localhost:8000/v1.")
jobs = option("--jobs", metavar="N", type=whole(1), help="The most calls in flight at once.")
rpm = option(
    "--rpm", metavar="N", type=whole(1), help="The most calls in a minute, retries included."
)
params = several(
    "--param",
    metavar="NAME=VALUE",
    help="A field to send with each request, such as top_p=0.9. VALUE is JSON, or else text.",
)
retries = option(
    "--retries",
    metavar="N",
    type=whole(0),
    default=DEFAULT_RETRIES,
    help="Further attempts at a call that fails.",
)
max_cost = option("--max-cost", metavar="USD", help="Stop before this command could spend more.")
price = option(
    "--price", metavar="IN,OUT", help="USD per million tokens, where the price is not known."
)
model_prices = several(
    "--price",
    metavar="[MODEL=]IN,OUT",
    help="USD per million tokens: for that model, or for each whose price is not known.",
)
only_models = several("--model", "-m", metavar="MODEL", help="Only these models.")
only_budgets = several("--max-tokens", metavar="N[,N...]", help="Only these token budgets.")
dry_run = switch("--dry-run", help="Print the calls, tokens and cost to come, and stop.")
loss = several(
    "--loss",
    metavar="unsafe=USD,question=USD",
    help="For orders: the price of an unsafe one and of a needless question.",
)
suite_file = option(
    "--output", "-o", metavar="SUITE", type=Path, required=True, help="The file to write."
)
