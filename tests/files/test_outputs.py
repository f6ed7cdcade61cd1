"""No output harms a run file, a link, a pipe or the file that it fails to replace."""

import errno
import json
import os
import stat
from pathlib import Path

import pytest

from invented_oclock.core.calls import Reply
from invented_oclock.core.errors import BadInput, Incomplete
from invented_oclock.files.output import replacing
from tests.store.files import store

CHECK = "check -m baseline/oracle --limit 1"
REPLY = {"id": "a", "answerable": False, "answer_type": "time", "response": "ANSWER: unknown"}
REPLY |= {"scenario": "a", "family": "f", "variant": "silent"}
LONG = "n" * 300
heavy = pytest.mark.heavy


def names(folder):
    return sorted(each.name for each in folder.iterdir())


@pytest.fixture
def paid(tmp_path):
    (tmp_path / "replies.jsonl").write_text(json.dumps(REPLY))
    (tmp_path / "set.csv").write_text("question,answer\nWhat is 2 plus 5?,7\n")
    return store(tmp_path / "paid.db", {0: Reply("paid for")})


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("report replies.jsonl -o out", "out"),
        ("compare replies.jsonl replies.jsonl -o out", "out"),
        ("export replies.jsonl -o out", "out"),
        ("generate --scenarios 1 -o out", "out"),
        ("import set.csv -o out", "out"),
        (f"{CHECK} --save out.json", "out.json"),
        (f"{CHECK} --save-baseline out", "out"),
        ("check --requests out", "out"),
        pytest.param("report replies.jsonl --figures .", "labels.svg", marks=heavy),
    ],
)
def test_no_command_replaces_a_run_file(oclock, tmp_path, paid, line, name):
    before = paid.read_bytes()
    (tmp_path / name).symlink_to(paid)
    done = oclock(*line.split())
    assert done.returncode == 2 and f"{name}: this is a run file" in done.stderr
    assert (tmp_path / name).read_bytes() == before
    assert not (tmp_path / "oclock.db").exists()


TURNS = '{"id": "a"}\n{"id": "b", "reply": "When?"}\n'


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("report replies.jsonl -o", "answerable,answer_type,Response\nno,time,Unknown\n"),
        ("compare replies.jsonl replies.jsonl -o", json.dumps(REPLY) + '\n{"torn'),
        (f"{CHECK} --save", json.dumps([REPLY])),
        ("check --requests", TURNS),
    ],
)
def test_no_report_replaces_replies_or_recorded_turns(oclock, tmp_path, paid, line, text):
    (tmp_path / "out.jsonl").write_text(text)
    done = oclock(*line.split(), "out.jsonl")
    assert done.returncode == 2 and "out.jsonl: this holds replies" in done.stderr
    assert (tmp_path / "out.jsonl").read_text() == text


@pytest.mark.parametrize("line", ["export replies.jsonl -o", "import set.csv -o"])
def test_a_command_that_replaces_replies_says_so(oclock, tmp_path, paid, line):
    (tmp_path / "out").write_text(TURNS)
    done = oclock(*line.split(), "out")
    assert done.returncode == 0 and "out held replies, and has been replaced" in done.stderr


def test_a_checks_own_outputs_are_replaced(oclock):
    for flag in ("--requests", "--requests", "--save", "--requests"):
        assert oclock(*CHECK.split(), flag, "out.jsonl").returncode == 0


def test_the_log_of_a_run_file_is_not_replaced(paid):
    with (
        pytest.raises(BadInput, match="a part of the run file paid"),
        replacing(Path(f"{paid}-wal")),
    ):
        pass


def test_a_run_that_begins_while_the_output_is_written_is_not_replaced(tmp_path):
    with pytest.raises(BadInput, match="run file"), replacing(tmp_path / "out"):
        store(tmp_path / "out", {0: Reply("paid for")})
    assert names(tmp_path) == ["out"]


def test_a_file_named_like_the_lock_outlives_a_run(tmp_path):
    (tmp_path / "uv.lock").write_text("pins")
    store(tmp_path / "uv", {0: Reply("text")})
    assert (tmp_path / "uv.lock").read_text() == "pins"


@pytest.mark.parametrize("text", [json.dumps(REPLY), '{"oclock_suite": 1}', "[1]", "\xff\0"])
def test_a_baseline_replaces_no_other_file(oclock, tmp_path, text):
    (tmp_path / "mine").write_text(text, "latin-1")
    done = oclock(*CHECK.split(), "--save-baseline", "mine")
    assert done.returncode == 2 and "mine: this is not a baseline" in done.stderr
    assert (tmp_path / "mine").read_text("latin-1") == text
    assert names(tmp_path) == ["mine"]


@pytest.mark.parametrize("text", ["", '{"oclock_baseline": 1, "requests": [\n<<<<<<< HEAD\n'])
def test_a_baseline_replaces_an_empty_file_or_a_damaged_baseline(oclock, tmp_path, text):
    (tmp_path / "mine").write_text(text)
    assert oclock(*CHECK.split(), "--save-baseline", "mine").returncode == 0
    assert len(json.loads((tmp_path / "mine").read_text())["requests"]) == 2


