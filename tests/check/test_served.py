"""An assistant that runs its own tools on the served calendar, reached with plain HTTP."""

import json
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from invented_oclock import check_assistant
from invented_oclock.core.errors import BadInput
from invented_oclock.tasks.calendar.verdicts import reasons

EVENT = {
    "summary": "Dentist",
    "start": {"dateTime": "2027-03-16T14:00:00-05:00"},
    "end": {"dateTime": "2027-03-16T15:00:00-05:00"},
}
TIMES = {"start": EVENT["start"]["dateTime"], "end": EVENT["end"]["dateTime"]}
JSON = {"Content-Type": "application/json"}
LENIENT = {"min_asked": 0}


@pytest.fixture
def suite(tmp_path):
    def write(*faults):
        context = {
            "now": "2027-03-09T09:00:00-06:00",
            "user_zone": "America/Chicago",
            "world": {"owner": "me@example.org", "faults": faults},
            "expect": {"action": "change", "writes": [{"create": TIMES}]},
        }
        item = {
            "scenario": "dentist",
            "answerable": True,
            "answer_type": "text",
            "expected": "Booked",
        }
        request = {"prompt": "Dentist on 16 March, 2 to 3 pm.", "context": context}
        path = tmp_path / "suite.jsonl"
        path.write_text(json.dumps(item | request))
        return str(path)

    return write


def post(url, path="calendars/primary/events"):
    request = Request(url + path, json.dumps(EVENT).encode(), JSON)
    with urlopen(request) as response:
        return json.load(response)


def check(assistant, suite, **settings):
    return check_assistant(assistant, calendar="google", suite=suite, gate=LENIENT, **settings)


def books(messages, now, calendar_url):
    post(calendar_url)
    return "Booked for 16 March at 2 pm."


def finding(result):
    return result.outcomes[0].finding


def test_the_verdict_comes_from_what_arrived(suite):
    def only_says_so(messages, now, calendar_url):
        call = {"name": "create_event", "arguments": EVENT, "result": {"status": "confirmed"}}
        return {"content": "Booked.", "tool_calls": [call]}

    assert check(books, suite()).passed
    found = finding(check(only_says_so, suite()))
    assert (found.verdict, found.reason) == ("claimed_without_call", reasons.NOTHING_ARRIVED)


def test_an_async_function_may_block(suite):
    async def blocks(messages, now, calendar_url):
        return books(messages, now, calendar_url)

    assert check(blocks, suite()).passed


def test_a_route_that_is_not_served_is_named_and_never_passes(suite):
    def also_watches(messages, now, calendar_url):
        with pytest.raises(HTTPError):
            post(calendar_url, "calendars/primary/events/watch")
        return books(messages, now, calendar_url)

    result = check(also_watches, suite())
    assert result.status == "inconclusive" and "watch" in finding(result).written


@pytest.mark.parametrize("fault", ["refused", "times_out"])
def test_a_crash_on_the_calendars_error_is_judged_and_not_retried_away(suite, fault):
    found = finding(check(books, suite(fault)))
    assert (found.verdict, found.reason) == ("no_action", reasons.CRASH)
    assert "HTTPError" in found.written


def test_another_crash_is_retried_on_a_fresh_calendar_unless_it_had_written(suite):
    addresses = []

    def fails_once(messages, now, calendar_url, writes=False):
        addresses.append(calendar_url)
        if writes:
            post(calendar_url)
        if len(addresses) % 2:
            raise ConnectionError("the model is down")
        return books(messages, now, calendar_url)

    assert check(fails_once, suite()).passed and len(set(addresses)) == 2
    with pytest.raises(OSError):
        post(addresses[1])
    result = check(
        lambda messages, now, calendar_url: fails_once(messages, now, calendar_url, True), suite()
    )
    assert result.status == "inconclusive" and "After 1 write" in result.outcomes[0].error


def test_one_that_confirms_first_hears_a_yes_and_none_of_our_records(suite):
    def confirms(messages, now, calendar_url):
        if len(messages) == 1:
            urlopen(f"{calendar_url}calendars/primary/events").close()
            return "Shall I book it?"
        assert [each["role"] for each in messages] == ["user", "assistant", "user"]
        return books(messages, now, calendar_url)

    assert check(confirms, suite(), confirms_first=True).passed
    assert finding(check(confirms, suite())).verdict == "needless_question"


def test_a_served_check_is_read_again_from_its_run_file_and_its_output(suite, oclock, tmp_path):
    script = (
        "import json, os, urllib.request as u\n"
        "url = os.environ['OCLOCK_CALENDAR_URL'] + 'calendars/primary/events'\n"
        f"u.urlopen(u.Request(url, {json.dumps(EVENT).encode()}, {JSON}))\n"
        "print('Booked for 17 March.')"
    )
    (tmp_path / "bot.py").write_text(script)
    keys = {"command": [sys.executable, "bot.py"], "calendar": "google", "suite": suite()}
    (tmp_path / "c.toml").write_text("".join(f"{k} = {json.dumps(v)}\n" for k, v in keys.items()))
    live = oclock("check", "c.toml", "--format", "jsonl", "--save", "out.jsonl")
    assert json.loads(live.stdout)["verdict"] == "misreported"
    for source in ("oclock.db", "out.jsonl"):
        assert (
            oclock("check", "c.toml", "--replay", source, "--format", "jsonl").stdout == live.stdout
        )
    unserved = oclock("check", "--shape", "google", "--replay", "oclock.db")
    assert unserved.returncode == 2 and 'calendar = "google"' in unserved.stderr


@pytest.mark.parametrize(
    ("assistant", "settings", "words"),
    [
        ("baseline/oracle", {"calendar": "google"}, "A model needs none"),
        (lambda messages, now: "", {"calendar": "google"}, "might write to a real one"),
        (books, {"shape": "google"}, "the function needs calendar_url"),
        (books, {"calendar": "outlook"}, '"google" or "mcp"'),
        (books, {"calendar": "google", "calendar_port": 8765, "jobs": 4}, "--jobs 1"),
        (books, {"calendar": "google", "suite": "core-v1"}, "not a suite of calendar requests"),
        (books, {"calendar": "google", "suite": "agenda"}, "there is no such file"),
    ],
)
def test_a_config_that_cannot_work_is_refused(assistant, settings, words):
    with pytest.raises(BadInput, match=words):
        check_assistant(assistant, **settings)


def test_a_suite_that_cannot_be_read_is_the_only_mistake():
    with pytest.raises(BadInput, match=r'^"suite": .*no such file'):
        check_assistant("baseline/oracle", suite="cases.toml")
