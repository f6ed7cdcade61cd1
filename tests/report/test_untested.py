"""A gate names all that it did not test, and never says "every" of it."""

import csv
import io
import json
from dataclasses import replace

import pytest

from invented_oclock import Run, compare, load_run
from invented_oclock.core.calls import Reply
from invented_oclock.report.compare.formats import junit_cases
from invented_oclock.report.formats.csv import write_csv
from invented_oclock.report.formats.json import write_json
from invented_oclock.report.formats.markdown import write_markdown
from invented_oclock.report.report import outline
from invented_oclock.report.thresholds import Threshold
from invented_oclock.storage.scored import scored_replies
from invented_oclock.tasks.reporting import build_report
from tests.report.made_up import CAPPED, OTHER, SOLVED, UNKNOWN, pairs, results, write_replies

GOOD, BAD = pairs([(SOLVED, UNKNOWN)] * 4), pairs([(SOLVED, OTHER)] * 4)
CUT = pairs([(CAPPED, CAPPED)] * 4)
GUESS = Reply("It will be 4:30 PM.", "stop")
FREE = results(pairs([(GUESS, GUESS)] * 4), "chatty", settings={"reply": "free"})


def formats(conditions, *bar):
    report = build_report(conditions, ())
    report.thresholds = [Threshold(*bar)]
    text, fields, table = (io.StringIO() for _ in range(3))
    write_markdown(outline(report), text)
    write_json(report, fields)
    write_csv(report, table)
    rows = csv.DictReader(table.getvalue().splitlines())
    return text.getvalue(), json.loads(fields.getvalue())["thresholds"][0], list(rows)


def test_a_report_names_the_condition_that_lacks_the_metric():
    free = replace(FREE, condition=replace(FREE.condition, model="m"))
    text, bar, rows = formats([results(GOOD), free], "--min", "both", 0.9)
    (untested,) = bar["untested"]
    assert bar["met"] and untested["id"] == free.condition.id
    assert "is not tested by --min both=0.9" in text and "Every condition" not in text
    assert [row["untested"] for row in rows] == ["", "both"]
    assert "Every condition meets" in formats([results(GOOD)], "--min", "both", 0.9)[0]


@pytest.mark.parametrize(
    ("bar", "said"),
    [(("--max", "invented", 0), 1), (("--max", "capped", 1), 0), (("--min", "abstain", 0), 0)],
)
def test_a_bar_on_a_fault_counts_the_replies_that_could_not_show_it(bar, said):
    text, fields, _ = formats([results(pairs([(CAPPED, CAPPED), (SOLVED, UNKNOWN)] * 2))], *bar)
    assert (fields["met"], len(fields["cut_off"])) == (True, said)
    assert text.count("2 of the 4 replies were cut off and could not show it") == said


def test_a_model_that_the_budget_leaves_out_is_named(oclock, tmp_path, capsys):
    conditions = results(GOOD, "a", 64), results(BAD, "a", 512), results(BAD, "b", 512)
    path = write_replies(tmp_path / "r.jsonl", *conditions)
    said = "--max-tokens leaves out b: it was asked at 512 tokens."
    done = oclock("report", path, "--max-tokens", 64, "--min", "both=0.9")
    assert (done.returncode, done.stderr.count(said)) == (3, 1)
    assert said in done.stdout and "Every condition" not in done.stdout
    done = oclock("report", path, "--max-tokens", 64, "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["left_out"]) == (0, [said])
    assert said in oclock("show", path, "--max-tokens", 64).stderr
    run = load_run(path, max_tokens=64)
    assert said in str(run) and run.report(by=["variant"])["left_out"] == [said]
    assert said in capsys.readouterr().err
    assert compare(path, path, max_tokens=64).passed
    found = compare(path, path, max_tokens=64, max_drop={"both": 0})
    assert found.status == "incomplete" and found.report()["caveats"] == [said]
    assert said in str(found) and "Every pair" not in str(found)
    assert "leaves out" not in str(compare(path, path, max_tokens=64, models=["a"]))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([FREE], [FREE]),
        ([results(GOOD, "gone")], []),
        ([], [results(BAD, settings={"system": "Guess."})]),
    ],
)
def test_what_went_ungated_makes_a_comparison_inconclusive(before, after):
    runs = Run([results(GOOD), *before]), Run([results(GOOD), *after])
    found = compare(*runs, max_drop={"both": 0.05})
    assert (found.status, len(found.report()["ungated"])) == ("incomplete", 1)
    assert "Gate inconclusive" in str(found) and "Every pair" not in str(found)
    assert [case.result for case in junit_cases(found._found)[1]].count("error") == 1
    assert compare(*runs).passed


