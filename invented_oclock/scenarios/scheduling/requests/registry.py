"""Every family's request types. Add a new one at the end of its file's list."""

from invented_oclock.scenarios.scheduling.requests import (
    business_days,
    countdown,
    invoice_terms,
    leave_by,
    recurring,
    time_zones,
)
from invented_oclock.scenarios.scheduling.requests.request import BookingRequest

REQUESTS: dict[str, tuple[type[BookingRequest], ...]] = {
    "leave_by": leave_by.REQUESTS,
    "time_zones": time_zones.REQUESTS,
    "business_days": business_days.REQUESTS,
    "recurring": recurring.REQUESTS,
    "countdown": countdown.REQUESTS,
    "invoice_terms": invoice_terms.REQUESTS,
}
REQUEST_TYPES = {request.name: request for each in REQUESTS.values() for request in each}
