"""What a prompt has said so far, and whether its next sentence can follow from there."""

from invented_oclock.scenarios.scheduling.readback.errors import Unreadable
from invented_oclock.scenarios.scheduling.readback.grammar import Grammar, Parse, Role
from invented_oclock.scenarios.scheduling.readback.sentences import RIVALS, Frame, Sentence


class Ledger:
    def __init__(self, grammar: Grammar) -> None:
        self.values: dict[str, tuple[str, ...]] = {}
        self.corrected: dict[str, str] = {}
        self.withheld: dict[str, str] = {}
        self.terms: dict[str, str] = {}
        self._grammar = grammar
        self._nouns: dict[str, str] = {}
        self._parts: set[str] = set()
        self._speakers: dict[str, str | None] = {}
        self._first_source: tuple[Sentence, str] | None = None

    def enter(self, speaker: str | None, sentence: Sentence) -> None:
        try:
            parse = self._choose(sentence)
            self._check_order(sentence, parse)
            if parse.role is Role.PART:
                self._enter_part(parse.name)
            else:
                self._enter_fact(speaker, sentence, parse)
        except ValueError as error:
            raise Unreadable.at(sentence.text, str(error)) from None

    def close(self, prompt: str) -> None:
        if missing := self._grammar.required - self._parts:
            raise Unreadable.at(prompt, f"it does not state its {', '.join(sorted(missing))}")

    def _choose(self, sentence: Sentence) -> Parse:
        if not sentence.parses:
            raise ValueError("no wording of this question type matches all of it")
        first = sentence.parses[0]
        if len(sentence.parses) == 1 and not first.nouns and not first.terms:
            return first
        fitting = [parse for parse in sentence.parses if self._agrees(parse)]
        if not fitting:
            raise ValueError("it disagrees with the earlier sentences about who or what is meant")
        if len(fitting) > 1:
            raise ValueError(f"it could give {' or '.join(parse.name for parse in fitting)}")
        self._nouns.update(fitting[0].nouns)
        self.terms.update(fitting[0].terms)
        return fitting[0]

    def _agrees(self, parse: Parse) -> bool:
        for slot, noun in parse.nouns.items():
            known = self._nouns.get(slot)
            if known != noun and (known is not None or noun in self._nouns.values()):
                return False
        return not parse.terms or all(
            self.terms.get(slot, term) == term for slot, term in parse.terms.items()
        )

    def _check_order(self, sentence: Sentence, parse: Parse) -> None:
        if not self._parts and not parse.name.startswith("opening"):
            raise ValueError("the prompt has not yet said what it is about")
        if self._first_source:
            first, name = self._first_source
            if (sentence.lead, parse.name) != (RIVALS[first.lead], name):
                raise Unreadable.at(first.text, "no second source follows it")
        elif sentence.frame is Frame.SECOND_SOURCE:
            raise ValueError("no first source comes before it")
        if parse.role is not Role.PART and "question" in self._parts:
            raise ValueError("it comes after the question")

    def _enter_part(self, key: str) -> None:
        for part in key.split("+"):
            if part in self._parts:
                raise ValueError(f"the prompt already has its {part}")
            self._parts.add(part)

    def _enter_fact(self, speaker: str | None, sentence: Sentence, parse: Parse) -> None:
        name, value = parse.name, parse.value
        if value and sentence.frame is Frame.CORRECTION:
            self._correct(speaker, name, value)
        elif value and sentence.frame is Frame.SECOND_SOURCE:
            self._dispute(name, value)
        elif name in self._speakers:
            raise ValueError(f"{name} is stated twice, with no correction")
        elif value:
            self.values[name] = (value,)
        else:
            self.withheld[name] = "flagged" if parse.role is Role.TOPIC else "vague"
        self._speakers[name] = speaker
        self._first_source = (sentence, name) if sentence.frame is Frame.FIRST_SOURCE else None

    def _correct(self, speaker: str | None, name: str, value: str) -> None:
        earlier = self.values.get(name, ())
        if len(earlier) != 1 or name in self.corrected:
            raise ValueError(f"there is no single earlier {name} to correct")
        if speaker != self._speakers[name]:
            raise ValueError("it corrects what someone else said")
        if earlier == (value,):
            raise ValueError("the correction changes nothing")
        self.corrected[name] = earlier[0]
        self.values[name] = (value,)

    def _dispute(self, name: str, value: str) -> None:
        if value in self.values[name]:
            raise ValueError("the two sources agree")
        self.values[name] += (value,)