@pytest.mark.parametrize("exists", [True, False])
def test_a_link_is_followed(tmp_path, exists):
    link, target = tmp_path / "latest", tmp_path / "reports" / "today"
    link.symlink_to("reports/today")
    if exists:
        target.parent.mkdir()
        target.write_text("old")
    with replacing(link) as file:
        file.write("new")
    assert link.is_symlink() and target.read_text() == "new"


def test_a_replaced_file_keeps_its_permissions_and_may_have_the_longest_name(tmp_path):
    (path := tmp_path / ("n" * 255)).touch(0o600)
    with replacing(path) as file:
        file.write("new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o600)


@pytest.mark.parametrize(
    "line", ["report replies.jsonl -o", "import set.csv -o", f"{CHECK} --save-baseline"]
)
def test_a_pipe_is_written_to(oclock, tmp_path, paid, line):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        assert oclock(*line.split(), "pipe").returncode == 0
        sent = reader.read()
    assert oclock(*line.split(), "file").returncode == 0
    assert pipe.is_fifo() and sent == (tmp_path / "file").read_bytes()


@pytest.mark.skipif(not Path("/dev/full").is_char_device(), reason="no /dev/full")
def test_a_device_is_written_to_and_may_be_full(oclock, paid, monkeypatch):
    monkeypatch.delattr("invented_oclock.files.output._renamed")  # So that no fault can replace it.
    done = oclock("export", "replies.jsonl", "-o", "/dev/full")
    assert done.returncode == 3
    assert done.stderr.startswith("oclock: /dev/full: cannot write it (No space left on device).")


@pytest.mark.skipif(not Path("/dev/null").is_char_device(), reason="no /dev/null")
def test_a_report_can_be_thrown_away(oclock, paid, monkeypatch):
    monkeypatch.delattr("invented_oclock.files.output._renamed")  # So that no fault can replace it.
    assert oclock("report", "replies.jsonl", "-o", "/dev/null").returncode == 0


def test_a_report_is_written_through_a_link(oclock, tmp_path, paid):
    (tmp_path / "latest.json").symlink_to("today.json")
    assert oclock("report", "replies.jsonl", "-o", "latest.json").returncode == 0
    assert (tmp_path / "latest.json").is_symlink()
    assert json.loads((tmp_path / "today.json").read_text())["conditions"]


def test_a_full_disk_leaves_the_old_file_whole(tmp_path):
    (path := tmp_path / "out").write_text("old")
    with pytest.raises(Incomplete, match="out: cannot write it"), replacing(path) as file:
        file.write("new")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert names(tmp_path) == ["out"] and path.read_text() == "old"


@pytest.mark.parametrize(("model", "code"), [("oracle", 3), ("always-answer", 1)])
def test_one_file_on_a_full_disk_costs_a_check_no_other(oclock, tmp_path, monkeypatch, model, code):
    def replace(draft, target):
        if target.name == "a.xml":
            raise OSError(errno.ENOSPC, "No space left on device")
        draft.rename(target)

    monkeypatch.setattr(Path, "replace", replace)
    line = CHECK.replace("oracle", model) + " --save a.xml --save b.json --save-baseline c"
    done = oclock(*line.split())
    assert done.returncode == code and done.stderr.count("a.xml: cannot write it") == 1
    assert done.stdout and names(tmp_path) == ["b.json", "c", "oclock.db"]


@pytest.mark.parametrize("name", [LONG, "loop"], ids=["long", "loop"])
@pytest.mark.parametrize(
    "line",
    [
        "report replies.jsonl -o {}",
        "show {}",
        "import set.csv -o {}",
        "run -m baseline/oracle --limit 1 -o {}",
        CHECK + " --save {}.md",
        CHECK + " --save-baseline {}",
    ],
)
def test_a_name_that_no_file_can_have_is_one_message(oclock, tmp_path, paid, line, name):
    for each in ("loop", "loop.md"):
        (tmp_path / each).symlink_to(each)
    done = oclock(*line.format(name).split())
    assert done.returncode == 2
    assert done.stderr.startswith(f"oclock: {name}") and done.stderr.count("\n") == 1


@pytest.mark.parametrize("field", [{"cost": 1e308}, {"completion_tokens": 10**300}])
def test_a_number_that_no_sum_could_hold_is_refused(oclock, tmp_path, field):
    (tmp_path / "replies.jsonl").write_text(json.dumps(REPLY | field))
    done = oclock("report", "replies.jsonl")
    assert done.returncode == 2 and "line 1" in done.stderr and "too large" in done.stderr


def test_such_a_cost_from_a_provider_is_unknown(oclock, tmp_path):
    store(tmp_path / "oclock.db", dict.fromkeys(range(4), Reply("ANSWER: 1", cost=1e308)))
    assert oclock("report").returncode == 0
    assert {json.loads(x)["cost"] for x in oclock("export", "oclock.db").stdout.splitlines()} == {
        None
    }


@heavy
def test_a_lone_surrogate_in_a_name_can_be_drawn(oclock, tmp_path):
    rows = (REPLY | {"family": "f\ud800", "model": f"{each}\ud800"} for each in "ab")
    (tmp_path / "replies.jsonl").write_text("\n".join(map(json.dumps, rows)))
    done = oclock("report", "replies.jsonl", "--by", "family", "-o", "page.html")
    assert done.returncode == 0, done.stderr
    assert "f\\ud800" in (tmp_path / "page.html").read_text()
