"""Rows from a text file, a Parquet file or a Hugging Face data set."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from invented_oclock.api.importing.layouts import PASSAGES
from invented_oclock.core.errors import BadInput
from invented_oclock.files.records import read_rows
from invented_oclock.files.rows import Row, squeezed
from invented_oclock.files.text import PARQUET

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_FILE_ENDINGS = (".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".txt", ".parquet", ".gz", ".xlsx")


@dataclass(frozen=True, slots=True)
class DataSet:
    name: str  # A file, a folder, or OWNER/NAME on the Hugging Face Hub.
    subset: str | None = None
    split: str | None = None

    def rows(self, columns: Collection[str]) -> Iterator[Row]:
        """`columns` are the names that identify a table's header row."""
        path = Path(self.name)
        if self._is_data_set():
            return _numbered(self.name, _data_set(self))
        parquet = _is_parquet(path)
        rows = list(_numbered(self.name, _parquet(path)) if parquet else read_rows(path, columns))
        lists = _wrapped(rows, columns)
        if self.subset or (self.split and not lists):
            raise BadInput(f"{path}: --subset and --split are for a Hugging Face data set only.")
        return _unwrapped(self, rows[0], lists) if lists else iter(rows)

    def _is_data_set(self) -> bool:
        """A mistyped file name should be told so, and not be looked for on the Hub."""
        path = Path(self.name)
        named = _HUB_NAME.fullmatch(self.name) and path.suffix.lower() not in _FILE_ENDINGS
        return path.is_dir() or bool(named and not path.exists())


def _wrapped(rows: list[Row], columns: Collection[str]) -> dict[str, list[dict[str, Any]]]:
    """Where the file is one object that only holds its rows: each list of them, by its name."""
    if len(rows) != 1:
        return {}
    known, outer = set(map(squeezed, columns)), _opened(rows[0].fields)

    def fit(record: Mapping[str, Any]) -> int:
        return len(known.intersection(map(squeezed, record)))

    return {
        name: value
        for name, value in outer.items()
        if isinstance(value, list) and value and all(isinstance(each, dict) for each in value)
        if fit(outer) < 2 or fit(value[0]) >= max(fit(outer), 2)
    }


def _opened(outer: Mapping[str, Any]) -> Mapping[str, Any]:
    """What is inside any envelopes, such as {"data": {...}}, that hold nothing else."""
    while len(outer) == 1 and isinstance(inner := next(iter(outer.values())), dict):
        outer = inner
    return outer


def _unwrapped(
    source: DataSet, outer: Row, lists: dict[str, list[dict[str, Any]]]
) -> Iterator[Row]:
    """A passage beside the list is every row's. Anything else there shows as a column of no use."""
    split = _split(source, list(lists))
    beside = {
        name if squeezed(name) in PASSAGES else f"{name} (beside {split})": value
        for name, value in _opened(outer.fields).items()
        if name != split
    }
    for number, record in enumerate(lists[split], 1):
        yield Row(f"{source.name}, record {number}", beside | record)


def _is_parquet(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(len(PARQUET)) == PARQUET
    except OSError:
        return False


def _numbered(name: str, records: Iterable[dict[str, Any]]) -> Iterator[Row]:
    for number, record in enumerate(records, 1):
        # Dates and decimals become the text that they would be in any other file.
        yield Row(f"{name}, row {number}", json.loads(json.dumps(record, default=str)))


def _extra(module: str, name: object, kind: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise BadInput(
            f"{name}: reading {kind} needs the data extra. In a clone: pip install '.[data]'"
        ) from error


def _parquet(path: Path) -> Iterator[dict[str, Any]]:
    parquet = _extra("pyarrow.parquet", path, "Parquet")
    try:
        with parquet.ParquetFile(path) as file:
            for batch in file.iter_batches():
                yield from batch.to_pylist()
    except (import_module("pyarrow").ArrowException, OSError, ValueError, OverflowError) as error:
        raise BadInput(f"{path}: cannot read it as Parquet ({_brief(error)}).") from error


def _data_set(source: DataSet) -> Iterator[dict[str, Any]]:
    datasets = _extra("datasets", source.name, "a Hugging Face data set")
    datasets.disable_progress_bars()
    saved = any(Path(source.name, each).is_file() for each in ("dataset_dict.json", "state.json"))
    try:
        if saved:
            loaded = datasets.load_from_disk(source.name)
        else:
            loaded = datasets.load_dataset(source.name, source.subset)
        table = loaded[_split(source, list(loaded))] if isinstance(loaded, dict) else loaded
        yield from _with_label_names(table, datasets.ClassLabel)
    except BadInput:
        raise
    except Exception as error:  # The library's failures share no narrower class.
        way_out = " Name one with --subset." * ("config" in str(error).lower())
        raise BadInput(
            f"{source.name}: cannot load it as a Hugging Face data set ({_brief(error)}).{way_out}"
        ) from error


def _with_label_names(table: Any, class_label: type[Any]) -> Iterator[dict[str, Any]]:
    """A class is stored as its number, and class 0 may well be "answerable"."""
    labels = {
        column: dict(enumerate(feature.names))
        for column, feature in table.features.items()
        if isinstance(feature, class_label)
    }
    for record in table:
        yield record | {column: names.get(record[column]) for column, names in labels.items()}


def _split(source: DataSet, splits: list[str]) -> str:
    split = source.split or (splits[0] if len(splits) == 1 else "test")
    if split not in splits:
        raise BadInput(
            f'{source.name}: it has no split "{split}". Pass --split with one of '
            f"{', '.join(splits)}."
        )
    return split


def _brief(error: Exception) -> str:
    return " ".join(str(error).split())[:300].rstrip(".")
