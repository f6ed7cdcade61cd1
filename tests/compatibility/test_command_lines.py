"""Odd command lines that worked in the first release."""

import pytest


@pytest.mark.parametrize("source", ["core-v1", "oclock.db"])
@pytest.mark.parametrize("held", ["", "An earlier output\n"])
def test_an_item_is_shown_though_a_file_has_its_name(oclock, tmp_path, source, held):
    oclock("run", "-m", "baseline/oracle", "--limit", 1)
    (tmp_path / "leave_by-001").write_text(held)
    done = oclock("show", source, "leave_by-001")
    assert done.returncode == 0 and "leave_by-001-intact" in done.stdout


def test_a_further_source_needs_no_ending(oclock):
    for model in ("oracle", "echo", "random"):
        oclock("run", "-m", f"baseline/{model}", "--limit", 1, "-o", model)
    oclock("export", "random", "-o", "replies")
    assert "baseline/echo" in oclock("show", "oracle", "echo").stdout
    assert "baseline/random" in oclock("show", "oracle", "replies").stdout


@pytest.mark.parametrize("limit", ["2.0", " 2 ", "2.0\r"])
def test_a_whole_number_may_be_written_as_a_script_prints_it(oclock, limit):
    done = oclock("run", "-m", "baseline/oracle", "--limit", limit)
    assert done.returncode == 0 and "4 items in 2 scenarios" in done.stdout


@pytest.mark.heavy
def test_with_no_command_the_help_goes_to_stdout(oclock):
    done = oclock()
    assert done.returncode == 2 and "Commands:" in done.stdout
