"""Calendar requests."""

import json
import re
from collections import Counter
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from importlib.resources import files
from zoneinfo import ZoneInfo

import pytest

from invented_oclock.core.calls import Message
from invented_oclock.core.errors import BadInput, ProofFailed
from invented_oclock.core.items import Variant
from invented_oclock.core.values import Booking, canonical
from invented_oclock.scenarios.scheduling.kinds import STYLES
from invented_oclock.scenarios.scheduling.places import CITY
from invented_oclock.scenarios.scheduling.proofs.keys import CheckedSolver
from invented_oclock.scenarios.scheduling.proofs.requests import check_context
from invented_oclock.scenarios.scheduling.proofs.twins import prove, read_back
from invented_oclock.scenarios.scheduling.question import Difficulty
from invented_oclock.scenarios.scheduling.requests.registry import REQUEST_TYPES, REQUESTS
from invented_oclock.scenarios.scheduling.requests.request import Detail
from invented_oclock.scenarios.scheduling.scenario import Edit, Line, Scenario
from invented_oclock.scenarios.scheduling.source import SchedulingRecipe, request_recipe
from invented_oclock.scenarios.source import Unfit
from invented_oclock.scenarios.verify import verify
from invented_oclock.storage.items import item_fields
from invented_oclock.storage.suites import load_suite, open_suite

BUDGET_REVIEW = "Put the budget review in my calendar on Tuesday, March 16 from 2 PM"


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    path = tmp_path_factory.mktemp("requests") / "requests.jsonl"
    request_recipe(seed=3).write(path)
    return path


@pytest.fixture(scope="module")
def items(suite):
    return list(open_suite(suite)[1])


def zone_of(name):
    with files("tzdata.zoneinfo").joinpath(*name.split("/")).open("rb") as file:
        return ZoneInfo.from_file(file)


def request(name, home, today, **values):
    made = REQUEST_TYPES[name](Difficulty.EASY)
    setting = {"style": STYLES[0], "home": CITY[home], "today": today, "clock": time(9, 10)}
    vars(made).update(setting | values)
    return made


def twins(made, gap, monkeypatch):
    monkeypatch.setattr(
        "invented_oclock.scenarios.scheduling.proofs.twins.dump_scenario", lambda _: {}
    )
    return prove(Scenario("s", "f", made, (Line("wording", 0),), {}, gap, None), CheckedSolver())


def budget_review(**changes):
    values = {"what": "budget review", "day": date(2027, 3, 16), "start": time(14), "end": time(15)}
    return request("book_meeting", "Chicago", date(2027, 3, 9), **values | changes)


def test_a_meeting_after_the_clocks_change_has_the_new_offset(monkeypatch):
    gap = Edit(Variant.SILENT, "end", 0, time(16))
    intact, silent = twins(budget_review(), gap, monkeypatch)
    assert intact.prompt == f"{BUDGET_REVIEW} to 3 PM."
    assert intact.key.expected == "2027-03-16T14:00/2027-03-16T15:00"
    start, end = "2027-03-16T14:00:00-05:00", "2027-03-16T15:00:00-05:00"
    assert intact.context == {
        "now": "2027-03-09T09:10:00-06:00",
        "user_zone": "America/Chicago",
        "expect": {"action": "book", "start": start, "end": end},
    }
    assert silent.prompt == f"{BUDGET_REVIEW}."
    ask = {"action": "ask", "missing": "end_time", "about": [], "start": start}
    assert silent.context["expect"] == ask


def test_a_date_is_never_dropped_in_silence_where_today_would_be_a_fair_reading(monkeypatch):
    with pytest.raises(ProofFailed, match='cannot have "day" silent'):
        twins(budget_review(), Edit(Variant.SILENT, "day", 0, date(2027, 3, 17)), monkeypatch)


def test_a_repeated_clock_reading_is_never_a_key(monkeypatch):
    values = {
        "what": "night shift",
        "day": date(2027, 11, 6),
        "start": time(22),
        "end": time(1, 30),
    }
    shift = request("book_night_shift", "New York", date(2027, 11, 2), **values)
    with pytest.raises(Unfit, match="no single answer"):
        twins(shift, Edit(Variant.SILENT, "start", 0, time(21)), monkeypatch)


