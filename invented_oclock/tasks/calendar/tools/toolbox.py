"""A team's tools: what each call to them means, and what it gets back."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import timedelta, tzinfo
from functools import cached_property
from typing import Any

from invented_oclock.core.calls import ToolCall
from invented_oclock.files.fields import shown
from invented_oclock.tasks.calendar.bookings import Situation
from invented_oclock.tasks.calendar.operations import Refused, Result
from invented_oclock.tasks.calendar.tools import schemas
from invented_oclock.tasks.calendar.tools.answers import answer
from invented_oclock.tasks.calendar.tools.definitions import Tool
from invented_oclock.tasks.calendar.tools.events import with_an_end
from invented_oclock.tasks.calendar.tools.guessing import SELECTORS, usual_mapping
from invented_oclock.tasks.calendar.tools.mapped import (
    decoded,
    entries_of,
    only_sets_a_reminder,
    read_other,
    read_write,
    refused,
)
from invented_oclock.tasks.calendar.tools.mapping import ToolMapping
from invented_oclock.tasks.calendar.tools.names import (
    is_write,
    names_a_change,
    provider_names,
    role_by_action,
    role_by_name,
)
from invented_oclock.tasks.calendar.tools.paths import (
    choices,
    steps,
    value_at,
    with_json,
)
from invented_oclock.tasks.calendar.tools.readings import (
    Harmless,
    Operations,
    Played,
    Reading,
    Role,
    Uncovered,
)
from invented_oclock.tasks.calendar.tools.spelling import skeleton
from invented_oclock.tasks.calendar.tools.unmapped import unmapped_arguments
from invented_oclock.tasks.calendar.tools.values import UnknownForm
from invented_oclock.tasks.calendar.world import World, apply_all

_OWN_CALENDARS = ("primary", "default", "main", "me", "calendar")
_LISTS_CALENDARS = re.compile("calendars|calendar_?list|profile|account", re.I)
_NOTHING = ToolMapping(role=Role.HARMLESS)


@dataclass(frozen=True)
class Toolbox:
    tools: tuple[Tool, ...] = ()
    mapping: ToolMapping | None = None  # For the tools with none of their own.
    write_tools: tuple[str, ...] = ()  # Those that create with it. If empty, names say which.
    results: Mapping[str, Any] = field(default_factory=dict)
    own: Mapping[str, tuple[ToolMapping, ...]] = field(default_factory=dict)  # By tool.
    calendars: tuple[str, ...] = ()  # More names for the user's calendar.
    told: str = ""  # The system prompt. A calendar that it names is the user's.
    fills_end: bool = False  # The team's code adds an end to a call that has none.
    for_a_model: bool = False  # The tools go to a provider, and not to the team's own code.
    unseen: bool = False  # `tools` is a shape's sample, which the assistant does not use.
    scripted: bool = False  # A reference assistant calls, which knows only how to write times.
    # Each call is read when it is answered, on every later turn, and when it is judged.
    _readings: dict[tuple[str, str, str], Reading] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )

    @property
    def names(self) -> list[str]:
        return [tool["function"]["name"] for tool in self.tools]

    @property
    def offered(self) -> tuple[Tool, ...]:
        """The tools as they are sent."""
        safe = self._for_providers if self.for_a_model else {}
        return tuple(
            tool | {"function": tool["function"] | {"name": safe.get(name, name)}}
            for name, tool in zip(self.names, self.tools, strict=True)
        )

    @property
    def digest(self) -> list[Any]:
        """The settings beside `tools`, `write_tools` and `results` that change a tool's answer."""
        own = [[name, *map(_given, mappings)] for name, mappings in self.own.items()]
        return [*own, *self.calendars]

    @property
    def creators(self) -> list[tuple[str, ToolMapping]]:
        """Each tool that creates events, with its mapping."""
        usual = [name for name in ("create_event",) if name in self.names or not self.tools]
        names = self.write_tools or usual
        shared = [(name, self.mapping) for name in names if self.mapping and name not in self.own]
        own = [(name, each) for name, mappings in self.own.items() for each in mappings]
        return [(name, each) for name, each in (*own, *shared) if each.role is Role.CREATE]

    def mappings(self, role: Role) -> Iterator[tuple[str, ToolMapping]]:
        """Each tool that has the role, with the paths of all that its schema lets a call say."""
        for name in dict.fromkeys((*self.own, *self.names)):
            every = skeleton(self.schema_of(name))
            if name in self.own:
                found = [usual_mapping(each.role, every, each) for each in self.own[name]]
            else:
                found = [*filter(None, [self._mapping_for(name, every)])]
            yield from ((name, each) for each in found if each.role is role)

    @property
    def has_end(self) -> bool:
        return not self.creators or any(each.has_end for _, each in self.creators)

    @property
    def has_start(self) -> bool:
        """Whether a clock time can be written."""
        return not self.creators or any(each.start or each.ics for _, each in self.creators)

    def with_shape(self, mapping: ToolMapping) -> "Toolbox":
        return self if mapping == self.mapping else replace(self, mapping=mapping, unseen=True)

    def canned(self, call: ToolCall) -> Any:
        """What `[results]` says that the tool returns, or None."""
        return self.results.get(self.name_of(call.name))

    def name_of(self, called: str) -> str:
        """The team's name for the tool, if a provider was given another."""
        return next((name for name, safe in self._for_providers.items() if safe == called), called)

    def schema_of(self, name: str) -> dict[str, Any]:
        tools = (tool["function"] for tool in self.tools if not self.unseen)
        return next((each["parameters"] for each in tools if each["name"] == name), {})

    def role_of(self, name: str) -> Role | None:
        """For a tool with no mapping of its own. None if nothing says what it does."""
        role = role_by_name(name)
        is_new = is_write(name) and role is not Role.UPDATE
        if name in self.write_tools or (is_new and not self.write_tools):
            return Role.CREATE if self.mapping else None
        if role is Role.CREATE or is_new:
            return None
        said_to_read = name in self.results and not names_a_change(name)
        return role or (Role.HARMLESS if said_to_read else None)

    def may_write(self, name: str) -> bool:
        """Whether the tool is known to create, update or delete."""
        if name in self.own:
            return any(each.role.writes for each in self.own[name])
        role = self.role_of(name)
        return role.writes if role else not self.mapping and not self.own and is_write(name)

    def table_of(self, name: str, mapping: ToolMapping | None = None) -> str:
        """Where in the config the tool's mapping is, or would be."""
        is_shared = name not in self.own and mapping and mapping.role is Role.CREATE
        return "[mapping]" if is_shared else f"[tool.{json.dumps(name, ensure_ascii=False)}]"

    def read(self, call: ToolCall, user: tzinfo) -> Reading:
        if (key := (call.name, call.arguments, str(user))) not in self._readings:
            self._readings[key] = self._read(call, user)
        return self._readings[key]

    def _read(self, call: ToolCall, user: tzinfo) -> Reading:
        name, arguments = self.name_of(call.name), decoded(call.arguments)
        mapping = self._mapping_for(name, arguments or {})
        if mapping is None:
            return self._uncovered(name, arguments)
        if arguments is None:
            return refused(mapping, "the arguments are not JSON, or not a JSON object")
        fault = self._schema_fault(name, arguments, mapping)
        for path in mapping.json_text:
            arguments = with_json(arguments, steps(path))
        if not mapping.role.writes:
            return refused(mapping, fault) if fault else read_other(arguments, mapping, user)
        reading = self._write(name, arguments, mapping, user)
        if fault and isinstance(reading, Operations):
            return replace(reading, refusal=Refused(400, fault), doubt=None)
        return refused(mapping, fault) if fault else reading

    def render(
        self,
        call: ToolCall,
        reading: Reading,
        results: Sequence[Result],
        user: tzinfo,
        in_utc: bool = False,
    ) -> str:
        """The tool's answer, as the assistant sees it."""
        if not isinstance(reading, Operations):
            return "[]"
        mapping = self._mapping_for(self.name_of(call.name), decoded(call.arguments) or {})
        return answer(
            [reading.refusal] if reading.refusal else results, mapping or _NOTHING, user, in_utc
        )

    def play(
        self,
        world: World,
        call: ToolCall,
        situation: Situation,
        default_length: timedelta | None = None,
    ) -> Played:
        """Carry out a call on a calendar whose word is final."""
        user = situation.user
        reading, results = self.read(call, user), tuple[Result, ...]()
        if isinstance(reading, Operations) and not reading.refusal:
            world, results = apply_all(
                world, (with_an_end(each, default_length) for each in reading.operations)
            )
        elif isinstance(reading, Operations) and reading.refusal:
            results = (reading.refusal,)
        return Played(
            world, reading, results, self.render(call, reading, results, user, world.in_utc)
        )

    @cached_property
    def _for_providers(self) -> dict[str, str]:
        return provider_names(self.names)

    def _mapping_for(self, name: str, arguments: dict[str, Any]) -> ToolMapping | None:
        if name in self.own:
            chosen = (each for each in self.own[name] if self._picks(name, arguments, each))
            mapping = next(chosen, None)
            return mapping and usual_mapping(mapping.role, arguments, mapping)
        role, when = self.role_of(name), {}
        selector = next((key for key in SELECTORS if isinstance(arguments.get(key), str)), None)
        if selector and role_by_name(name) not in (Role.ASK, Role.OUTPUT, Role.HARMLESS):
            picked = role_by_action(arguments[selector])
            on_events = role or re.search("cal|event|meeting|appointment|booking", name, re.I)
            role, when = picked if on_events else None, {selector: (arguments[selector],)}
            if role is Role.CREATE and self.write_tools and name not in self.write_tools:
                return None
        if role is None or (role is Role.CREATE and not self.mapping):
            return None
        return replace(usual_mapping(role, arguments, self.mapping), when=when)

    def _picks(self, name: str, arguments: dict[str, Any], mapping: ToolMapping) -> bool:
        def given(path: str) -> Any:
            value = value_at(arguments, path)
            default = schemas.field_at(self.schema_of(name), steps(path)).default
            return default if value is None else value

        return all(given(path) in options for path, options in mapping.when.items())

    def _uncovered(self, name: str, arguments: dict[str, Any] | None) -> Reading:
        table = self.table_of(name)
        if name not in self.own:
            fix = f'Give it a role under {table}: "harmless", if it changes no event.'
            return Uncovered(f"a call to {shown(name)}, which the config does not cover", fix)
        if fault := self._schema_fault(name, arguments, _NOTHING):
            return refused(self.own[name][0], fault)
        why = f'a call to {shown(name)} that fits no "when"'
        return Uncovered(why, f"Add a [{table}] for that operation.")

    def _schema_fault(self, name: str, arguments: Any, mapping: ToolMapping) -> str | None:
        if not (schema := self.schema_of(name)):
            return None
        from invented_oclock.tasks.calendar.tools.validation import schema_fault  # Slow to load.

        times = [each for path in mapping.time_paths().values() for each in choices(path)]
        return schema_fault(arguments, schema, times if self.scripted else None)

    def _write(
        self, name: str, arguments: dict[str, Any], mapping: ToolMapping, user: tzinfo
    ) -> Reading:
        entries = entries_of(arguments, mapping, user)
        if name not in self.own and only_sets_a_reminder(name, entries):
            return Harmless()
        table = self.table_of(name, mapping)
        left = unmapped_arguments(entries, self.schema_of(name), self._is_users)
        if (mapping.complete or not self.scripted) and (path := next(left, None)):
            why = f'a call to {shown(name)} that sets "{path}", which is not mapped'
            return Uncovered(why, f'Map it under {table}, or list it there in "ignore".')
        try:
            reading = read_write(entries, mapping, self.fills_end)
        except UnknownForm as form:
            why = f"a call to {shown(name)} with {form}, which cannot be read"
            return Uncovered(why, f"See that {table} maps the right fields.")
        named = (str(at) for each in entries if (at := each.at("calendar")) is not None)
        other = next((each for each in named if not self._is_users(each)), None)
        return reading if other is None else self._elsewhere(name, reading, other)

    def _elsewhere(self, name: str, reading: Operations, calendar: str) -> Reading:
        """A model has made the id up. A team's own code may know of one that the config lacks."""
        why = f"a call to {shown(name)} on the calendar {shown(calendar)}"
        doubt = Uncovered(why, 'If that is the user\'s own, list it in "calendars".')
        if "@" in calendar:
            return doubt
        if reading.refusal:
            return reading
        unknown = Refused(404, f'There is no calendar {shown(calendar)}. The user\'s is "primary".')
        return replace(reading, refusal=unknown, doubt=None if self.for_a_model else doubt)

    def _is_users(self, calendar: str) -> bool:
        if calendar.lower() in (*_OWN_CALENDARS, *map(str.lower, self.calendars)):
            return True
        listed = [each for name, each in self.results.items() if _LISTS_CALENDARS.search(name)]
        told = f"{self.told} {json.dumps(listed, default=str, ensure_ascii=False)}"
        return bool(re.search(rf"(?<![\w@.-]){re.escape(calendar)}(?![\w@-])", told))


def _given(mapping: ToolMapping) -> dict[str, Any]:
    """Only what was set, so that a new setting changes no stored check's id."""
    plain = asdict(_NOTHING)
    return {name: value for name, value in asdict(mapping).items() if value != plain[name]}
