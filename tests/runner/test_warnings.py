"""What a run does as asked, but was probably not meant."""

import shutil
import sys
from pathlib import Path

import pytest

import invented_oclock
from invented_oclock.storage.runs.merging import read_results

BOT = "from bot_words import say\n\ndef ask(messages):\n    return say()\n"
WORDS = "def say():\n    return 'ANSWER: unknown'\n"
EDITED = "has changed since stored replies were made"


@pytest.mark.parametrize(
    ("typed", "warned"),
    [
        *((each, True) for each in ("16,384", "32,128", "1,500", "4096,8,192", "1,500,2,500")),
        *((each, False) for each in ("256,512", "64,128,256", "16, 384", "256,1024")),
    ],
)
def test_a_thousands_separator_in_a_budget_is_warned_of(oclock, typed, warned):
    done = oclock("run", "-m", "baseline/oracle", "--limit", 1, "--dry-run", "--max-tokens", typed)
    assert (f'--max-tokens "{typed}"' in done.stderr) is warned
    for budget in typed.split(","):
        assert f"at {int(budget):,} tokens" in done.stdout


def test_a_filter_is_warned_of_too(oclock):
    oclock("run", "-m", "baseline/oracle", "--limit", 1, "--max-tokens", 16384)
    assert "For one budget, write 16384" in oclock("report", "--max-tokens", "16,384").stderr


@pytest.fixture
def run_bot(oclock, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "bot.py").write_text(BOT)
    (tmp_path / "bot_words.py").write_text(WORDS)
    yield lambda limit=1: oclock("run", "-m", "python/bot.py:ask", "--limit", limit).stderr
    sys.modules.pop("bot_words", None)


@pytest.mark.parametrize("file", ["bot.py", "bot_words.py"])
def test_an_edited_function_resumes_with_a_warning_each_time(run_bot, tmp_path, file):
    assert EDITED not in run_bot() + run_bot()
    (tmp_path / file).write_text((tmp_path / file).read_text() + "EDIT = 1\n")
    said = run_bot(2)
    assert EDITED in said and "2 replies stored already, 2 to go" in said
    assert EDITED in run_bot(2)
    assert len(read_results([tmp_path / "oclock.db"])) == 1


def test_an_edit_that_is_undone_before_any_call_is_forgotten(run_bot, tmp_path):
    run_bot()
    (tmp_path / "bot.py").write_text(BOT + "EDIT = 1\n")
    assert EDITED in run_bot()
    (tmp_path / "bot.py").write_text(BOT)
    assert EDITED not in run_bot()


def test_a_stored_digest_is_still_understood(run_bot, tmp_path):
    stored = Path(__file__).parents[1] / "compatibility" / "release_2" / "function.db"
    shutil.copy(stored, tmp_path / "oclock.db")
    assert EDITED not in run_bot()
    (tmp_path / "bot.py").write_text(BOT + "EDIT = 1\n")
    assert EDITED in run_bot()


def test_a_named_function_of_the_api_is_warned_of(tmp_path, capsys):
    for reply in ("unknown", "unknown", "5 PM"):
        (cell := tmp_path / "cell").write_text(f"def ask(messages): return 'ANSWER: {reply}'")
        exec(compile(cell.read_text(), str(cell), "exec"), names := {"__name__": "notebook"})
        invented_oclock.run(names["ask"], name="v1", limit=1, run_file=tmp_path / "run.db")
        assert (EDITED in capsys.readouterr().err) is (reply == "5 PM")
