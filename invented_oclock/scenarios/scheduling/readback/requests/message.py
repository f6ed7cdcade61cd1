"""What a request has said so far, one sentence at a time."""

from datetime import datetime

from invented_oclock.scenarios.scheduling.readback.errors import Unreadable
from invented_oclock.scenarios.scheduling.readback.requests.form import Form, Match


class Message:
    def __init__(self, form: Form, now: datetime) -> None:
        self.values: dict[str, tuple[str, ...]] = {}
        self.withheld: dict[str, str] = {}
        self.names: dict[str, str] = {}
        self._form = form
        self._now = now
        self._parts: set[str] = set()

    def enter(self, sentence: str) -> None:
        try:
            match = self._choose(sentence)
            self._enter_parts(match)
            self._enter_facts(match)
        except ValueError as error:
            raise Unreadable.at(sentence, str(error)) from None
        self.names.update(match.names)

    def close(self, prompt: str) -> None:
        if missing := self._form.required - self._parts:
            raise Unreadable.at(prompt, f"it does not state its {', '.join(sorted(missing))}")

    def _choose(self, sentence: str) -> Match:
        matches = list(self._form.matches(sentence))
        if not matches:
            raise ValueError("no wording of this question type matches all of it")
        fitting = [
            match
            for match in matches
            if all(self.names.get(slot, name) == name for slot, name in match.names.items())
        ]
        if not fitting:
            raise ValueError("it disagrees with the earlier sentences about who or what is meant")
        if len(fitting) > 1:
            raise ValueError("it can be read in two ways")
        return fitting[0]

    def _enter_parts(self, match: Match) -> None:
        if repeated := self._parts.intersection(match.parts):
            raise ValueError(f"the request already has its {min(repeated)}")
        self._parts.update(match.parts)
        if "subject" not in self._parts:
            raise ValueError("the request has not yet said what it is about")

    def _enter_facts(self, match: Match) -> None:
        for name in (*match.facts, match.flagged):
            if name in self.values or name in self.withheld:
                raise ValueError(f"{name} is stated twice")
        for name, text in match.facts.items():
            self.values[name] = (self._form.facts[name].spell(text, self._now),)
        if match.flagged:
            self.withheld[match.flagged] = "flagged"
