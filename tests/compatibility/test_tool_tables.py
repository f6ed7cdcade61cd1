"""What release 2 added for describing tools."""

from pathlib import Path

from invented_oclock import check_assistant
from invented_oclock.check.config.reading import read_config

CONFIG = Path(__file__).with_name("release_2") / "tool_tables.toml"


def test_a_config_with_a_table_for_each_tool_keeps_its_condition():
    config = read_config(CONFIG, {})
    assert config.task.episode(config.options, [], "").settings == {"check": "fe106fc37b794459"}


def test_the_oracle_still_passes_it(tmp_path):
    assert check_assistant(CONFIG, limit=1, run_file=tmp_path / "oclock.db").passed
