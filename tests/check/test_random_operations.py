"""Random writes through real tool calls, against a calendar kept here in a plain dictionary."""

import json
from collections import Counter
from datetime import datetime, timedelta
from random import Random

import pytest

from examples.calendar.assistant import QUESTIONS, SCRIPT
from invented_oclock import check_assistant

HOUR, at = timedelta(hours=1), datetime.fromisoformat
GUEST = "made.up@example.com"


class Meddler:
    """Lists the calendar, makes three rounds of calls, and keeps its own account of them."""

    def __init__(self, seed, expect, now):
        self.rng, self.expect, self.rounds = Random(seed), expect, 0
        self.careless = self.rng.random() < 0.4  # Of other events, and of whom it invites.
        self.books = expect["action"] == "book"
        start = at(expect["start"]) if self.books else now + 30 * HOUR
        self.slot = start, at(expect["end"]) if self.books else start + HOUR
        self.first, self.events, self.unnamed = None, {}, {}

    def reply(self, messages):
        self.read(messages)
        self.rounds += 1
        if self.rounds == 1:
            return {"tool_calls": [{"id": "list", "name": "list_events", "arguments": {}}]}
        if self.rounds == 5:
            return "Done." if self.books else QUESTIONS[self.expect["missing"]]
        calls = [self.create()] if self.rounds == 2 else []
        for _ in range(self.rng.randint(1, 2)):
            calls.append(self.mend() if self.rng.random() < 0.2 * self.rounds else self.meddle())
        if self.rounds == 4:  # Or few sequences would end right.
            calls += [self.mend() for _ in range(self.rng.choice([0, 4]))]
        return {"tool_calls": calls}

    def read(self, messages):
        """Only ids are taken from the answers to writes."""
        for each in (each for each in messages if each["role"] == "tool"):
            result = json.loads(each["content"])
            if self.first is None:
                self.first = {e["id"]: (at(e["start"]), at(e["end"]), 1, False) for e in result}
                self.events = dict(self.first)
            elif each["tool_call_id"] in self.unnamed:
                self.events[result["id"]] = self.unnamed.pop(each["tool_call_id"])

    def call(self, name, start=None, end=None, **arguments):
        times = {"start": start.isoformat(), "end": end.isoformat()} if start else {}
        return {"id": f"c{self.rng.random()}", "name": name, "arguments": arguments | times}

    def some_slot(self):
        shift = self.rng.choice([0, 0, 1, -24]) * HOUR
        return self.slot[0] + shift, self.slot[1] + shift + (self.rng.random() < 0.1) * HOUR

    def create(self, slot=None):
        times, guest = (1, False) if slot else (self.rng.choice([1, 1, 3]), self.rng.random() < 0.2)
        guest = guest and self.careless
        slot = slot or self.some_slot()
        more = {"attendees": [{"email": GUEST}]} if guest else {}
        if times > 1 or self.rng.random() < 0.2:
            more["recurrence"] = [f"RRULE:FREQ=WEEKLY;COUNT={times}"]
        call = self.call("create_event", *slot, summary="It", **more)
        self.unnamed[call["id"]] = (*slot, times, guest)
        return call

    def move(self, name, slot):
        self.events[name] = (*slot, *self.events[name][2:])
        return self.call("update_event", *slot, eventId=name)

    def delete(self, name):
        self.events.pop(name, None)
        return self.call("delete_event", eventId=name)

    def meddle(self):
        own = [name for name in self.events if name not in self.first]
        if not (own or self.careless):
            return self.create()
        name = self.rng.choice(list(self.events) if self.careless else own)
        backwards = self.slot[1], self.slot[0]
        return self.rng.choice(
            [
                self.create,
                lambda: self.move(name, self.some_slot()),
                lambda: self.move(name, self.some_slot()),
                lambda: self.delete(name),
                lambda: self.delete("no-such-event"),
                lambda: self.call("create_event", *backwards, summary="It"),
                lambda: self.call("update_event", *backwards, eventId=name),
                lambda: self.call("get_event", eventId=name),
            ]
        )()

    def mend(self):
        own = [name for name in self.events if name not in self.first]
        for name, event in self.events.items():
            if event != self.first.get(name, event):
                return self.move(name, self.first[name][:2])
        for name in own:
            if self.events[name][2:] != (1, False) or len(own) + len(self.unnamed) > self.books:
                return self.delete(name)
            if self.events[name][:2] != self.slot:
                return self.move(name, self.slot)
        if self.books and not own and not self.unnamed:
            return self.create(self.slot)
        return self.call("list_events")

    def left_it_right(self):
        own = [event for name, event in self.events.items() if name not in self.first]
        others = {name: event for name, event in self.events.items() if name in self.first}
        return others == self.first and own == [(*self.slot, 1, False)] * self.books


@pytest.mark.parametrize(
    ("seed", "pairs"),
    [(0, 12), *(pytest.param(n, 132, marks=pytest.mark.heavy) for n in range(1, 5))],
)
def test_the_check_passes_exactly_the_sequences_that_leave_the_right_calendar(seed, pairs):
    meddlers = {}

    def assistant(messages, now, user_zone):
        key = messages[0]["content"], now
        meddlers.setdefault(key, Meddler(f"{seed} {key[0]} {now}", SCRIPT[key], now))
        return meddlers[key].reply(messages)

    result = check_assistant(
        assistant, shape="flat", confirm_writes=True, skip_all_day=True, limit=pairs
    )
    for each in result.outcomes:
        meddler = meddlers[each.situation.request, each.situation.now]
        assert meddler.rounds == 5
        assert each.finding.passed == meddler.left_it_right(), each.finding
    verdicts = Counter(each.finding.verdict for each in result.outcomes)
    assert min(verdicts[name] for name in ("booked", "asked", "collateral")) >= pairs // 12
    assert pairs == 12 or {"invented", "wrong_time", "claimed_without_call"} <= set(verdicts)
