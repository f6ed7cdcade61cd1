"""Each bug that could put a wrong key in a suite must stop `generate` or `verify`."""

import json
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from invented_oclock.core.errors import ProofFailed
from invented_oclock.core.items import Variant
from invented_oclock.scenarios.scheduling import kinds
from invented_oclock.scenarios.scheduling.places import CITY
from invented_oclock.scenarios.scheduling.proofs.twins import check_unguessable
from invented_oclock.scenarios.scheduling.question import Difficulty
from invented_oclock.scenarios.scheduling.registry import QUESTION_TYPES
from invented_oclock.scenarios.scheduling.scenario import Edit, Scenario
from invented_oclock.scenarios.scheduling.source import SchedulingRecipe
from invented_oclock.scenarios.source import Unfit
from invented_oclock.scenarios.verify import verify
from invented_oclock.solvers import crosscheck
from invented_oclock.solvers.problems import AddBusinessDays, Convert
from invented_oclock.storage.suites import open_suite, write_suite


def fails(match, family=None, scenarios=240):
    recipe = SchedulingRecipe(scenarios, seed=3, **({"families": [family]} if family else {}))
    with pytest.raises(ProofFailed, match=match):
        list(recipe.items())


@pytest.mark.parametrize("solver", ["dateutil", "pendulum"])
def test_an_off_by_one_in_either_solver(monkeypatch, solver):
    right = crosscheck.SOLVERS[solver]

    def slipping(problem):
        if isinstance(problem, AddBusinessDays):
            problem = replace(problem, days=problem.days + 1)
        return right(problem)

    monkeypatch.setitem(crosscheck.SOLVERS, solver, slipping)
    fails("add_business_days")
    assert verify("core-v1").failures


def test_a_template_that_prints_the_noon_hour_as_am(monkeypatch):
    def slipping(clock, style):
        said = kinds.say_clock(clock, style)
        return said.replace("PM", "AM").replace("pm", "am") if clock.hour == 12 else said

    slipped = replace(kinds.CLOCK, say=slipping)
    for fact in (fact for kind in QUESTION_TYPES.values() for fact in kind.facts.values()):
        if fact.kind is kinds.CLOCK:
            monkeypatch.setattr(fact, "kind", slipped)
    fails("the text gives the (facts|corrected values)")


def test_a_template_that_leaks_the_weekday_of_a_hidden_date(monkeypatch):
    counting = QUESTION_TYPES["net_days"].parts["counting"]
    leaky = tuple(f"It came on a {{q.dated:%A}}. {each}" for each in counting.says)
    monkeypatch.setattr(counting, "says", leaky)
    fails("It came on a|leaks", "invoice_terms")


def test_a_leak_is_caught_by_the_witness_even_if_the_reader_would_pass_it(monkeypatch):
    counting = QUESTION_TYPES["net_days"].parts["counting"]
    monkeypatch.setattr(counting, "says", ("It came on a {q.dated:%A}.",) * 2)
    monkeypatch.setattr(
        "invented_oclock.scenarios.scheduling.proofs.twins.check_text", lambda *_: None
    )
    fails('changes with "dated", so it leaks', "invoice_terms")


def test_steps_that_leave_out_a_fact_which_the_text_gives(monkeypatch):
    kind = QUESTION_TYPES["early_discount"]
    right = kind.answer
    monkeypatch.setattr(kind, "answer", lambda q, solve: right(q, solve) + q.shipping)
    fails("read back, the text gives", "invoice_terms")


def test_both_solvers_reading_stale_zone_files(monkeypatch):
    """Files from before British Columbia stopped changing its clocks give it Los Angeles time."""
    for name, right in list(crosscheck.SOLVERS.items()):

        def stale(problem, right=right):
            if isinstance(problem, Convert) and problem.to_zone == "America/Vancouver":
                problem = replace(problem, to_zone="America/Los_Angeles")
            return right(problem)

        monkeypatch.setitem(crosscheck.SOLVERS, name, stale)
    fails("America/Vancouver")
    with pytest.raises(ProofFailed, match="America/Vancouver"):
        verify("core-v1")


def test_both_solvers_reading_this_systems_zone_files(monkeypatch):
    if ZoneInfo("America/Vancouver").utcoffset(datetime(2027, 1, 15)) == timedelta(hours=-7):
        pytest.skip("this system's zone files are up to date")

    def by_name(problem):
        there = problem.local.replace(tzinfo=UTC).astimezone(ZoneInfo(problem.to_zone))
        return there.replace(tzinfo=None)

    monkeypatch.setattr(crosscheck, "SOLVERS", {"dateutil": by_name, "pendulum": by_name})
    fails("system's files")


def test_the_date_of_a_chicago_to_berlin_call_could_be_guessed():
    question = QUESTION_TYPES["call_time"](Difficulty.MEDIUM)
    vars(question).update(
        twist="clock change",
        season=date(2027, 3, 22),
        day=date(2027, 3, 26),
        home=CITY["Chicago"],
        starts=time(10, 30),
        away=CITY["Berlin"],
    )
    gap = Edit(Variant.SILENT, "day", 0, date(2027, 3, 30))
    with pytest.raises(Unfit, match="half or more"):
        check_unguessable(Scenario("call", "time_zones", question, (), {}, gap, None))


@pytest.fixture
def suite(tmp_path):
    path, recipe = (
        tmp_path / "fresh.jsonl",
        SchedulingRecipe(6, seed=11, families=["invoice_terms"]),
    )
    recipe.write(path)
    return path


def new_key(item):
    item["expected"] = "2031-01-01" if item["answer_type"] == "date" else "2031.00"


def new_value(item):
    digit = next(c for c in item["prompt"] if c.isdigit())
    edited = item["prompt"].replace(digit, "9" if digit != "9" else "8", 1)
    item["messages"][0]["content"] = item["messages"][0]["content"].replace(item["prompt"], edited)
    item["prompt"] = edited


def hint_in_messages(item):
    item["messages"][0]["content"] += " It is not unknown."


@pytest.mark.parametrize("hash_again", [False, True])
@pytest.mark.parametrize(
    ("edit", "why"),
    [
        (new_key, "the key is 2031"),
        (new_value, "the prompt is not"),
        (hint_in_messages, "messages"),
    ],
)
def test_an_edited_item_fails_even_under_a_new_hash(suite, edit, why, hash_again):
    header, first, *rest = map(json.loads, suite.read_text().splitlines())
    edit(first)
    suite.write_text("".join(json.dumps(line) + "\n" for line in (header, first, *rest)))
    if hash_again:
        write_suite(suite, {}, list(open_suite(suite)[1]))
    failures = verify(str(suite)).failures
    assert failures[0].where == first["id"] and why in failures[0].why
    assert len(failures) == 2 - hash_again


@pytest.mark.parametrize("field", ["facts", "choices", "lines", "gap", "decoy", "witness"])
@pytest.mark.parametrize("junk", [None, 7, [["x"]], {"fact": "x"}])
def test_a_damaged_proof_is_a_failure_and_not_a_crash(suite, field, junk):
    lines = [json.loads(line) for line in suite.read_text().splitlines()]
    lines[2]["proof"][field] = junk
    suite.write_text("".join(json.dumps(line) + "\n" for line in lines))
    assert verify(str(suite)).failures[0].where.startswith(lines[2]["scenario"])