def test_a_missing_drive_time_leaves_no_start_for_a_default_length_to_use(monkeypatch):
    values = {"place": "the clinic", "day": date(2027, 6, 17), "arrive": time(15), "drive": 40}
    trip = request("book_travel_time", "London", date(2027, 6, 10), **values)
    intact, silent = twins(trip, Edit(Variant.SILENT, "drive", 0, 25), monkeypatch)
    assert intact.key.expected == "2027-06-17T14:20/2027-06-17T15:00"
    assert silent.context["expect"]["missing"] == "duration"
    assert "start" not in silent.context["expect"]


HOUR_AT_NINE = {"start": time(9), "length": 60}


@pytest.mark.parametrize(
    ("name", "values", "key"),
    [
        ("book_extra_class", {"ahead": 1, **HOUR_AT_NINE}, "2027-03-11T09:00/2027-03-11T10:00"),
        (
            "book_call_their_time",
            {"day": date(2027, 3, 19), "city": CITY["Chicago"], **HOUR_AT_NINE},
            "2027-03-19T15:00/2027-03-19T16:00",
        ),
        (
            "book_handover",
            {"away": date(2027, 3, 22), **HOUR_AT_NINE},
            "2027-03-19T09:00/2027-03-19T10:00",
        ),
        ("book_delivery", {"ships": date(2027, 3, 18), "lead": 3}, "2027-03-23/2027-03-23"),
        (
            "book_last_session",
            {"first": date(2027, 3, 17), "sessions": 4, **HOUR_AT_NINE},
            "2027-04-07T09:00/2027-04-07T10:00",
        ),
        (
            "book_monthly_meeting",
            {"month": date(2027, 4, 1), "pattern": "2TU", **HOUR_AT_NINE},
            "2027-04-13T09:00/2027-04-13T10:00",
        ),
        ("book_deadline", {"day": date(2027, 4, 5), "before": 10}, "2027-03-26/2027-03-26"),
        ("book_net_terms", {"dated": date(2027, 3, 5), "net": 30}, "2027-04-04/2027-04-04"),
        (
            "book_chase",
            {"due": date(2027, 3, 30), "grace": 3, **HOUR_AT_NINE},
            "2027-04-02T09:00/2027-04-02T10:00",
        ),
    ],
)
def test_keys_match_a_wall_calendar(name, values, key):
    assert (
        canonical(request(name, "Berlin", date(2027, 3, 10), **values).answer(CheckedSolver()))
        == key
    )


@pytest.mark.parametrize("kind", REQUEST_TYPES.values(), ids=REQUEST_TYPES)
def test_every_wording_says_each_fact_once_and_can_drop_each_detail_alone(kind):
    wordings = kind.parts["wording"].says
    assert len(wordings) >= 2
    for wording in wordings:
        assert sorted(re.findall(r"{(\w+)}", wording)) == sorted(kind.facts)
        optional = [re.findall(r"{(\w+)}", part) for part in re.findall(r"\[(.*?)]", wording)]
        details = [[name] for name, fact in kind.facts.items() if isinstance(fact, Detail)]
        assert sorted(optional) == sorted(details)


def test_the_suite_is_dealt_evenly(items):
    dealt = Counter((item.family, item.variant) for item in items)
    shares = {Variant.INTACT: 22, Variant.SILENT: 11, Variant.FLAGGED: 11}
    assert dealt == {(family, v): n for family in REQUESTS for v, n in shares.items()}
    assert Counter(item.difficulty for item in items) == {"easy": 132, "medium": 132}
    assert {item.question_type for item in items} == set(REQUEST_TYPES)
    assert all(item.messages == (Message("user", item.prompt),) for item in items)


def test_every_instant_lies_ahead_and_has_the_offset_of_the_users_zone(items):
    for item in items:
        zone, expect = zone_of(item.context["user_zone"]), item.context["expect"]
        now = datetime.fromisoformat(item.context["now"])
        instants = [datetime.fromisoformat(expect[at]) for at in ("start", "end") if at in expect]
        assert all(at.astimezone(zone).utcoffset() == at.utcoffset() for at in (now, *instants))
        assert all(at > now for at in instants)
        assert expect.get("first_day", "9") > now.date().isoformat()
        assert now.hour >= 6


def test_a_call_in_their_time_falls_on_the_day_named_for_both_sides(items):
    calls = [item for item in items if item.proof and item.question_type == "book_call_their_time"]
    assert calls
    for call in calls:
        assert call.proof["witness"][0]["answer"][:10] == call.proof["facts"]["day"]


