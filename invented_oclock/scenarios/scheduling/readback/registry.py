"""The grammar of every question type."""

from invented_oclock.scenarios.scheduling.readback.chains import (
    airport_pickup,
    moved_call,
    overseas_order,
    release_window,
    send_payment_by,
    time_to_respond,
)
from invented_oclock.scenarios.scheduling.readback.families import (
    business_days,
    countdown,
    invoice_terms,
    leave_by,
    recurring,
    time_zones,
)
from invented_oclock.scenarios.scheduling.readback.requests import all_day, derived, timed

GRAMMARS = {
    **business_days.GRAMMARS,
    **countdown.GRAMMARS,
    **invoice_terms.GRAMMARS,
    **leave_by.GRAMMARS,
    **recurring.GRAMMARS,
    **time_zones.GRAMMARS,
    "airport_pickup": airport_pickup.GRAMMAR,
    "moved_call": moved_call.GRAMMAR,
    "overseas_order": overseas_order.GRAMMAR,
    "release_window": release_window.GRAMMAR,
    "send_payment_by": send_payment_by.GRAMMAR,
    "time_to_respond": time_to_respond.GRAMMAR,
}

FORMS = {**all_day.FORMS, **derived.FORMS, **timed.FORMS}
