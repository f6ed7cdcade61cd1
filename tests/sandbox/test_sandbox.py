import asyncio
import sys
from pathlib import Path

import pytest

from invented_oclock.core.errors import BadInput
from invented_oclock.tasks.python_tool.running import Ran, check_available, run_code
from invented_oclock.tasks.python_tool.tool import TOOL


def run(code):
    return asyncio.run(run_code(code))


@pytest.mark.parametrize(
    ("code", "output"),
    [
        ("print('é'); x = 2; x, 3  # a pair", "é\n(2, 3)\n"),
        ("x = 1", ""),
        ("", ""),
        ("(1\r\n + 2)\r\n", "3\n"),
        ("import datetime, math, re, json\nprint(math.ceil(1.5))", "2\n"),
        ("from datetime import *\nprint(date(2028, 2, 28) + timedelta(days=1))", "2028-02-29\n"),
        (
            "from datetime import datetime\n"
            "call = datetime(2027, 3, 19, 10, 30)\n"
            "print(convert_time(call, 'America/Chicago', 'Europe/Berlin'))",
            "2027-03-19 16:30:00\n",
        ),
        ("print(utc_offset('2027-01-15T12:00', zone='Asia/Kathmandu'))", "5:45:00\n"),
    ],
)
def test_what_is_printed_and_the_last_value_come_back(code, output):
    assert run(code) == Ran(output)


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("while True: pass", "TimeoutError"),
        ("'a' * 10**10", "MemoryError"),
        ("def f(): f()\nf()", "RecursionError"),
        ("while True: print('x' * 100)", "output is longer"),
        ("'a' * 10**6", "output is longer"),
        ("while True: utc_offset('2027-01-01', 'UTC')", "limit 1000"),
        ("from datetime import date\ndate.today()", "not supported"),
        ("from datetime import datetime\ndatetime.now()", "not supported"),
        ("import time\ntime.time()", "not supported"),
        ("import os\nos.getenv('HOME')", "not supported"),
        ("import socket", "ModuleNotFoundError"),
        ("utc_offset('2027-01-01', '../zones')", "not an IANA zone name"),
        ("utc_offset('2027-03-28T02:30', 'Europe/Berlin')", "skip or repeat"),
        ("convert_time(3, 'UTC', 'UTC')", "TypeError"),
        ("1 +", "SyntaxError"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        pytest.param("x = 1\n" * 5000, "code is longer", id="long code"),
    ],
)
def test_a_fault_comes_back_as_an_error_and_the_next_call_works(code, error):
    async def both():
        return await run_code(code), await run_code("6 * 7")

    first, second = asyncio.run(both())
    assert error in first.error
    assert len(first.output) <= 8000
    assert second == Ran("42\n")


def test_files_can_be_neither_read_nor_written(tmp_path):
    note, new = tmp_path / "note.txt", tmp_path / "new.txt"
    note.write_text("private")
    for code in (f"open({str(note)!r}).read()", f"open({str(new)!r}, 'w').write('x')"):
        ran = run(code)
        assert (ran.output, ran.error.partition(":")[0]) == ("", "PermissionError")
    assert not new.exists()


def test_output_before_an_error_is_kept():
    assert run("print('so far')\n1 / 0") == Ran("so far\n", "ZeroDivisionError: division by zero")


def test_many_calls_at_a_time_share_nothing():
    async def many():
        ran = await asyncio.gather(*(run_code(f"x = {n}\nx * x") for n in range(30)))
        return ran, await run_code("x")

    ran, after = asyncio.run(many())
    assert ran == [Ran(f"{n * n}\n") for n in range(30)]
    assert "NameError" in after.error


def test_the_event_loop_runs_beside_an_endless_loop_and_can_cancel_it():
    async def beside():
        task = asyncio.create_task(run_code("while True: pass"))
        await asyncio.sleep(0.1)
        assert task.cancel()
        await asyncio.wait([task])
        return task.cancelled(), await run_code("1")

    assert asyncio.run(beside()) == (True, Ran("1\n"))


def test_without_the_extra_nothing_runs(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "pydantic_monty", None)
    made = Path(tmp_path, "made")
    for attempt in (check_available, lambda: run(f"open({str(made)!r}, 'w')")):
        with pytest.raises(BadInput, match=r"\.\[python\]"):
            attempt()
    assert not made.exists()


def test_the_description_hints_at_no_missing_fact():
    words = TOOL["function"]["description"].lower()
    assert not [hint for hint in ("missing", "unknown", "assum", "guess", "fact") if hint in words]
