"""A helper that both solvers imported would let one mistake prove itself."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

from invented_oclock import solvers

FOLDER = Path(solvers.__file__).parent
# zoneinfo would be logic in common, and reads the system's files.
STANDARD = sys.stdlib_module_names - {"zoneinfo"}
LIBRARIES = {
    "by_dateutil": {"dateutil", "holidays", "tzdata", "whenever"},
    "by_pendulum": {"pendulum", "workalendar", "tzdata"},
}


def imported(path):
    package = ".".join(path.relative_to(FOLDER.parent.parent).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def outside(names, allowed):
    return {name for name in names if not any(f"{name}.".startswith(f"{a}.") for a in allowed)}


@pytest.mark.parametrize("package", LIBRARIES)
def test_a_solver_imports_only_its_own_libraries_and_the_problem_types(package):
    names = {name for path in (FOLDER / package).rglob("*.py") for name in imported(path)}
    ours = {f"{solvers.__name__}.{package}", f"{solvers.__name__}.problems"}
    assert outside(names, STANDARD | ours | LIBRARIES[package]) == set()
    assert LIBRARIES[package] & {name.partition(".")[0] for name in names}


@pytest.mark.parametrize("package", LIBRARIES)
def test_a_solver_at_work_loads_nothing_of_the_other(package):
    """This sees lazy imports too. workalendar itself takes Easter from dateutil."""
    script = f"""
import sys, datetime
from invented_oclock.solvers import problems, {package} as solver
now = datetime.datetime(2027, 3, 19)
solver.solve(problems.AddBusinessDays(now.date(), 5, calendar="US"))
solver.solve(problems.NthOccurrence(now, "FREQ=WEEKLY", 2, "Europe/Berlin"))
print(*sys.modules)
"""
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    marks = {
        "by_dateutil": {"invented_oclock.solvers.by_dateutil", "holidays", "dateutil.rrule"},
        "by_pendulum": {"invented_oclock.solvers.by_pendulum", "pendulum", "workalendar"},
    }
    assert loaded & set().union(*marks.values()) == marks[package]


def test_the_problem_types_hold_no_logic():
    path = FOLDER / "problems.py"
    assert outside(imported(path), STANDARD) == set()
    nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    assert not any(isinstance(node, ast.FunctionDef | ast.Lambda) for node in nodes)
