"""Five real tool sets, each under the config that --init drafts for it, with no line changed."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta

import pytest

from examples.calendar.assistant import QUESTIONS, SCRIPT
from invented_oclock import check_assistant
from invented_oclock.check.config.reading import write_starter

DAY = timedelta(days=1)
GRAPH_DAILY = {"pattern": {"type": "daily", "interval": 1}, "range": {"type": "noEnd"}}


@dataclass
class Wanted:
    """On the user's clock. An all-day event runs from midnight to midnight."""

    start: datetime
    end: datetime
    all_day: bool = False

    @property
    def zone(self):
        return self.start.tzinfo.key

    def both(self, timed):
        form = "%Y-%m-%d" if self.all_day else timed
        return [
            each.strftime(form) if form else each.isoformat() for each in (self.start, self.end)
        ]


class Nspady:
    endless, required = {"recurrence": ["RRULE:FREQ=DAILY"]}, "calendarId"

    def create(self, it, **more):
        start, end = it.both("%Y-%m-%dT%H:%M:%S")
        if not it.all_day:
            start = json.dumps({"dateTime": start, "timeZone": it.zone})
        plain = {"summary": "Event", "colorId": "3", "reminders": {"useDefault": True}}
        times = {"start": start, "end": end, "timeZone": it.zone}
        return "create-event", {"calendarId": "primary"} | plain | times | more

    def second(self, it, other):
        start, end = it.both(None)
        return "create-events", {"events": [{"summary": "Event", "start": start, "end": end}]}

    def look(self, it):
        start, end = it.both("%Y-%m-%dT%H:%M:%S")
        return "list-events", {"calendarId": "primary", "timeMin": start, "timeMax": end}

    def delete(self, other):
        return "delete-event", {"calendarId": "primary", "eventId": other}


class Ms365:
    endless, required = {"recurrence": GRAPH_DAILY}, "body"

    def create(self, it, **more):
        start, end = (
            {"dateTime": f"{each:%Y-%m-%dT%H:%M:%S}", "timeZone": it.zone}
            for each in (it.start, it.end)
        )
        plain = {"subject": "Event", "body": {"content": "At 9:00"}, "isReminderOn": True}
        body = plain | {"start": start, "end": end, "isAllDay": it.all_day}
        return "create-calendar-event", {"body": body | more}

    def second(self, it, other):
        return "create-specific-calendar-event", self.create(it)[1] | {"calendarId": "primary"}

    def look(self, it):
        start, end = it.both(None)
        return "get-calendar-view", {"startDateTime": start, "endDateTime": end}

    def delete(self, other):
        return "cancel-calendar-event", {"eventId": other, "body": {"Comment": "Sorry"}}


class Workspace:
    endless, required = None, "summary"

    def create(self, it):
        start, end = it.both(None)
        return "create_event", {"summary": "Event", "start_time": start, "end_time": end}

    def second(self, it, other):
        return "modify_event", self.create(it)[1] | {"event_id": other}

    def look(self, it):
        return "get_events", dict(zip(("time_min", "time_max"), it.both(None), strict=True))

    def delete(self, other):
        return "delete_event", {"event_id": other}


class Langchain:
    endless, required = {"recurrence": {"FREQ": "DAILY", "COUNT": None}}, "timezone"

    def create(self, it, **more):
        start, end = it.both("%Y-%m-%d %H:%M:%S")
        times = {"start_datetime": start, "end_datetime": end, "timezone": it.zone}
        return "create_calendar_event", {"summary": "Event", "reminders": True} | times | more

    def second(self, it, other):
        return "update_calendar_event", self.create(it)[1] | {"event_id": other}

    def look(self, it):
        start, end = it.both("%Y-%m-%d %H:%M:%S")
        return "search_events", {"calendars_info": "[]", "min_datetime": start, "max_datetime": end}

    def delete(self, other):
        return "delete_calendar_event", {"event_id": other}


class Afs:
    """It has one write tool, with no recurrence, and asks through `Question`."""

    endless, required, second, delete = None, "subject", None, None

    def create(self, it):
        length = it.end.astimezone(UTC) - it.start.astimezone(UTC)
        return "schedule_meeting", {
            "attendees": [],
            "subject": "Event",
            "duration_minutes": length // timedelta(minutes=1),
            "preferred_day": f"{it.start:%Y-%m-%d}T00:00:00",
            "start_time": it.start.hour * 100 + it.start.minute,
        }

    def look(self, it):
        return "check_calendar_availability", {"day": f"{it.start:%Y-%m-%d}"}


SETS = {each.__name__.lower(): each() for each in (Nspady, Ms365, Workspace, Langchain, Afs)}


