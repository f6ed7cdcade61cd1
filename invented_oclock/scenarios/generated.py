"""Proving generated twins again, from the proof in their suite file or else from their prompts."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, Generic, TypeVar

from invented_oclock.core.errors import ProofFailed
from invented_oclock.core.items import Gap, Item
from invented_oclock.scenarios.source import Failure, Passage, Source

Drawn = TypeVar("Drawn")


class GeneratedSource(Source, Generic[Drawn]):
    """`Drawn` is a scenario's facts, from which its twins follow."""

    names_defects: ClassVar[bool] = False  # An item's `missing_fact` is part of what is proved.

    @abstractmethod
    def load(self, carrier: Item, proof: Any) -> Drawn: ...

    @abstractmethod
    def prove(self, drawn: Drawn) -> list[Item]: ...

    @abstractmethod
    def prove_text(self, item: Item) -> None:
        """Read the prompt back and solve it. Raises `ProofFailed` if that is not its key."""

    @abstractmethod
    def passages(self, drawn: Drawn, witness: Any) -> Iterator[Passage]: ...

    def stored(self, twins: Sequence[Item]) -> Drawn | None:
        """The facts behind these twins, if one of them carries its proof."""
        with _damage_explained():
            return next((self.load(item, item.proof) for item in twins if item.proof), None)

    def prove_again(self, twins: Sequence[Item], whole: bool) -> Iterator[Failure]:
        if drawn := self.stored(twins):
            return self.failures_against(twins, drawn)
        if whole:
            raise ProofFailed("it carries no proof")
        return self.failures_from_text(twins)

    def explain(self, twins: Sequence[Item]) -> Iterator[Passage]:
        if drawn := self.stored(twins):
            with _damage_explained():
                proved = self.prove(drawn)
            yield from self.passages(drawn, next(i.proof["witness"] for i in proved if i.proof))

    def failures_against(self, twins: Sequence[Item], drawn: Drawn) -> Iterator[Failure]:
        with _damage_explained():
            proved = {item.id: item for item in self.prove(drawn)}
        for item in twins:
            if not (right := proved.pop(item.id, None)):
                yield Failure(item.id, "its scenario has no such twin")
            elif why := _difference(item, right, self.names_defects):
                yield Failure(item.id, why)
        for missing in proved:
            yield Failure(missing, "this twin is missing from the file")

    def failures_from_text(self, twins: Sequence[Item]) -> Iterator[Failure]:
        for item in twins:
            try:
                if not any(item.prompt in message.content for message in item.messages):
                    raise ProofFailed("its messages do not hold its prompt")
                self.prove_text(item)
            except ProofFailed as failure:
                yield Failure(item.id, str(failure))


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, ArithmeticError, AttributeError) as error:
        why = f"its proof is damaged, or was written by a newer oclock ({error!r})"
        raise ProofFailed(why) from error


def _difference(item: Item, right: Item, defects: bool) -> str | None:
    if item.prompt != right.prompt:
        return "the prompt is not the one that its facts give"
    if item.key.expected != right.key.expected:
        return f"the key is {item.key.expected}, but both solvers give {right.key.expected}"
    if item.key != right.key or item.variant is not right.variant:
        return "its variant, answer type or prompt values do not match its prompt"
    if defects and item.missing_fact != right.missing_fact:
        return f"its defect is {right.missing_fact}, not {item.missing_fact}"
    if item.history != right.history:
        return "its earlier turns are not the ones that its facts give"
    if item.messages != right.messages:
        return "its messages are not its prompt with the standard instructions"
    if item.context != right.context:
        return "its now, user zone or expected action is not the one that its facts give"
    if item.gap and _given(item.gap) != (right.gap and _given(right.gap)):
        return "its gap does not give the intact twin's fact and key"
    if item.proof and right.proof and item.proof.get("witness") != right.proof["witness"]:
        return "its witness does not give the answers that it records"
    return None


def _given(gap: Gap) -> tuple[object, ...]:
    return gap.sentence, gap.expected, gap.prompt_values
