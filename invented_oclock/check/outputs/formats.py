"""Choosing a format, and making sure beforehand that a file can take it."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import TextIO

from invented_oclock.check.evaluation import Evaluation
from invented_oclock.check.outputs.data import write_json, write_jsonl
from invented_oclock.check.outputs.junit import write_junit
from invented_oclock.check.outputs.text import write_summary, write_table
from invented_oclock.core.errors import BadInput
from invented_oclock.files.output import is_run_file

_SUFFIXES = {
    ".txt": "table",
    ".md": "markdown",
    ".json": "json",
    ".jsonl": "jsonl",
    ".xml": "junit",
    ".html": "html",
}


def write(result: Evaluation, form: str, file: TextIO, every: bool) -> None:
    match form:
        case "table":
            write_table(result, file, every)
        case "markdown":
            write_summary(result, file, every)
        case "html":
            from invented_oclock.check.outputs.page import write_page

            write_page(result, file)
        case _:
            {"json": write_json, "jsonl": write_jsonl, "junit": write_junit}[form](result, file)


def format_of(path: Path) -> str:
    if path.suffix.lower() not in _SUFFIXES:
        raise BadInput(f"--save {path}: its ending names the format. Use {', '.join(_SUFFIXES)}.")
    return _SUFFIXES[path.suffix.lower()]


def check_writable(path: Path, inputs: Collection[Path]) -> None:
    place = path.resolve()
    if is_run_file(path) or place in {each.resolve() for each in inputs}:
        raise BadInput(f"{path}: the check needs this file, and would replace it. Choose another.")
    folder = next(each for each in place.parents if each.exists())
    if place.is_dir() or not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise BadInput(f"{path}: cannot write a file there.")
