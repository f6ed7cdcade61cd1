"""The names of system prompts and of runs, as run format 3 and an export hold them."""

from pathlib import Path

from invented_oclock.storage.runs.merging import read_results

FOLDER = Path(__file__).with_name("release_2")


def test_a_run_file_keeps_each_prompts_name():
    conditions = [each.condition for each in read_results([FOLDER / "prompts.db"])]
    names = {each.system_name: each.settings["system"] for each in conditions}
    assert names == {"old.txt": "Be brief.", "new.txt": "Never guess."}


def test_an_export_keeps_two_runs_apart():
    conditions = [each.condition for each in read_results([FOLDER / "kept_apart.jsonl"])]
    names = [(each.from_file, each.system_name) for each in conditions]
    assert names == [("last.db", "old.txt"), ("this.db", "old.txt")]
