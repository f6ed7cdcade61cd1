"""Episodes of several calls, run as a caller outside `oclock run` would run them."""

from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import pytest

from invented_oclock.core.calls import CallFailed, Message, Price, Reply, ToolCall
from invented_oclock.core.episodes import Episode
from invented_oclock.core.errors import Incomplete
from invented_oclock.core.items import Suite
from invented_oclock.core.options import RunOptions
from invented_oclock.runner.estimate import describe
from invented_oclock.runner.execution import run_plan
from invented_oclock.runner.plan import OwnModel, plan_items
from tests.runner.runs import attempts, conditions
from tests.runner.suites import twins

RUN = Path("oclock.db")
SUITE = Suite("made", "hash", (next(twins(0)),))
TOOL = {"type": "function", "function": {"name": "look"}}
pytestmark = pytest.mark.usefixtures("here")


class LookUps(Episode):
    most_turns, most_bytes_between = 4, 20

    @property
    def settings(self):
        return {"looks": True}

    def opening(self, item, request):
        return replace(request, tools=(TOOL,))

    async def follow_up(self, item, opening, turns):
        calls = turns[-1].reply.tool_calls
        return [Message("tool", f"seen {each.id}\0", tool_call_id=each.id) for each in calls]


class Looker:
    """Looks twice and then answers, unless a turn is scripted otherwise."""

    def __init__(self, **scripted):
        self.scripted, self.asked = scripted, []

    async def __call__(self, request):
        self.asked.append(request)
        turn = 1 + sum(each.role == "tool" for each in request.messages)
        if isinstance(odd := self.scripted.get(f"turn{turn}"), Exception):
            raise odd
        return odd or (look(turn) if turn < 3 else Reply("ANSWER: 1000", "stop", cost=1.0))


def look(turn, finish="tool_calls"):
    calls = (ToolCall(f"c{turn}", "look", '{"at": "\ud800'),)
    odds = (("a", -0.5),)
    return Reply(None, finish, cost=1.0, tool_calls=calls, logprobs=odds, provider_state="[1]")


def plan(model, afresh=False, **limits):
    options = RunOptions(max_tokens=(100,), retries=0, **limits)
    mine = OwnModel("mine", lambda: nullcontext(model))
    made = plan_items([mine], SUITE, dict(enumerate(SUITE.items)), options, LookUps())
    return replace(made, afresh=afresh)


def test_each_request_holds_the_conversation_so_far_and_every_turn_is_stored():
    model = Looker()
    [results] = run_plan(plan(model), RUN)
    [attempt] = results.attempts()
    seen = Message("tool", "seen c1\0", tool_call_id="c1")
    assert model.asked[1].messages == (*SUITE.items[0].messages, look(1).as_message(), seen)
    assert [each.tools for each in model.asked] == [(TOOL,)] * 3
    assert attempt.reply.text == "ANSWER: 1000"
    assert [replace(each.reply, seconds=None) for each in attempt.turns[:2]] == [look(1), look(2)]
    assert [each.sent for each in attempt.turns[:2]] == [(), (seen,)]
    assert results.condition.settings == {"looks": True}


def test_an_unfinished_episode_is_no_attempt_and_goes_on_at_its_turn():
    whole, later = Looker(), Looker()
    run_plan(plan(whole), Path("whole.db"))
    with pytest.raises(Incomplete):
        run_plan(plan(Looker(turn3=Incomplete("down"))), RUN)
    assert attempts() == []
    assert "2 calls to make" in describe(plan(later), RUN)[0]
    run_plan(plan(later), RUN)
    run_plan(plan(later), RUN)
    assert later.asked == whole.asked[2:]


def test_a_failed_step_is_an_error_that_keeps_its_turns_and_is_retried_from_there():
    run_plan(plan(Looker(turn2=CallFailed("HTTP 500"))), RUN)
    [failed] = attempts()
    assert (failed.reply, failed.error, len(failed.turns)) == (None, "HTTP 500", 1)
    run_plan(plan(later := Looker()), RUN)
    assert (len(later.asked), len(attempts()[0].turns)) == (2, 3)


@pytest.mark.parametrize(
    ("scripted", "turns"),
    [({"turn2": look(2, "length")}, 2), ({"turn3": look(3), "turn4": look(4)}, 4)],
)
def test_a_cut_reply_or_the_last_allowed_turn_ends_the_episode(scripted, turns):
    run_plan(plan(model := Looker(**scripted)), RUN)
    assert len(model.asked) == len(attempts()[0].turns) == turns


def test_max_cost_stops_between_turns():
    model = Looker()
    with pytest.raises(Incomplete, match="max-cost"):
        run_plan(plan(model, max_cost=2.5, price=Price(0, 0.01)), RUN)
    assert len(model.asked) == 2


def test_a_dry_run_counts_every_turn():
    line = describe(plan(Looker(), price=Price(0, 0.01)), RUN)[0]
    assert "4 calls to make" in line
    assert "400 out, cost at most $4.00" in line


def test_asking_afresh_keeps_the_earlier_round_and_resuming_takes_the_latest():
    run_plan(plan(Looker(), afresh=True), RUN)
    with pytest.raises(Incomplete):
        run_plan(plan(Looker(turn2=Incomplete("down")), afresh=True), RUN)
    [results] = run_plan(plan(later := Looker()), RUN)
    assert (len(later.asked), results.condition.settings["round"]) == (2, 2)
    assert (len(conditions()), len(attempts())) == (2, 2)


@pytest.mark.parametrize("to", ["jsonl", "csv"])
@pytest.mark.parametrize("scripted", [{}, {"turn2": CallFailed("HTTP 500")}])
def test_an_export_reads_back_with_its_transcript(here, to, scripted):
    plain = replace(look(1), tool_calls=(ToolCall("c1", "look", "{}"),))
    run_plan(plan(Looker(**{"turn1": plain, "turn2": Reply("ok")} | scripted)), RUN)
    assert here("export", RUN, "--to", to, "-o", f"out.{to}").returncode == 0
    assert attempts(f"out.{to}")[0].turns == attempts()[0].turns
