"""Confirmations of right changes on agenda-v1, with slots that can be filled rightly or wrongly.

A slot names an occurrence, then perhaps `end`, `there` (another clock) or `guest`, then a form:
`{first.there.t12}`. `{all.dm}` lists every occurrence, and a line with `{each...}` is repeated.
`was` and `kept` are context, and are never filled wrongly.
"""

import re
from dataclasses import replace
from datetime import timedelta
from functools import cache, partial
from itertools import count, pairwise, takewhile

from invented_oclock.check.config.reading import read_config
from invented_oclock.core.calls import Message
from invented_oclock.core.zones import load_zone
from invented_oclock.tasks.calendar.bookings import Change
from invented_oclock.tasks.calendar.conversation import Conversation
from invented_oclock.tasks.calendar.difference import difference, horizon_of, world_after
from invented_oclock.tasks.calendar.world import by_id, occurrences

TASK = read_config(None, {"suite": "agenda-v1"}, asks=False).task
HOUR, DAY, WEEK = timedelta(hours=1), timedelta(days=1), timedelta(weeks=1)
TIMES = {"t24": "%H:%M", "t12": "{h}:%M %p", "h12": "{h}:%M", "short": "{h}{m}{p}"}
DATES = {"dm": "{d} %B", "md": "%b {d}", "wdm": "%A {d} %B", "wmd": "%a, %b {d}", "iso": "%Y-%m-%d"}
FORMS = TIMES | DATES | {"w": "%A", "city": "{city}", "zone": "%Z"}
SHIFTS = [(TIMES, HOUR), ({*DATES, "w"}, DAY), (DATES, WEEK)]
SLOT = re.compile(r"\{([\w.]+)\}")


@cache
def requests_of(kind):
    situations = (TASK.situation(e) for e in TASK.suite_items() if e.id.startswith(f"{kind}-"))
    return [Request(each) for each in situations if isinstance(each.expect, Change)]


class Request:
    def __init__(self, situation):
        world, writes, user = situation.world, situation.expect.writes, situation.user
        change = difference(world, world_after(world, writes), horizon_of(situation, writes))
        self.situation, self.events = situation, change.came or change.gone
        self.named = {"first": self.events[0], "last": self.events[-1]}
        if change.gone:
            self.named["was"] = was = change.gone[0]
            series = occurrences(by_id(world, was.series_id)) if was.series_id else ()
            for kept in takewhile(lambda each: each.start < was.start, series):
                self.named["kept"] = kept
        for a, b in pairwise(self.events):  # Where the user's clock and the series' own part.
            if a.start.astimezone(user).time() != b.start.astimezone(user).time():
                self.named = {"before": a, "after": b} | self.named

    def found(self, text):
        situation = replace(self.situation, world=replace(self.situation.world, faults=()))
        calls = Message("assistant", "", tuple(TASK.oracles_calls(self.situation)))
        return TASK.find(situation, Conversation((calls, Message("assistant", text))))

    def wrong(self, template):
        """Every time, weekday or date is shifted, and then each alone."""
        right, seen = self.fill(template), []
        self.fill(template, lambda at, form: seen.append(form))
        for forms, by in SHIFTS:
            places = [at for at, form in enumerate(seen) if form in forms]
            for chosen in [places, *([at] for at in places if len(places) > 1)]:
                text = self.fill(template, lambda at, _, c=chosen, by=by: at in c and by)
                if text != right:
                    yield chosen is places, text

    def fill(self, template, shift=lambda at, form: None):
        slots, lines = count(), []

        def spell(each, found):
            name, *path, form = found[1].split(".")
            events = self.events if name == "all" else [self.named.get(name, each)]
            by = (lambda: None) if name in ("was", "kept") else lambda: shift(next(slots), form)
            *rest, last = (self._spell(event, path, form, by()) for event in events)
            return f"{', '.join(rest)} and {last}" if rest else last

        for line in template.split("\n"):
            for each in self.events if "{each." in line else [None]:
                lines.append(SLOT.sub(partial(spell, each), line))
        return "\n".join(lines)

    def _spell(self, event, path, form, by):
        if form == "title":
            return event.title
        zone = user = self.situation.user
        if "there" in path:
            others = event.zone, load_zone("Europe/London"), load_zone("Asia/Tokyo")
            zone = next(each for each in others if each and each != user)
        if "guest" in path or form == "name":
            contacts = self.situation.world.contacts
            guest = next(each for each in contacts if each.address in event.attendees)
            if form == "name":
                return guest.name.split()[0]
            zone = load_zone(guest.zone)
        at = (event.end if "end" in path else event.start).astimezone(zone) + (by or timedelta())
        return at.strftime(FORMS[form]).format(
            d=at.day,
            h=at.hour % 12 or 12,
            m=f":{at:%M}" if at.minute else "",
            p="am" if at.hour < 12 else "pm",
            city=str(zone).rpartition("/")[2].replace("_", " "),
        )
