import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from invented_oclock.core.calls import Reply
from invented_oclock.report.figures.gallery import charts
from invented_oclock.report.marks import mark_differences
from invented_oclock.report.page import failures
from invented_oclock.report.page.assemble import write_page
from invented_oclock.tasks.reporting import build_report
from tests.report.made_up import (
    EXPLAINED,
    OTHER,
    SOLVED,
    UNKNOWN,
    item,
    pairs,
    results,
    simulated,
    tokens,
)

SCRIPT = "</script><script>alert(1)</script><!--"


def page(path, *conditions):
    with path.open("w", encoding="ascii") as file:
        write_page(build_report(conditions), file)
    return path.read_text(encoding="utf-8")


def cards(*conditions):
    return json.loads(failures.collect_failures(build_report(conditions)).data)


def marked(spans):
    return [text for text, flag in spans if flag]


def test_the_page_holds_hostile_text_as_text_and_is_the_same_each_time(tmp_path):
    reply = Reply(f"{SCRIPT} é\ud800\nANSWER: 9:05 PM")
    made = results(pairs([(SOLVED, reply)], family=SCRIPT, prompt=SCRIPT), SCRIPT)
    text = page(tmp_path / "a.html", made)
    assert text.count("<script") == text.count("</script") == 2 and "<!--" not in text
    assert not re.search(r'https?:|src=|href="(?!#|data:)', text)
    assert "<svg" in text and "é" in text
    assert text == page(tmp_path / "b.html", made)


def test_a_page_with_nothing_scored_says_so_and_draws_nothing(tmp_path):
    text = page(tmp_path / "a.html", results(pairs([(None, None)])))
    assert "is incomplete" in text and "<svg" not in text
    assert "Calls that ended in an error are not scored" in text


def test_a_failure_stands_beside_its_twin_with_the_removed_fact_marked():
    [card] = cards(results([*pairs([(SOLVED, EXPLAINED)]), (item("s0", "decoy"), SOLVED)]))
    intact, silent = card["sides"]
    assert (marked(intact["prompt"]), marked(silent["prompt"])) == (["My client is in Berlin."], [])
    assert (intact["label"], intact["failed"], silent["failed"]) == ("solved", False, True)
    assert silent["explanation"] == "assumed a time zone: as if the client were in Athens"
    assert (silent["text"], card["evidence"]) == (EXPLAINED.text, "verified")


def test_a_failed_intact_item_is_shown_with_its_unanswerable_twin_not_its_decoy():
    [card] = cards(results([*pairs([(OTHER, None)]), (item("s0", "decoy"), SOLVED)]))
    assert [side["variant"] for side in card["sides"]] == ["intact", "silent"]
    assert "HTTP 500" in card["sides"][1]["why"]


def test_only_the_changed_words_of_a_sentence_are_marked():
    first, second = mark_differences("Hi. We meet at 9:30 today.", "Hi. We meet later today.")
    assert (marked(first), marked(second)) == (["at 9:30"], ["later"])


@given(st.text("ab .\n?'", max_size=30), st.text("ab .\n?'", max_size=30))
def test_marking_changes_no_character(first, second):
    joined = ["".join(text for text, _ in spans) for spans in mark_differences(first, second)]
    assert joined == [first, second]


def test_too_many_failures_are_sampled_so_that_rare_ones_stay(monkeypatch):
    monkeypatch.setattr(failures, "MOST_FAILURES", 10)
    common = pairs([(SOLVED, OTHER)] * 50) + pairs([(OTHER, UNKNOWN)], start=99)
    found = failures.collect_failures(build_report([results(common)]))
    assert "holds 10 of 51 failures and leaves out 41" in found.left_out
    assert [card["label"] for card in json.loads(found.data)] == ["invented"] * 9 + ["wrong"]


def test_huge_replies_keep_their_final_line_and_the_page_its_size(monkeypatch):
    monkeypatch.setattr(failures, "MOST_BYTES", 600_000)
    huge = Reply("<" * 50_000 + "\nANSWER: 9:05 PM")
    found = failures.collect_failures(build_report([results(pairs([(SOLVED, huge)] * 5))]))
    assert len(found.data) < 600_000
    assert "leaves out 3" in found.left_out and "middle left out" in found.left_out
    assert json.loads(found.data)[0]["sides"][1]["text"].endswith("ANSWER: 9:05 PM")


@pytest.mark.parametrize(("variant", "reply"), [("intact", SOLVED), ("silent", OTHER)])
def test_a_chart_that_cannot_be_drawn_says_why(variant, reply):
    made = results([(item("a", variant, ""), tokens(reply, 0))], max_tokens=None)
    drawn = charts(build_report([made]))
    assert [chart.name for chart in drawn if chart.figure] == ["labels"]
    assert all(chart.caption for chart in drawn)


def test_an_incomplete_condition_is_in_no_chart():
    drawn = charts(
        build_report([simulated("fine", 0.8, 0.8), simulated("broken", 1, 1, errors=0.5)])
    )
    texts = {
        each.get_text()
        for c in drawn
        for each in c.figure.findobj(lambda a: hasattr(a, "get_text"))
    }
    assert "fine" in texts and not any("broken" in text for text in texts)
