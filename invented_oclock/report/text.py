"""How a report writes its numbers and dates."""

from invented_oclock.core.dates import DateSpan
from invented_oclock.core.metrics import Unit
from invented_oclock.core.release import VERSION

NOT_AVAILABLE = "N/A"


def provenance(dates: DateSpan) -> str:
    """When the replies arrived, and which release scored them."""
    first, last = dates
    when = f"Run on {last}" if first == last else f"Run from {first} to {last}"
    if not first:
        when = f"Run up to {last}, and in part undated" if last else "Run date not recorded"
    return f"{when}; scored by oclock {VERSION}."


def percent(share: float | None) -> str:
    """A share just above 0 or just below 1 is never rounded to 0% or 100%."""
    if share is None:
        return NOT_AVAILABLE
    if 0 < share <= 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def interval(low: float, high: float) -> str:
    """Of a share."""
    return f"[{percent(low)}, {percent(high)}]"


def p_value(p: float) -> str:
    if p < 0.001:
        return "p < 0.001"
    # Two places would print both sides of the line as 0.05.
    return f"p = {p:.3f}" if p < 0.06 else f"p = {p:.2f}"


def dollars(amount: float, places: int = 4) -> str:
    """`places` is for an amount under a dollar."""
    if amount < (least := 10**-places):
        return f"<${least:.{places}f}" if amount else "$0"
    return f"${amount:.{places}f}" if amount < 1 else f"${amount:,.2f}"


def roughly(count: int) -> str:
    """Rounded up to two figures."""
    step = 10 ** max(0, len(str(count)) - 2)
    return f"{-(-count // step) * step:,}"


def written(value: float | None, unit: Unit) -> str:
    if value is None or unit is Unit.RATE:
        return percent(value)
    if unit is Unit.LEVEL:
        return f"{value:,.{int(value < 20)}f}".removesuffix(".0")
    return f"{value:.1f}" if unit is Unit.POINTS else dollars(value)