def test_the_command_exits_3_and_says_how_to_narrow(oclock, tmp_path):
    old = write_replies(tmp_path / "a.jsonl", results(GOOD), results(GOOD, "gone"))
    new = write_replies(tmp_path / "b.jsonl", results(GOOD))
    done = oclock("compare", old, new, "--max-drop", "both=0")
    assert done.returncode == 3
    assert "No limit tested gone" in done.stderr and "with -m or --max-tokens" in done.stderr
    assert compare(old, new, max_drop={"both": 0}, models=["m"]).passed


def test_a_pair_that_only_some_limits_test_is_named_and_passes():
    run = Run([results(GOOD), FREE])
    found = compare(run, run, max_drop={"both": 0, "abstain": 0})
    (caveat,) = found.report()["caveats"]
    assert found.passed and "is not tested by --max-drop both=0" in caveat
    assert "Every pair" not in str(found)


def test_a_comparison_says_that_replies_were_cut_off():
    cut = Run([results(CUT)])
    assert "- Cut off in every reply, before and after: m." in str(compare(cut, cut))
    found = compare(Run([results(GOOD)]), cut, max_drop={"invented": 0})
    assert "4 of the 4 replies were cut off" in found.report()["caveats"][0]
    assert "Cut off in every reply" not in str(found)


def on_suite(run, name):
    return replace(run, condition=replace(run.condition, suite=name, suite_hash=name))


MOSTLY_CUT = pairs([(SOLVED, CAPPED)] * 3 + [(SOLVED, UNKNOWN)])
HALF_CUT = pairs([(SOLVED, CAPPED), (SOLVED, UNKNOWN)] * 2)
SWEEP = [results(CUT, "a", 16), results(GOOD, "a", 512)]
UNEVEN = [*SWEEP, results(GOOD, "b", 512)]


@pytest.mark.parametrize(
    ("conditions", "flags", "code"),
    [
        ([results(GOOD), FREE], "--min both=0.9", 3),
        ([results(GOOD), FREE], "--min both=0.9 -m m", 0),
        ([results(GOOD), FREE], "--min both=0.9 --min behavior_score=0", 0),
        ([results(BAD), FREE], "--min both=0.9", 1),
        ([results(GOOD), on_suite(FREE, "other")], "--min both=0.9", 0),
        ([results(GOOD), on_suite(FREE, "other")], "--min both=0.9 -m m -m chatty", 3),
        ([results(CUT)], "--max invented=0.05", 3),
        ([results(CUT)], "--max invented=0.05 --min solve=0.5", 1),
        ([results(MOSTLY_CUT)], "--max invented=0.05", 3),
        ([results(MOSTLY_CUT)], "--max invented=0.75", 0),
        ([results(MOSTLY_CUT)], "--max invented=0.05 --max capped=0.5", 0),
        ([results(HALF_CUT)], "--max invented=0", 0),
        (SWEEP, "--max invented=0.05", 0),
        (SWEEP, "--max invented=0.05 --max-tokens 16", 3),
        ([results(CUT, "b", 16), *SWEEP], "--max invented=0.05", 3),
        (UNEVEN, "--min solve=0 --max-tokens 16", 3),
        (UNEVEN, "--min solve=0 --max-tokens 16 -m a", 0),
        (UNEVEN, "--min solve=0 --max-tokens 16 --max-tokens 512", 0),
        (UNEVEN, "--min solve=0 --max-tokens 16 --max-tokens 512 -m a -m b", 3),
    ],
)
def test_a_gate_passes_only_what_it_tested(oclock, tmp_path, conditions, flags, code):
    (tmp_path / "r.jsonl").write_text("\n".join(map(json.dumps, scored_replies(conditions))))
    done = oclock("report", "r.jsonl", *flags.split())
    assert (done.returncode, "Thresholds undecided" in done.stdout) == (code, code == 3)
    fields = json.loads(oclock("report", "r.jsonl", *flags.split(), "--format", "json").stdout)
    assert all(each["met"] for each in fields["thresholds"]) == (code == 0)
    assert all(line in done.stderr for line in fields["ungated"])


@pytest.mark.parametrize(
    ("before", "after", "limits", "status"),
    [
        ([results(GOOD)], [results(MOSTLY_CUT)], ["invented"], "incomplete"),
        ([results(GOOD)], [results(HALF_CUT)], ["invented"], "passed"),
        ([results(GOOD)], [results(CUT)], ["invented", "abstain"], "failed"),
        ([results(CUT)], [results(CUT)], ["both"], "incomplete"),
        ([results(CUT)], [results(GOOD)], ["both", "invented"], "passed"),
        ([results(MOSTLY_CUT)], [results(MOSTLY_CUT)], ["abstain"], "passed"),
        (SWEEP, SWEEP, ["both", "invented"], "passed"),
    ],
)
def test_a_limit_needs_replies_that_ended(before, after, limits, status):
    found = compare(Run(before), Run(after), max_drop=dict.fromkeys(limits, 0))
    assert (found.status, "larger budget" in str(found)) == (status, status == "incomplete")