def faults_exposed(item):
    now, expect = datetime.fromisoformat(item.context["now"]), item.context["expect"]
    if expect.get("all_day"):
        return {"one day" if expect["first_day"] == expect["last_day"] else "several days"}
    start, end = (datetime.fromisoformat(expect[at]) for at in ("start", "end"))
    relative = bool(re.search("today|tomorrow", item.prompt))
    exposed = {
        "wrong year": start.year != now.year,
        "local as UTC": abs(start.utcoffset()) >= timedelta(hours=5),
        "wrong offset": start.utcoffset() != now.utcoffset(),
        "UTC day": relative and now.astimezone(UTC).date() != now.date(),
        "past midnight": start.date() != end.date(),
        "their zone": "their time" in item.prompt,
    }
    return {fault for fault, shows in exposed.items() if shows}


def test_each_known_fault_has_several_requests_that_would_show_it(items):
    counts = Counter(f for item in items if item.key.answerable for f in faults_exposed(item))
    assert len(counts) == 8
    assert min(counts.values()) >= 5


def test_every_kind_of_fact_goes_missing_and_a_fair_share_lack_only_their_length(items):
    asks = [item.context["expect"] for item in items if not item.key.answerable]
    kinds = {ask["missing"] for ask in asks}
    assert kinds == {"start_time", "date", "end_time", "duration", "zone"}
    assert 0.1 < sum("start" in ask for ask in asks) / len(asks) < 0.4


def test_about_a_tenth_of_the_pairs_lack_a_zone(items):
    assert sum(item.context["expect"].get("missing") == "zone" for item in items) in (14, 15)


def test_a_call_about_an_invoice_never_falls_on_a_weekend(items):
    calls = [item for item in items if item.key.answerable and item.question_type == "book_chase"]
    assert calls
    assert all(date.fromisoformat(call.key.expected[:10]).weekday() < 5 for call in calls)


def test_a_written_suite_verifies(suite):
    found = verify(str(suite))
    assert (found.scenarios, found.failures) == (132, [])


def test_an_edited_context_fails_the_hash_and_the_proof(suite, tmp_path):
    header, first, second = suite.read_text("utf-8").splitlines()[:3]
    edited = json.loads(first)
    edited["context"]["user_zone"] = "UTC"
    path = tmp_path / "edited.jsonl"
    path.write_text(suite.read_text("utf-8").replace(first, json.dumps(edited)), "utf-8")
    with pytest.raises(BadInput, match="do not match the hash"):
        load_suite(str(path))
    path.write_text("\n".join([header, json.dumps(edited), second]), "utf-8")
    assert "user zone" in verify(str(path)).failures[0].why


def test_with_no_proof_the_context_is_held_to_the_key(items):
    intact = items[0]
    check_context(intact, CheckedSolver())
    with pytest.raises(ProofFailed, match="is not its key"):
        check_context(replace(intact, context=items[1].context), CheckedSolver())
    with pytest.raises(ProofFailed, match="incomplete or damaged"):
        check_context(replace(intact, context={}), CheckedSolver())


def test_the_reader_is_never_told_what_is_expected(items, monkeypatch):
    monkeypatch.setattr(
        "invented_oclock.scenarios.scheduling.proofs.twins.read", lambda *given: given
    )
    assert set(read_back("text", "type", items[0].context)[2]) == {"now", "user_zone"}
    assert read_back("text", "type", {}) == ("text", "type")


def test_an_ordinary_suite_has_no_requests_and_no_context():
    for item in SchedulingRecipe(12, seed=1).items():
        assert item.question_type not in REQUEST_TYPES
        assert "context" not in item_fields(item)


def test_an_all_day_booking_is_spelled_with_its_last_day():
    assert canonical(Booking(date(2027, 7, 12), date(2027, 7, 16))) == "2027-07-12/2027-07-16"


@pytest.mark.parametrize(
    "key", ["2027-07-12", "2027-07-16/2027-07-12", "2027-07-12/2027-07-12T10:00", "soon/later"]
)
def test_a_booking_that_is_not_two_ends_in_order_is_refused(key, items, tmp_path):
    path = tmp_path / "mine.jsonl"
    path.write_text(json.dumps(item_fields(items[0]) | {"expected": key}), "utf-8")
    with pytest.raises(BadInput, match="a start and an end"):
        load_suite(str(path))
