"""A suite with the settings and the error policy that go with it into another harness."""

import re
from collections import defaultdict
from dataclasses import dataclass
from importlib.metadata import version

from invented_oclock.api.exports.carried.marking import headline
from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item, Suite
from invented_oclock.core.options import DEFAULT_TOKENS, ERRORS_ALLOWED, ERRORS_OUT_OF
from invented_oclock.core.values import AnswerType
from invented_oclock.storage.suites import CANARY, load_suite, open_suite, suite_path
from invented_oclock.tasks.orders import is_order

ROLES = ("system", "user", "assistant")


@dataclass(frozen=True, slots=True)
class Exam:
    suite: Suite
    max_tokens: int
    temperature: float | None

    @property
    def name(self) -> str:
        """Fit for a file, a Python function and any harness's task."""
        return "oclock_" + re.sub(r"[^a-z0-9]+", "_", self.suite.name.lower()).strip("_")

    @property
    def notice(self) -> str:
        """The comment at the top of each file."""
        return (
            f"# Written by `oclock export` {version('invented-oclock')}, from the suite with hash\n"
            f"# {self.suite.hash}.\n# {CANARY}\n"
        )

    @property
    def by_metric(self) -> dict[str, list[Item]]:
        found = defaultdict(list)
        for item in self.suite.items:
            found[headline(item)].append(item)
        return dict(found)

    def refuse_orders(self, harness: str) -> None:
        if any(map(is_order, self.suite.items)):
            raise BadInput(
                f"{self.suite.name}: an unreadable order gets a repair turn, which {harness} "
                "cannot give. Use --to kaggle, Inspect or `oclock run`."
            )


def errors_allowed(items: list[Item]) -> int:
    """Among one metric's items."""
    return 0 if is_order(items[0]) else len(items) * ERRORS_ALLOWED // ERRORS_OUT_OF


def load_exam(name_or_path: str, max_tokens: int | None = None) -> Exam:
    suite = load_suite(name_or_path)
    for item in suite.items:
        _check(item, name_or_path)
    return Exam(suite, max_tokens or DEFAULT_TOKENS, _temperature(name_or_path))


def _check(item: Item, source: str) -> None:
    if item.key.answer_type is AnswerType.BOOKING:
        raise BadInput(
            f"{source}: calendar requests need an assistant with tools, and other harnesses are "
            "given none. Use `oclock check`."
        )
    if odd := [each.role for each in item.messages if each.role not in ROLES]:
        raise BadInput(
            f'{source}, item {item.id}: other harnesses cannot send a message with the role "'
            f'{odd[0]}". Use {", ".join(ROLES)}.'
        )


def _temperature(source: str) -> float | None:
    header, _ = open_suite(suite_path(source))
    match header.get("defaults"):
        case {"temperature": int() | float() as temperature}:
            return temperature
    return None
