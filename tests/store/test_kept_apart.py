"""Two runs of one condition are never merged, and shards and copies always are."""

import json
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

import invented_oclock
from invented_oclock.core.behaviors import RULINGS
from invented_oclock.core.calls import Reply
from invented_oclock.core.results import Attempt, Condition, Plan, count_planned, selection_hash
from invented_oclock.storage.replies import reply_fields
from invented_oclock.storage.runs.merging import read_results
from invented_oclock.storage.runs.writer import open_run
from tests.store.files import ASKED, ITEMS, store

GOOD = {at: Reply(f"ANSWER: {item.key.expected or 'unknown'}") for at, item in ITEMS.items()}
WORSE = GOOD | {3: Reply("ANSWER: 77")}


def part(calls, *positions):
    return {at: calls[at] for at in positions}


def runs(folder, files):
    """Each run's name and number of replies, which every order of the files must agree on."""
    for name, calls in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        store(folder / name, calls)
    first, *others = (
        {each.condition.from_file: len(list(each.attempts())) for each in read_results(order)}
        for order in permutations(folder / name for name in files)
    )
    assert all(each == first for each in others)
    return first


@pytest.fixture
def weeks(tmp_path):
    return store(tmp_path / "last.db", GOOD), store(tmp_path / "this.db", WORSE)


@pytest.mark.parametrize("order", [1, -1])
def test_a_regression_fails_the_threshold_in_either_order(oclock, weeks, order):
    done = oclock("report", *weeks[::order], "--min", "abstain=0.9", "--format", "json")
    found = json.loads(done.stdout)["conditions"]
    scores = {each["from_file"]: each["metrics"]["abstain"]["value"] for each in found}
    assert (done.returncode, scores) == (1, {"last.db": 1, "this.db": 0.5})
    assert len({each["id"] for each in found}) == 2
    assert "(this.db) misses" in done.stderr and "last.db" not in done.stderr


def test_export_show_and_load_run_keep_both_and_name_them(oclock, weeks, tmp_path):
    oclock("export", *weeks, "-o", "both.jsonl")
    for paths in (weeks, [tmp_path / "both.jsonl"], [tmp_path / "both.jsonl", *weeks]):
        replies = invented_oclock.load_run(*paths).to_pandas()
        assert replies.from_file.value_counts().to_dict() == {"last.db": 4, "this.db": 4}
    shown = oclock("show", *weeks, "1-silent").stdout
    assert shown.index("from last.db") < shown.index("from this.db") < shown.index("ANSWER: 77")


def test_shards_a_resumed_copy_and_a_plain_copy_are_one_run(tmp_path):
    files = {"1.db": part(GOOD, 0, 1), "2.db": part(GOOD, 2, 3), "resumed.db": GOOD}
    assert runs(tmp_path, files) == {None: 4}


def test_a_copy_joins_its_own_run_beside_another(tmp_path):
    files = {"last.db": GOOD, "this.db": WORSE, "this-early.db": part(WORSE, 2, 3)}
    assert runs(tmp_path, files) == {"last.db": 4, "this.db +1": 4}


def test_the_shards_of_two_runs_combine_by_folder_and_are_never_guessed_at(tmp_path):
    other = {at: Reply("ANSWER: 5") for at in ITEMS}
    shards = [part(calls, *half) for calls in (GOOD, other) for half in ((0, 1), (2, 3))]
    in_folders = dict(zip(("a/1.db", "a/2.db", "b/1.db", "b/2.db"), shards, strict=True))
    assert runs(tmp_path, in_folders) == {"a/1.db +1": 4, "b/1.db +1": 4}
    together = dict(zip(("a1.db", "a2.db", "b1.db", "b2.db"), shards, strict=True))
    assert runs(tmp_path, together) == dict.fromkeys(together, 2)


def test_a_reply_that_was_cut_off_differs_from_the_same_words_in_full(tmp_path):
    cut = GOOD | {0: Reply(GOOD[0].text, "length")}
    assert runs(tmp_path, {"a.db": GOOD, "b.db": cut}) == {"a.db": 4, "b.db": 4}


def test_an_export_as_csv_is_a_copy_of_its_run(oclock, tmp_path):
    odd = {0: Reply("=1\r\n\ud83d\0 "), 1: Reply("", "stop"), 2: Reply(None, "stop")}
    oclock("export", run := store(tmp_path / "run.db", odd), "--to", "csv", "-o", "run.csv")
    (results,) = read_results([tmp_path / "run.csv", run])
    assert results.condition.id == ASKED.id
    assert [each.reply for each in results.attempts()] == list(odd.values())


def test_last_weeks_replies_never_stand_in_for_a_run_that_got_none(tmp_path):
    files = {"last.db": GOOD, "this.db": dict.fromkeys(ITEMS, "HTTP 500")}
    assert runs(tmp_path, files) == {"last.db": 4, "this.db": 4}


