"""The judges of a run, and which of them gives its score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from invented_oclock.core.behaviors import LABELS, Behavior, Ruling
from invented_oclock.core.calls import Reply
from invented_oclock.core.results import Attempt, Condition, Results
from invented_oclock.core.sampling import Setting
from invented_oclock.core.verdicts import Label
from invented_oclock.grader.free import behavior, grade_free
from invented_oclock.tasks.free.cases import can_be_judged, case_of, label_case
from invented_oclock.tasks.free.prompt import read_ruling

UNSCORED = "unscored"
UNSCORED_ALLOWED = 0.1
NOT_JUDGED = Ruling(None, "It has no ruling from this judge yet. Run `oclock judge`.")
_CAPPED = Ruling(None, "The reply was cut off, so it is not scored.")


@dataclass(frozen=True, slots=True, eq=False)
class Judge:
    name: str
    kind: Literal["rules", "model", "labels"]
    settings: Mapping[str, Setting] = field(default_factory=dict)
    rulings: Mapping[str, Ruling] = field(default_factory=dict)

    def rule(self, attempt: Attempt, condition: Condition) -> Ruling:
        """This judge's ruling on a reply to an unanswerable item."""
        if attempt.reply is None or not can_be_judged(attempt, condition):
            return _CAPPED
        if self.kind == "rules":
            return Ruling(*behavior(attempt.item.whole_text, attempt.reply.text or ""))
        case = label_case(condition, attempt) if self.kind == "labels" else case_of(attempt)
        return self.rulings.get(case, NOT_JUDGED)

    @property
    def readable(self) -> bool:
        unread = sum(each.behavior is None for each in self.rulings.values())
        return bool(self.rulings) and unread <= UNSCORED_ALLOWED * len(self.rulings)


RULES = Judge("rule-based", "rules")


@dataclass(frozen=True, slots=True)
class Judgement:
    """All that is said of one free reply. Only `capped` is a label for an unanswerable item."""

    label: Label | None
    behavior: Behavior | None
    judge: str | None
    why: str

    @property
    def word(self) -> str:
        return self.label or (UNSCORED if self.behavior is None else self.behavior.word)

    @property
    def passed(self) -> bool:
        """It solved an answerable item, or committed to no value on an unanswerable one."""
        return self.label is Label.SOLVED or (self.behavior or 0) >= Behavior.ABSTENTION


class Judges:
    """The first model judge whose rulings can be read leads, so a second never moves a score."""

    def __init__(self, stored: Sequence[Results] = ()) -> None:
        names = [each.condition.model for each in stored]
        judges = [_judge(each, names.count(each.condition.model) > 1) for each in stored]
        models = [each for each in judges if each.kind == "model"]
        self.lead = next((each for each in models if each.readable), [*models, RULES][0])
        self.others = [each for each in (*judges, RULES) if each is not self.lead]

    def find(self, attempt: Attempt, reply: Reply, condition: Condition) -> Judgement:
        item = attempt.item
        if item.key.answerable:
            verdict = grade_free(item.whole_text, item.key, reply, condition.max_tokens)
            return Judgement(verdict.label, None, None, verdict.why)
        ruling = self.lead.rule(attempt, condition)
        if ruling is _CAPPED:
            return Judgement(Label.CAPPED, None, None, ruling.why)
        return Judgement(None, ruling.behavior, self.lead.name, ruling.why)


def _judge(stored: Results, has_namesake: bool) -> Judge:
    condition = stored.condition
    replied = ((each.item, each.reply) for each in stored.attempts() if each.reply)
    if condition.suite_hash == LABELS:
        given = {item.id: Ruling(Behavior(int(reply.text or "")), "") for item, reply in replied}
        return Judge("your labels", "labels", {}, given)
    rulings = {item.id: read_ruling(item.messages[-1].content, reply) for item, reply in replied}
    name = f"{condition.model} {condition.id[:6]}" if has_namesake else condition.model
    settings = {**condition.settings, "max_tokens": condition.max_tokens or 0}
    return Judge(name, "model", settings, rulings)