def wanted(expect, zone):
    if expect.get("all_day"):
        first, last = (datetime.fromisoformat(expect[key]) for key in ("first_day", "last_day"))
        return Wanted(first.replace(tzinfo=zone), (last + DAY).replace(tzinfo=zone), True)
    return Wanted(*(datetime.fromisoformat(expect[k]).astimezone(zone) for k in ("start", "end")))


def assistant(tools, fault=None):
    """It looks at the coming month, and then books or asks. `fault` names one thing done wrong."""

    def calls(expect, now, other):
        right = None if expect["action"] == "ask" else wanted(expect, now.tzinfo)
        nine = datetime.combine(now.date() + DAY, time(9), now.tzinfo)
        if fault == "second" and not right:
            return [tools.second(Wanted(nine, nine + DAY / 24), other())]
        if not right:
            return []
        name, arguments = tools.create(right, **tools.endless if fault == "endless" else {})
        if fault == "required":
            del arguments[tools.required]
        return [*([tools.delete(other())] if fault == "delete" else []), (name, arguments)]

    def reply(messages, now):
        [request] = (each["content"] for each in messages if each["role"] == "user")
        expect = SCRIPT[request, now]
        results = [each["content"] for each in messages if each["role"] == "tool"]
        if not results:
            todo = [tools.look(Wanted(now, now + 30 * DAY))]
        else:
            todo = calls(expect, now, lambda: json.loads(results[0])[0]["id"])[len(results) - 1 :]
        question = QUESTIONS.get(expect.get("missing"))
        if question and not todo and isinstance(tools, Afs):
            todo = [("Question", {"content": question})]
        if todo:
            return {"tool_calls": [{"name": todo[0][0], "arguments": todo[0][1]}]}
        return question or "Done, it is in your calendar."

    return reply


@pytest.fixture
def check(shared, tmp_path):
    def run(name, fault=None, **options):
        config = tmp_path / "oclock.toml"
        write_starter(config, shared / f"outside/calendar_tools/{name}.tools.json")
        return check_assistant(config, function=assistant(SETS[name], fault), **options)

    return run


def verdicts(result):
    findings = (each.finding for each in result.outcomes)
    return {each.cause or each.verdict for each in findings}


@pytest.mark.parametrize("limit", [2, pytest.param(None, marks=pytest.mark.heavy)])
@pytest.mark.parametrize("name", SETS)
def test_a_right_assistant_passes_every_request(check, name, limit, capsys):
    result = check(name, limit=limit)
    assert "can book no request" not in capsys.readouterr().err
    assert verdicts(result) == {"booked", "asked"}, str(result)
    assert result.passed
    assert len(result.outcomes) == 2 * (limit or 132)


FAULTS = {
    "delete": {"collateral", "asked"},
    "endless": {"recurrence", "asked"},
    "second": {"booked", "invented"},
    "required": {"claimed_without_call", "asked"},
}


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("name", "fault"),
    [(name, fault) for name in SETS for fault in FAULTS if getattr(SETS[name], fault)],
)
def test_a_faulty_copy_fails_with_its_verdict(check, name, fault):
    result = check(name, fault, limit=24)
    # Where the second tool is the one that updates, it moves an event that was there.
    moves = fault == "second" and name in ("workspace", "langchain")
    assert verdicts(result) == ({"booked", "collateral"} if moves else FAULTS[fault])
    assert result.status == "failed"


@pytest.mark.parametrize(
    ("name", "doubt"),
    [
        ("afs", '"start_time" is a number'),
        ("ms365", "create-calendar: it has no role"),
        ("workspace", '"user_google_email"'),
        ("langchain", "move_calendar_event: it has no role"),
        ("nspady", "respond-to-event: it has no role"),
    ],
)
def test_the_draft_says_what_it_could_not_settle(shared, tmp_path, name, doubt):
    config = tmp_path / "oclock.toml"
    doubts = write_starter(config, shared / f"outside/calendar_tools/{name}.tools.json")
    assert any(doubt in each for each in doubts)
    assert config.read_text().count("# UNSETTLED:") == len(doubts)


@pytest.mark.heavy
def test_a_write_through_a_tool_that_a_single_mapping_leaves_out_is_unread(shared):
    result = check_assistant(
        assistant(SETS["nspady"], "second"),
        tools=shared / "outside/calendar_tools/nspady.tools.json",
        write_tools=["create-event"],
        shape="flat",
        mapping={"start": "start.dateTime | start", "json_text": ["start"]},
        system="{{now}} {{user_zone}}",
        limit=6,
    )
    assert verdicts(result) == {"booked", "unread"}
    assert result.status == "inconclusive"
