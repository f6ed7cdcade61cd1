"""import-linter keeps the packages in layers. This looks for a cycle between any two modules."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[2]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.glob("invented_oclock/**/*.py")
}


def imported_by(path):
    """Imports inside functions and under TYPE_CHECKING count too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            for alias in node.names:
                whole = f"{node.module}.{alias.name}"
                yield whole if whole in MODULES else node.module


def test_no_module_imports_itself_by_way_of_others():
    graph = {name: set(imported_by(path)) & MODULES.keys() for name, path in MODULES.items()}
    order = list(TopologicalSorter(graph).static_order())  # A CycleError names the cycle.
    assert order.index("invented_oclock.core.errors") < order.index("invented_oclock.cli")


def test_the_list_of_commands_loads_no_reader_of_files(oclock):
    done = oclock("--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "invented_oclock.core.options" in imported
    assert not imported & {"invented_oclock.storage", "invented_oclock.tasks", "webencodings"}
