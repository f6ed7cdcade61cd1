"""A suite, with the settings and the error policy that go with it into another harness."""

import re
from collections import defaultdict
from dataclasses import dataclass

from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Item, Suite
from invented_oclock.core.options import DEFAULT_TOKENS
from invented_oclock.core.portable import PortableScorer
from invented_oclock.core.release import VERSION
from invented_oclock.core.tasks import ERRORS_OUT_OF
from invented_oclock.storage.suites import CANARY, load_suite, open_suite, suite_path
from invented_oclock.tasks.registry import TASKS

ROLES = ("system", "user", "assistant")


@dataclass(frozen=True, slots=True)
class SuiteExport:
    suite: Suite
    max_tokens: int
    temperature: float | None

    @property
    def name(self) -> str:
        """Valid as the name of a file, a Python function and a task in any harness."""
        return "oclock_" + re.sub(r"[^a-z0-9]+", "_", self.suite.name.lower()).strip("_")

    @property
    def notice(self) -> str:
        """The comment at the top of each file."""
        return (
            f"# Written by `oclock export` {VERSION}, from the suite with hash\n"
            f"# {self.suite.hash}.\n# {CANARY}\n"
        )

    @property
    def by_metric(self) -> dict[str, list[Item]]:
        found = defaultdict(list)
        for item in self.suite.items:
            found[scorer_of(item).headline(item)].append(item)
        return dict(found)

    def single_turn_scorer(self, harness: str) -> PortableScorer:
        """For a harness that makes one call an item, and takes one scorer for all of them."""
        tasks = dict.fromkeys(map(TASKS.of, self.suite.items))
        for task in (each for each in tasks if each.portable and each.portable.repair_prompt):
            raise BadInput(
                f"{self.suite.name}: {task.noun} that cannot be read get a repair turn, which "
                f"{harness} cannot give. Use --to kaggle, Inspect or `oclock run`."
            )
        TASKS.of_all(self.suite.items, {}, self.suite.name)
        return scorer_of(self.suite.items[0])


def scorer_of(item: Item) -> PortableScorer:
    scorer = TASKS.of(item).portable
    assert scorer, "`load_export` refuses an item that has none"
    return scorer


def errors_allowed(items: list[Item]) -> int:
    """How many of one metric's items may get no reply before there is no score."""
    return len(items) * TASKS.of(items[0]).errors_allowed // ERRORS_OUT_OF


def load_export(name_or_path: str, max_tokens: int | None = None) -> SuiteExport:
    suite = load_suite(name_or_path)
    for item in suite.items:
        _check(item, name_or_path)
    return SuiteExport(suite, max_tokens or DEFAULT_TOKENS, _temperature(name_or_path))


def _check(item: Item, source: str) -> None:
    if (task := TASKS.of(item)).portable is None:
        why = task.not_in_a_run or f"other harnesses cannot score {task.noun}. Use `oclock run`."
        raise BadInput(f"{source}: {why}")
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
