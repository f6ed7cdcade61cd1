"""Early-payment discounts, rounded once."""

from decimal import ROUND_HALF_UP, Context, Decimal, DecimalException, Inexact, InvalidOperation

from invented_oclock.solvers.problems import AmountDue, Unsupported

_CENT = Decimal("0.01")
# The caller's own decimal context must not move an answer.
_EXACT = Context(prec=200, traps=[Inexact, InvalidOperation])
_ROUNDING = Context(prec=200, rounding=ROUND_HALF_UP, traps=[InvalidOperation])


def amount_due(problem: AmountDue) -> Decimal:
    if not (problem.amount.is_finite() and problem.percent.is_finite()):
        raise Unsupported("the amount and the percentage must be finite numbers")
    percent_off = problem.percent if problem.paid <= problem.discount_until else 0
    try:
        cents = _EXACT.multiply(problem.amount, _EXACT.subtract(100, percent_off))
        return _ROUNDING.quantize(_EXACT.multiply(cents, _CENT), _CENT)
    except DecimalException:
        raise Unsupported("the amount or the percentage has too many digits") from None
