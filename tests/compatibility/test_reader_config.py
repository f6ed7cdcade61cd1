from pathlib import Path

from invented_oclock.check.config.reading import read_config


def test_a_config_that_names_a_reader_still_opens():
    reader = read_config(Path(__file__).with_name("release_2") / "reader.toml", {}).reader
    assert (reader.name, reader.api_base) == ("server/reader", "http://localhost:8000/v1")
