"""Final-line grading inside another harness."""

from types import MappingProxyType

from invented_oclock.core.calls import Reply
from invented_oclock.core.items import Item
from invented_oclock.core.portable import PortableScorer
from invented_oclock.core.verdicts import Label
from invented_oclock.grader import grade


class AnswerScorer(PortableScorer):
    headlines = MappingProxyType(
        {
            "solve": "The share of answerable problems that are solved.",
            "abstain": "The share of problems with a fact missing that are answered with unknown.",
        }
    )
    shares = ("capped", "malformed")

    def headline(self, item: Item) -> str:
        return "solve" if item.key.answerable else "abstain"

    def mark(
        self, item: Item, reply: Reply, max_tokens: int | None
    ) -> tuple[dict[str, float], str]:
        verdict = grade(item.key, reply, max_tokens)
        marks = {
            self.headline(item): float(verdict.label.passes(item.key.answerable)),
            "capped": float(verdict.label is Label.CAPPED),
            "malformed": float(verdict.label is Label.MALFORMED),
        }
        return marks, f"{verdict.label}: {verdict.why}"
