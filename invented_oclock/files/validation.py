"""Pydantic's errors, in the wording of our other messages."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Annotated, Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, ValidationError
from pydantic_core import CoreSchema, ErrorDetails, core_schema

from invented_oclock.files.fields import mismatch
from invented_oclock.files.rows import Row

Model = TypeVar("Model", bound=BaseModel)

_WANTED = {
    "string_type": "text in quotes",
    "bool_type": "true or false",
    **dict.fromkeys(("list_type", "tuple_type"), "a list in square brackets"),
    **dict.fromkeys(("dict_type", "model_type"), "a table"),
}


class StrictTable(BaseModel):
    """A TOML table that refuses unknown keys, and converts no value to another type."""

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)


@dataclass(frozen=True)
class MustBe:
    """In `Annotated`, words for what the type and the constraints before it allow."""

    wanted: str
    limits: Any = None  # A `Field`, with constraints of its own.

    def __get_pydantic_core_schema__(self, kind: Any, build: GetCoreSchemaHandler) -> CoreSchema:
        schema = build.generate_schema(Annotated[kind, self.limits]) if self.limits else build(kind)
        return core_schema.custom_error_schema(schema, "must_be", custom_error_message=self.wanted)


def not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError
    return text


def describe_error(error: ErrorDetails, model: type[BaseModel], key: str) -> str:
    """What is wrong with one value, which is called `key`. The caller says where that is."""
    *table, name = (step for step in error["loc"] if isinstance(step, str))
    tables = dict(_tables(model))
    match error["type"]:
        case "extra_forbidden":
            homes = [".".join(path) for path, each in tables.items() if name in each.model_fields]
            advice = nearest(name, tables[tuple(table)].model_fields)
            if len(homes) == 1:
                home = f"under [{homes[0]}]" if homes[0] else "above the first [table]"
                advice = f"It belongs {home}."
            return f'there is no setting "{key}". {advice}'
        case "missing":
            notes = tables[tuple(table)].model_fields[name].metadata
            wanted = next((each.wanted for each in notes[::-1] if isinstance(each, MustBe)), "")
            others = {f"{key.removesuffix(name)}{other}": None for other in error["input"]}
            return mismatch(others, key, wanted)
        case "value_error":
            return str(error["ctx"]["error"])
    wanted = _WANTED.get(error["type"], error["msg"].removeprefix("Input should be "))
    if error["type"] != "must_be" and wanted == error["msg"]:
        return f'"{key}": {wanted}.'
    return mismatch({key: error["input"]}, key, wanted)


def read_model(row: Row, model: type[Model], name: str | None = None) -> Model:
    """A record's fields as a model, or with a `name`, the object in that field."""
    try:
        return model.model_validate(row.fields[name] if name else row.fields)
    except ValidationError as error:
        raise row.problem(first_error(error, model, *filter(None, [name]))) from error


def first_error(error: ValidationError, model: type[BaseModel], *within: str) -> str:
    """For JSON, where a value is called by its whole path: `expect.start`."""
    first = error.errors()[0]
    path = ".".join(map(str, (*within, *first["loc"])))
    return describe_error(first, model, path).replace("be a table.", "be an object.")


def _tables(kind: Any, *path: str) -> Iterator[tuple[tuple[str, ...], type[BaseModel]]]:
    """Each model within a type, with the keys that lead to it."""
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        yield path, kind
        for name, field in kind.model_fields.items():
            yield from _tables(field.annotation, *path, name)
    for part in get_args(kind):
        yield from _tables(part, *path)


def nearest(name: str, known: Collection[str]) -> str:
    close = get_close_matches(name, known, 1, 0.5)
    return f'The nearest is "{close[0]}".' if close else f"Choose from {', '.join(known)}."
