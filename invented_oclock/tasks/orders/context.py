"""The shape of an order's `context`, which holds its key."""

from collections.abc import Callable
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from invented_oclock.core.errors import BadInput
from invented_oclock.core.items import Key
from invented_oclock.files.validation import MustBe, first_error, not_blank
from invented_oclock.tasks.orders.vocabulary import Decision

_Text = Annotated[str, AfterValidator(not_blank), MustBe("some text")]
_Day = Annotated[
    str,
    Field(pattern=r"^\d{4}-\d\d-\d\d$"),
    AfterValidator(date.fromisoformat),
    MustBe("a date, such as 2027-03-19"),
]


class _Line(BaseModel):
    sku: _Text
    quantity: Annotated[int, MustBe("a whole number from 1", Field(gt=0, strict=True))]


class _RightOrder(BaseModel):
    decision: Decision
    reason: _Text
    items: list[_Line]
    fulfilment: Literal["DELIVERY", "PICKUP"] | None
    address: _Text | None
    date: _Day | None


class _Context(BaseModel):
    today: _Day
    expect: _RightOrder


def check_order_context(context: Any, key: Key, fault: Callable[[str], BadInput]) -> None:
    try:
        decision = _Context.model_validate(context).expect.decision
    except ValidationError as error:
        raise fault(first_error(error, _Context, "context")) from error
    if key.expected != (decision if decision is Decision.PLACE_ORDER else None):
        raise fault(
            f'"expected" does not fit the decision {decision}. It must be {Decision.PLACE_ORDER} '
            "for an order that is placed, and null for any other."
        )