def test_which_judge_comes_first_does_not_depend_on_the_order_of_the_files(tmp_path):
    paths = [store(tmp_path / f"{name}.db", GOOD) for name in "ab"]
    for path in paths:
        with open_run(path) as (writer, _):
            writer.select([Condition("rulings", RULINGS, f"judge-{path.stem}", 64)], ITEMS, 1)
    for order in permutations(paths):
        (results,) = read_results(order)
        assert [each.condition.model for each in results.rulings] == ["judge-a", "judge-b"]


def test_two_runs_stay_apart_in_a_table_with_other_headings(oclock, weeks, tmp_path):
    header, rows = oclock("export", *weeks, "--to", "csv").stdout.split("\n", 1)
    (table := tmp_path / "both.csv").write_text(f"{header.replace('_', ' ').title()}\n{rows}")
    assert [each.condition.from_file for each in read_results([table])] == ["last.db", "this.db"]


def timed(calls, seconds):
    return {at: replace(reply, seconds=seconds + at) for at, reply in calls.items()}


DOWN = dict.fromkeys(ITEMS, "HTTP 500")
LAST, THIS = timed(GOOD, 0.25), timed(GOOD, 0.5)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"a.db": LAST, "b.db": DOWN | part(THIS, 0)}, {"a.db": 4, "b.db": 4}),
        ({"a.db": LAST, "b.db": part(THIS, 0)}, {"a.db": 4, "b.db": 1}),
        (
            {"a.db": DOWN | part(LAST, 0, 1), "b.db": DOWN | part(THIS, 2, 3)},
            {"a.db": 4, "b.db": 4},
        ),
        (
            {"a/all.db": LAST, "b/1.db": part(THIS, 0), "b/2.db": part(THIS, 2)},
            {"a/all.db": 4, "b/1.db +1": 2},
        ),
        ({"early.db": DOWN | part(THIS, 0), "resumed.db": THIS}, {None: 4}),
        ({"1.db": part(THIS, 0, 1), "2.db": part(THIS, 2, 3), "all.db": THIS}, {None: 4}),
    ],
)
def test_timings_tell_a_copy_from_a_run_that_said_the_same(tmp_path, capsys, files, expected):
    assert runs(tmp_path, files) == expected
    assert not capsys.readouterr().err


def test_files_without_timings_never_combine_in_silence(tmp_path, capsys):
    assert runs(tmp_path, {"a.db": GOOD, "b.db": DOWN | part(GOOD, 0)}) == {None: 4}
    assert capsys.readouterr().err.count("b.db are read as one run") == 1


def test_a_condition_that_was_never_asked_is_incomplete_in_an_export(oclock, tmp_path):
    with open_run(run := store(tmp_path / "cut.db", GOOD)) as (writer, _):
        writer.select([replace(ASKED, model="never-asked")], ITEMS, 1)
    oclock("export", run, "-o", "cut.jsonl")
    last = json.loads((tmp_path / "cut.jsonl").read_text().splitlines()[-1])
    assert (last["model"], last["error"], last["planned"]) == ("never-asked", "not attempted", 4)
    assert oclock("report", "cut.jsonl", "--min", "abstain=0.9").returncode == 3


@pytest.mark.parametrize(
    ("exports", "planned"),
    [
        ([((0, 1), 2), ((2,), 2)], 4),  # A whole selection, and half of another.
        ([((0, 1, 2), 3), ((3,), 2)], 5),
        ([((0, 1), 2), ((0, 1), 3), ((2,), 1)], 4),  # The selection grew, and was not asked.
        ([((0, 1), 4), ((2, 3), 4)], 4),  # Shards.
        ([((0,), 2), ((1,), 2), ((2,), 2), ((3,), 2)], 4),
        ([((0,), 2), ((0, 1), 4), ((2, 3), 4)], 4),  # An earlier state.
    ],
)
def test_another_selection_never_completes_an_export(tmp_path, exports, planned):
    paths = [tmp_path / f"{number}.jsonl" for number in range(len(exports))]
    for path, (positions, size) in zip(paths, exports, strict=True):
        rows = (reply_fields(ASKED, Attempt(ITEMS[at], 1, THIS[at]), size) for at in positions)
        path.write_text("\n".join(map(json.dumps, rows)))
    assert {each.planned for order in permutations(paths) for each in read_results(order)} == {
        planned
    }


def test_no_mix_of_exports_is_whole_unless_every_selection_is():
    random, outcomes = Random(1), set()
    for _ in range(300):
        plans, selected, held = [], set(), set()
        for _ in range(random.randint(1, 2)):
            whole = {(f"item-{n}", 1) for n in random.sample(range(5), random.choice([2, 4]))}
            mark = selection_hash([Plan(len(whole), whole)])
            selected |= whole
            for _ in range(random.randint(1, 3)):
                places = set(random.sample(sorted(whole), random.randint(1, len(whole))))
                plans.append(Plan(len(whole), places, mark))
                held |= places
        is_whole = count_planned(plans) == len(held)
        outcomes.add(is_whole)
        assert not is_whole or held == selected
        if len({each.selection_hash for each in plans}) == 1:
            assert count_planned(plans) == len(selected)
    assert outcomes == {True, False}
