"""Advice on the budget is a figure to act on, and does not follow noise."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from invented_oclock.core.calls import Reply
from invented_oclock.report.figures.gallery import charts
from invented_oclock.report.repetition import repeats_itself
from invented_oclock.storage.suites import load_suite
from invented_oclock.tasks.reporting import build_report
from tests.report.made_up import (
    CAPPED,
    OTHER,
    SOLVED,
    UNKNOWN,
    Character,
    acted,
    as_json,
    five_models,
    pairs,
    results,
    tokens,
)

LOOP = Reply("It is 10:30 in Chicago. " + "Wait, let me check that again. " * 90, "length")


def right(count, length=300):
    return [(tokens(SOLVED, length), tokens(UNKNOWN, length))] * count


def wrong(count, length=300):
    return [(tokens(OTHER, length), tokens(OTHER, length))] * count


def cut(count, limit, reply=CAPPED):
    return [(tokens(reply, limit), tokens(UNKNOWN, 300))] * count


def advised(*sweep, **condition):
    """Each argument is a budget and its pairs of replies."""
    report = as_json(*(results(pairs(replies), "m", n, **condition) for n, replies in sweep))
    [advice] = report["advice"]
    return advice, " ".join(report["findings"]), report


def test_2_of_540_cut_off_is_no_reason_to_raise():
    advice, said, report = advised((4096, right(100) + wrong(168) + cut(2, 4096)))
    assert (advice["max_tokens"], advice["try"]) == (512, [])
    assert "more would not help: only 2 of 540 replies" in said
    assert not report["conditions"][0]["budget"]["should_raise"]


def test_a_few_short_replies_are_not_said_to_need_the_whole_budget():
    _, said, _ = advised((4096, right(3, length=10)))
    assert "can stay at 4,096 tokens" in said and "needs a budget" not in said


def test_167_of_540_cut_off_gets_budgets_to_try():
    advice, said, report = advised((1024, right(103) + cut(167, 1024)))
    assert (advice["max_tokens"], advice["try"]) == (None, [2048, 4096])
    assert "167 of 540 replies cut short" in said and "Try --max-tokens 2048,4096." in said
    assert report["conditions"][0]["budget"]["should_raise"]


def test_the_next_budgets_are_further_off_when_most_replies_were_cut():
    assert advised((1024, [(CAPPED, CAPPED)] * 30))[0]["try"] == [4096, 16384]
    assert advised((16, [(CAPPED, CAPPED)] * 30))[0]["try"] == [256, 1024]


def test_a_few_that_were_cut_short_keep_the_budget_where_it_is():
    advice, said, _ = advised((4096, right(43) + cut(2, 4096)))
    assert (advice["max_tokens"], advice["try"]) == (4096, [])
    assert "can stay at 4,096 tokens" in said


def test_endless_repetition_is_not_helped_by_more():
    advice, said, report = advised((4096, right(30) + cut(15, 4096, LOOP)))
    assert (advice["max_tokens"], advice["try"], advice["repeating"]) == (512, [], 15)
    assert "repeated itself" in said and "More tokens would not help" in said
    assert not report["conditions"][0]["budget"]["should_raise"]


def test_repetition_does_not_hide_work_that_was_cut_short():
    advice, said, _ = advised((1024, right(20) + cut(15, 1024, LOOP) + cut(10, 1024)))
    assert advice["try"] == [2048, 4096]
    assert "10 of 90 replies cut short at 1,024 tokens, and 15 more repeated endlessly" in said


def test_a_long_count_is_not_repetition():
    days = (date(2027, 1, 1) + timedelta(n) for n in range(200))
    step = "{:%B %d} is neither a weekend nor a bank holiday, so it counts. The total is now {}.\n"
    assert not repeats_itself(Reply("".join(step.format(d, n) for n, d in enumerate(days))))
    assert not repeats_itself(Reply(LOOP.text + "So I start again, and count the days one by one."))
    assert repeats_itself(Reply("", reasoning=LOOP.text))
    assert not repeats_itself(Reply(None))


def test_a_lucky_score_at_the_largest_budget_does_not_make_it_needed():
    def at(limit, misses):
        return limit, right(1, 868) + right(59 - misses, 700) + wrong(misses)

    advice, said, report = advised(at(1024, 6), at(4096, 5), at(16384, 1))
    assert advice["max_tokens"] == report["curves"][0]["smallest_swept"] == 1024
    assert "needs a budget of 1,024 tokens, and more would not help" in said


def test_a_model_that_gains_from_being_allowed_more_is_given_it():
    brief = right(20, 200) + wrong(40, 200)
    assert advised((256, brief), (4096, right(60, 3000)))[0]["max_tokens"] == 4096
    assert advised((256, right(60, 200)), (4096, right(60, 3000)))[0]["max_tokens"] == 256


def test_one_passing_reply_of_6_tokens_is_not_a_budget():
    advice, _, report = advised((4096, [(tokens(SOLVED, 6), tokens(OTHER, 200)), *wrong(44, 200)]))
    assert (advice["max_tokens"], report["conditions"][0]["budget"]["smallest"]) == (256, 4096)
    assert advised((4096, right(1, 6)))[0]["max_tokens"] == 4096
    assert advised((4096, right(45, 6)))[0]["max_tokens"] == 64


def test_without_token_counts_the_budget_that_was_asked_stands():
    assert advised((2048, [(SOLVED, UNKNOWN)] * 45))[0]["max_tokens"] == 2048
    assert advised((None, [(SOLVED, UNKNOWN)] * 45))[0]["max_tokens"] is None


def test_a_derived_budget_gives_the_figure_and_the_asked_one_gives_the_cost():
    replies = [(tokens(SOLVED, 300, cost=0.002), tokens(UNKNOWN, 300, cost=0.002))] * 30
    free = [(replace(a, cost=None), replace(b, cost=None)) for a, b in replies]
    sweep = results(pairs(free), "m", 1024, derived_from=4096), results(pairs(replies), "m", 4096)
    [advice] = as_json(*sweep)["advice"]
    assert (advice["max_tokens"], advice["cost_per_1000"]) == (512, pytest.approx(2))


def test_the_advice_is_the_same_each_time_that_a_model_is_swept():
    items, model = load_suite("core-v1").items, Character(0.85, 0.8, 200, 1, loops=0.1)
    for seed in range(6):
        sweep = [acted(items, "m", model, budget, seed) for budget in (256, 4096, 16384)]
        [[advice]] = build_report(sweep).parts[0].models
        assert (advice.tokens, advice.shown.condition.max_tokens) == (1024, 4096)


@pytest.mark.heavy
def test_the_chart_of_a_sweep_has_every_point():
    budgets = (64, 256, 1024, 4096)
    report = build_report(five_models(load_suite("core-v1").items, budgets))
    [chart] = [each for each in charts(report) if each.name == "budget"]
    marked = [line for line in chart.figure.axes[0].lines if line.get_marker() != "None"]
    drawn = sorted(tuple(point) for line in marked for point in line.get_xydata())
    assert drawn == sorted(
        (s.condition.max_tokens, s.scores["both"].value) for s in report.summaries
    )


@pytest.mark.parametrize(
    ("model", "thinking", "budget"),
    [("xai/grok-4", 3000, 128), ("server/m", 9000, 128), ("server/m", 3000, 4096)],
)
def test_thinking_counts_toward_a_budget_only_where_the_cap_covers_it(model, thinking, budget):
    pair = [tokens(each, thinking + 100, reasoning_tokens=thinking) for each in (SOLVED, UNKNOWN)]
    report = as_json(results(pairs([pair] * 30), model))
    assert report["advice"][0]["max_tokens"] == budget
    assert ("beside its thinking" in " ".join(report["findings"])) == (budget == 128)
    found = report["conditions"][0]["budget"]
    assert (found["smallest"], found["near_cap"]) == (100 if budget == 128 else 3100, 0)


def test_thinking_past_the_cap_does_not_make_a_finished_reply_cut_short():
    rambling = tokens(Reply("Let me see.", "stop"), 9100, reasoning_tokens=9000)
    report = as_json(results(pairs([(rambling, rambling)] * 30), "xai/grok-4"))
    assert report["conditions"][0]["labels"] == {"malformed": 60}
    assert report["advice"][0]["try"] == []
