"""Our own source, gathered into Python text that runs where the package is not installed."""

import ast
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

PACKAGE = "invented_oclock"
_ROOT = Path(__file__).parents[3]
_IMPORT = re.compile(rf"^(\s*from ){PACKAGE}\b", re.M)

_LOADER = """
class _Bundle:
    def find_spec(self, name, path=None, target=None):
        if name in self.sources:
            return importlib.util.spec_from_loader(name, self, is_package=True)
        return None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        name = module.__name__
        exec(compile("".join(self.sources[name]), name, "exec", dont_inherit=True), vars(module))


_Bundle.sources = _SOURCES
sys.meta_path.insert(0, _Bundle())
"""


def bundle(module: str, name: str, scorer: object = None) -> str:
    """Standalone source that imports `name` from a copy of `module` and of all that it needs.

    It also defines `Scorer` as the class of `scorer`. The copy's package is named by a hash of
    its content, so it cannot clash with another copy or with an installed oclock.
    """
    names = {module: name}
    if scorer:
        names[type(scorer).__module__] = f"{type(scorer).__name__} as Scorer"
    sources = _gather(list(names))
    alias = f"oclock_{hashlib.sha256(repr(sources).encode()).hexdigest()[:12]}"
    lines = [
        "import importlib.util",
        "import sys",
        "",
        "if sys.version_info < (3, 11):",
        '    raise RuntimeError("The oclock grader needs Python 3.11 or newer.")',
        "",
        "_SOURCES = {",
    ]
    for each, source in sources.items():
        renamed = _IMPORT.sub(rf"\g<1>{alias}", source)
        lines.append(f"    {each.replace(PACKAGE, alias, 1)!r}: [")
        lines += [f"        {line!a}," for line in renamed.splitlines(keepends=True)]
        lines.append("    ],")
    entries = [f"from {each.replace(PACKAGE, alias, 1)} import {names[each]}" for each in names]
    return "\n".join([*lines, "}", "", _LOADER, *entries, ""])


def _gather(waiting: list[str]) -> dict[str, str]:
    # The package's own `__init__` is left empty, since it may offer all of the library.
    sources = {PACKAGE: ""}
    while waiting:
        if (name := waiting.pop()) not in sources and (path := _path(name)):
            sources[name] = path.read_text(encoding="utf-8")
            waiting += [name.rpartition(".")[0], *_imported(sources[name])]
    return dict(sorted(sources.items()))


def _path(module: str) -> Path | None:
    stem = _ROOT.joinpath(*module.split("."))
    candidates = (stem / "__init__.py", stem.with_suffix(".py"))
    return next((each for each in candidates if each.is_file()), None)


def _imported(source: str) -> Iterator[str]:
    """Every dotted name of ours that the source imports, whether or not it is a module."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == PACKAGE:
            yield f"{node.module}"
            yield from (f"{node.module}.{each.name}" for each in node.names)
