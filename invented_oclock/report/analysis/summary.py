"""Everything that is known about one condition. Each part is worked out when first asked for."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cached_property

from invented_oclock.core.items import Item, Variant
from invented_oclock.core.options import ERRORS_ALLOWED, ERRORS_OUT_OF
from invented_oclock.core.results import Results
from invented_oclock.core.words import counted
from invented_oclock.report.analysis import missing_piece
from invented_oclock.report.analysis.budget import Budget, diagnose
from invented_oclock.report.analysis.causes import Causes, find_causes
from invented_oclock.report.analysis.outcomes import Outcome, grade_all
from invented_oclock.report.analysis.scores import Scores, metrics_of
from invented_oclock.report.analysis.usage import Usage, usage_of


class Summary:
    def __init__(self, results: Results, name: str, marks: dict[int, int]) -> None:
        """`marks` is a cache by `id(item)`: conditions share items, whose text may be on disk."""
        self._marks = marks
        graded = grade_all(results)
        self.results = results
        self.condition = results.condition
        self.name = name
        self.derived = results.condition.derived_from is not None
        self.outcomes = graded.outcomes
        self._before_errors = graded.before_errors
        self.errors = graded.errors.total()
        self.error_messages = sorted(graded.messages.items(), key=lambda m: (-m[1], m[0]))[:3]
        self.unattempted = max(0, results.planned - len(self.outcomes) - self.errors)
        halves = Counter(each.answerable for each in self.outcomes)
        few_errors = all(
            errors * ERRORS_OUT_OF <= ERRORS_ALLOWED * (errors + halves[half])
            for half, errors in graded.errors.items()
        )
        self.complete = bool(self.outcomes) and few_errors and not self.unattempted
        self.scores = Scores(self.outcomes, self.complete)
        self.repeats = len({each.repeat for each in self.outcomes})

    @property
    def shortfall(self) -> str:
        """Such as "5 errors and 30 unattempted, of 120 calls"."""
        planned = counted(self.results.planned, "call")
        return f"{counted(self.errors, 'error')} and {self.unattempted:,} unattempted, of {planned}"

    @cached_property
    def families(self) -> dict[str, Scores]:
        return dict(sorted(self._split(lambda item: item.family).items()))

    @cached_property
    def variants(self) -> dict[str, Scores]:
        found = self._split(lambda item: item.variant)
        return {variant.value: found[variant] for variant in Variant if variant in found}

    @cached_property
    def budget(self) -> Budget:
        return diagnose(self.scores, self.condition.max_tokens, self.derived)

    @cached_property
    def slips(self) -> Causes:
        return find_causes(self.outcomes, answerable=True)

    @cached_property
    def assumptions(self) -> Causes:
        return find_causes(self.outcomes, answerable=False)

    @cached_property
    def evidence(self) -> dict[str, int]:
        return dict(sorted(Counter[str](item.evidence for item in self.results.items).items()))

    @cached_property
    def questions(self) -> dict[str, int]:
        """A mark for each scenario, equal in two conditions only if both asked the same."""
        marks: dict[str, int] = defaultdict(int)
        for item in self.results.items:
            if id(item) not in self._marks:
                self._marks[id(item)] = hash((item.id, item.whole_text, item.key.expected))
            marks[item.scenario] ^= self._marks[id(item)]
        return dict(marks)

    @cached_property
    def scenarios(self) -> int:
        return len({item.scenario for item in self.results.items})

    @cached_property
    def usage(self) -> Usage:
        return usage_of([each.spent for each in self.outcomes], self._before_errors)

    @cached_property
    def follows_the_study(self) -> bool:
        return missing_piece.follows_the_study(self.results)

    @cached_property
    def metrics(self) -> tuple[str, ...]:
        return metrics_of(self.condition) + missing_piece.OWN_METRICS * self.follows_the_study

    @cached_property
    def archetypes(self) -> dict[str, int | None]:
        return missing_piece.archetypes(self.outcomes, self.results.items)

    def _split(self, field: Callable[[Item], str]) -> dict[str, Scores]:
        parts: dict[str, list[Outcome]] = {field(item): [] for item in self.results.items}
        for each in self.outcomes:
            parts[field(each.item)].append(each)
        return {value: Scores(part, self.complete) for value, part in parts.items()}
