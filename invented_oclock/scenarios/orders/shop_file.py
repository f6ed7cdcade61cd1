"""The TOML file that holds a shop and its pairs."""

import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from invented_oclock.core.errors import BadInput
from invented_oclock.files.text import open_text
from invented_oclock.files.validation import describe_error
from invented_oclock.scenarios.orders.consistency import facts_faults, shop_faults
from invented_oclock.scenarios.orders.data import Facts, Shop, ShopTable, Text

SHIPPED_SHOP = Path(__file__).with_name("orders-v1.toml")
SLOT = "{clue}"


class Side(Facts):
    clue: str


class Twin(Side):
    variant: Literal["silent", "flagged", "vague", "conflict"]


class Pair(ShopTable):
    id: Text
    kind: Text
    about: Text
    difficulty: Literal["easy", "medium", "hard"] | None = None
    message: Text
    valid: Side
    twin: Twin

    def text(self, side: Side) -> str:
        return self.message.replace(SLOT, side.clue).strip()

    def facts(self, side: Side) -> Facts:
        """The twin records only what its clue changes, and has the rest from the valid side."""
        recorded = dict(self.valid) | {name: getattr(side, name) for name in side.model_fields_set}
        return Facts(**{name: recorded[name] for name in Facts.model_fields})


class ShopFile(ShopTable):
    oclock_shop: Literal[1]
    shop: Shop
    pairs: Annotated[tuple[Pair, ...], Field(min_length=1)]


def read_shop_file(path: Path) -> ShopFile:
    with open_text(path) as text:
        try:
            raw = tomllib.loads(text.read())
        except tomllib.TOMLDecodeError as error:
            raise BadInput(f"{path}: this is not TOML. {error}.") from error
    if isinstance(found := raw.get("oclock_shop"), int) and found > 1:
        raise BadInput(
            f"{path}: this is shop format {found}, and this oclock reads format 1. Upgrade oclock."
        )
    try:
        file = ShopFile.model_validate(raw)
    except ValidationError as error:
        raise BadInput(f"{path}{_first_fault(error, raw)}") from error
    if fault := next(shop_faults(file.shop), None):
        raise BadInput(f"{path}, shop: {fault}")
    _check_pairs(path, file)
    return file


def _check_pairs(path: Path, file: ShopFile) -> None:
    ids: set[str] = set()
    texts: set[str] = set()
    for pair in file.pairs:
        place = f'{path}, pair "{pair.id}"'
        if pair.id in ids:
            raise BadInput(f"{place}: the id is already taken. Each pair needs its own.")
        ids.add(pair.id)
        if pair.message.count(SLOT) != 1:
            raise BadInput(f'{place}: "message" must hold {SLOT} once, where the two sides differ.')
        for name, side in (("valid", pair.valid), ("twin", pair.twin)):
            if not pair.text(side) or pair.text(side) in texts:
                raise BadInput(f"{place}, {name}: the message is empty, or the same as another.")
            texts.add(pair.text(side))
            if fault := next(facts_faults(file.shop, pair.facts(side)), None):
                raise BadInput(f"{place}, {name}: {fault}")


def _first_fault(error: ValidationError, raw: dict[str, Any]) -> str:
    # A misspelt field is also a missing one, and its own name is the better lead.
    fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    steps = [f"#{step + 1}" if isinstance(step, int) else step for step in fault["loc"]]
    match fault["loc"]:
        case ("pairs", int(index), *_) if isinstance(pair := raw["pairs"][index], dict):
            steps[:2] = [f'pair "{pair["id"]}"' if "id" in pair else f"pair #{index + 1}"]
    place = "".join(f", {step}" for step in steps[:-1])
    return f"{place}: {describe_error(fault, ShopFile, steps[-1])}"
