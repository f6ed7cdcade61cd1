"""A role and a mapping for each tool, proposed from its definition alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from invented_oclock.core.errors import BadInput
from invented_oclock.core.words import joined
from invented_oclock.tasks.calendar.tools.arguments import Bearing, bearing_of
from invented_oclock.tasks.calendar.tools.definitions import Tool
from invented_oclock.tasks.calendar.tools.guessing import SELECTORS, guess_paths
from invented_oclock.tasks.calendar.tools.mapping import TIME_PATHS, ToolMapping
from invented_oclock.tasks.calendar.tools.names import role_by_action, role_by_name
from invented_oclock.tasks.calendar.tools.paths import EACH, choices, spelled, steps
from invented_oclock.tasks.calendar.tools.presets import PRESETS
from invented_oclock.tasks.calendar.tools.readings import Role
from invented_oclock.tasks.calendar.tools.schemas import (
    Field,
    field_at,
    missing_fields,
    mistyped_fields,
    paths_of,
)
from invented_oclock.tasks.calendar.tools.unmapped import unmapped_part

_DAY_PATTERN = r"(?:YYYY|MM|DD)[-./](?:MM|DD)[-./](?:YYYY|DD)"
_PATTERN = re.compile(rf"({_DAY_PATTERN})(?:([ T])(HH:MM(?::SS)?))?", re.I)
_DAY_CODES = {"YYYY": "%Y", "MM": "%m", "DD": "%d"}
_UNITS = {
    "iso8601": r"ISO.?8601|\bPT?\d",
    "minutes": "min",
    "hours": "hour|hrs",
    "seconds": "sec",
    "days": "days",
}


@dataclass(slots=True)
class Proposal:
    """One table of a config. With no settings, nothing could be proposed."""

    name: str
    settings: dict[str, Any] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)


def propose(tools: Sequence[Tool]) -> list[Proposal]:
    on_google = "Google Calendar" in str(tools)
    return [each for tool in tools for each in _of_tool(tool, len(tools) == 1, on_google)]


def _of_tool(tool: Tool, is_alone: bool, on_google: bool) -> Iterator[Proposal]:
    name, schema = tool["function"]["name"], tool["function"]["parameters"]
    role = role_by_name(name) or (Role.CREATE if is_alone else None)
    selectors = (field_at(schema, [key]) for key in SELECTORS)
    selector = next((each for each in selectors if each.options), None)
    if selector and role_by_name(name) not in (Role.ASK, Role.OUTPUT, Role.HARMLESS):
        for option in selector.options:
            when = {selector.path[0]: option}
            yield _Proposer(tool, on_google, when).run(role_by_action(str(option)))
        return
    summary = str(tool["function"].get("description", "")).partition(".")[0]
    if role is Role.LIST and re.search("free.?busy|availability", summary, re.I):
        role = Role.FREE_BUSY
    yield _Proposer(tool, on_google, {}).run(role)


class _Proposer:
    def __init__(self, tool: Tool, on_google: bool, when: dict[str, Any]) -> None:
        self._tool, self._schema = tool, tool["function"]["parameters"]
        self._on_google, self._when = on_google, when
        self._settings: dict[str, Any] = {}
        self._doubts: list[str] = []

    def run(self, role: Role | None) -> Proposal:
        name = self._tool["function"]["name"]
        it = "".join(f'with {key} = "{value}", it' for key, value in self._when.items()) or "it"
        try:
            if role is None:
                raise BadInput("its name does not say what it does.")
            self._map(role)
        except BadInput as error:
            cause = str(error)[0].upper() + str(error)[1:]
            return Proposal(name, {}, [f"{it} has no role, so a call may be unread. {cause}"])
        when = {"when": self._when} if self._when else {}
        return Proposal(name, {"role": role.value} | when | self._settings, self._doubts)

    def _map(self, role: Role) -> None:
        settings = self._settings = dict(guess_paths(role, paths_of(self._schema)))
        if role is Role.DELETE and "event_id" in settings:
            for name in (*TIME_PATHS, "query"):
                settings.pop(name, None)
        timed = settings.keys() & {"start", "start_date", "ics"}
        if role in (Role.CREATE, Role.UPDATE) and not timed:
            raise BadInput("none of its fields is named like a start.")
        if settings.keys() & {"start", "start_date"}:
            self._dates_with_clocks()
            self._time_form(role)
        if "duration" in settings:
            self._duration_unit()
        when = {key: (value,) for key, value in self._when.items()}
        mapping = ToolMapping(role=role, when=when, complete=True, **settings)
        faults = missing_fields(mapping.paths(), self._tool, mapping.json_text)
        if fault := next(faults, None) or next(mistyped_fields(mapping, self._tool), None):
            raise BadInput(fault)
        if role.writes:
            self._doubts += self._left_over(mapping)

    def _field(self, setting: str) -> Field:
        """The last choice is the outermost field, which the schema is sure to describe."""
        return field_at(self._schema, steps(choices(self._settings.get(setting, "?"))[-1]))

    def _said_of(self, setting: str) -> str:
        """In the field's description, or in a line of the tool's that starts with its name."""
        name, whole = self._field(setting).path[-1], self._tool["function"].get("description", "")
        lines = re.findall(rf"^\s*{re.escape(name)}\b.*", str(whole), re.M)
        return " ".join((self._field(setting).description, *lines))

    def _dates_with_clocks(self) -> None:
        """A field called `start_date` often takes a time as well."""
        if "start" in self._settings:
            return
        timed = re.search(r"HH:MM|T\d\d:|date.?(?:and )?time", self._said_of("start_date"), re.I)
        if timed or self._field("start_date").format == "date-time":
            for side in ("start", "end"):
                if f"{side}_date" in self._settings:
                    self._settings[side] = self._settings.pop(f"{side}_date")

    def _time_form(self, role: Role) -> None:
        settings, first = self._settings, "start" if "start" in self._settings else "start_date"
        start, said = self._field(first), self._said_of(first)
        if start.types and start.types <= {"integer", "number"}:
            self._numbered_time(said)
        elif "JSON" in said and "dateTime" in said:
            self._json_inside()
        elif form := self._format():
            settings["format"] = form
        if role in (Role.CREATE, Role.UPDATE):
            self._vendor(start)
            self._zone_and_end(role, said)

    def _numbered_time(self, said: str) -> None:
        start = self._settings.get("start")
        if start and "start_date" in self._settings:
            self._settings["format"] = "%H" if re.search(r"0 ?(?:-|to) ?23\b", said) else "%H%M"
            self._doubts.append(
                f'"{start}" is a number. The format "%H%M" reads 1430 as 14:30, and "%H" reads 14 '
                "as 14:00."
            )
            return
        self._settings["epoch"] = "milliseconds" if re.search(r"milli|\bms\b", said) else "seconds"
        if not re.search(r"second|\bms\b", said):
            self._doubts.append('its start is a number, taken for "epoch" seconds since 1970.')

    def _json_inside(self) -> None:
        settings = self._settings
        shared = choices(settings.get("zone"))
        settings["json_text"] = tuple(settings[s] for s in ("start", "end") if s in settings)
        for side, zone in (("start", "zone"), ("end", "end_zone")):
            if path := settings.get(side):
                settings[side] = f"{path}.dateTime | {path}.date | {path}"
                settings[zone] = " | ".join((f"{path}.timeZone", *shared))

    def _format(self) -> str | None:
        """From a pattern such as DD.MM.YYYY HH:MM. None where ISO 8601 will do."""
        apart = "start_date" in self._settings
        found = _PATTERN.search(self._said_of("start_date" if apart else "start"))
        if not found:
            return None
        day = re.sub("YYYY|MM|DD", lambda code: _DAY_CODES[code[0]], found[1].upper())
        if day == "%Y-%m-%d" and found[2] != " ":
            return None
        clock = "%H:%M:%S" if (found[3] or "").upper().endswith("SS") else "%H:%M"
        return f"{day}{found[2] or ' '}{clock}" if "start" in self._settings else day

    def _vendor(self, start: Field) -> None:
        settings, nested = self._settings, start.path[-1] == "dateTime"
        langchain = PRESETS["langchain"].mapping.time_paths().items() <= settings.items()
        if nested and self._field("all_day").path[-1] == "isAllDay":
            vendor = "graph"
        elif langchain and settings.get("format") == "%Y-%m-%d %H:%M:%S":
            vendor = "langchain"
            del settings["format"]
        elif nested and "start_date" in settings:
            vendor = "google"
        elif self._on_google and not settings.keys() & {"format", "epoch", "start_date"}:
            vendor = "google"
            self._doubts.append(
                "the tools speak of Google Calendar, so calls are held to its rules. If your code "
                'converts the times first, remove "vendor".'
            )
        else:
            return
        settings |= {"vendor": vendor, "needs_end": True}
        if nested:
            settings["no_zone"] = "malformed"

    def _zone_and_end(self, role: Role, said: str) -> None:
        settings, doubts = self._settings, self._doubts if role is Role.CREATE else []
        if re.search(r"RFC ?3339", said):
            settings["no_zone"] = "malformed"
        elif "zone" not in settings and re.search(r"\bUTC\b", said):
            settings["no_zone"] = "utc"
        elif not settings.keys() & {"no_zone", "epoch"} and settings.get("vendor") != "langchain":
            doubts.append('a time with no zone is taken for the user\'s. If not, set "no_zone".')
        end = "end_date" if "end_date" in settings else "end"
        if end not in settings:
            if "duration" not in settings:
                doubts.append('no field is named like an "end" or a "duration", so none is judged.')
        elif "vendor" not in settings and not re.search("exclusive", self._said_of(end), re.I):
            if re.search("inclusive|last day", self._said_of(end), re.I):
                settings["inclusive_end"] = True
            else:
                doubts.append(
                    "an all-day event is taken to end on the day after its last. If not, set "
                    '"inclusive_end".'
                )

    def _duration_unit(self) -> None:
        texts = (self._field("duration").path[-1], self._said_of("duration"))
        units = (u for text in texts for u, sign in _UNITS.items() if re.search(sign, text, re.I))
        unit = next(units, None)
        self._settings["duration_unit"] = unit or "minutes"
        if unit is None:
            self._doubts.append(f'"{self._settings["duration"]}" is taken to count minutes.')

    def _left_over(self, mapping: ToolMapping) -> list[str]:
        if self._when and mapping.role is not Role.CREATE:
            return []  # The other fields are for the other operations.
        every = list(paths_of(self._schema))
        holders = {path[:-1] for path in every}
        rests = ((path, unmapped_part(path, mapping)) for path in every if path not in holders)
        outermost = dict.fromkeys(
            f'"{spelled(path[: len(path) - len(rest) + 1 + (rest[0] == EACH)])}"'
            for path, rest in rests
            if rest and bearing_of(rest) in (Bearing.MATTERS, Bearing.UNKNOWN)
        )
        if not outermost:
            return []
        return [
            f"a call that sets {joined(list(outermost))} may be unread. Map each, or list it in "
            '"ignore" if it cannot change the time, the calendar or the guests.'
        ]
