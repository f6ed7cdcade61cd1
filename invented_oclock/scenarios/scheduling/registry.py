"""Every family and its question types. Add a new one at the end."""

from invented_oclock.scenarios.scheduling.chains.airport_pickup import AirportPickup
from invented_oclock.scenarios.scheduling.chains.moved_call import MovedCall
from invented_oclock.scenarios.scheduling.chains.overseas_order import OverseasOrder
from invented_oclock.scenarios.scheduling.chains.release_window import ReleaseWindow
from invented_oclock.scenarios.scheduling.chains.send_payment_by import SendPaymentBy
from invented_oclock.scenarios.scheduling.chains.time_to_respond import TimeToRespond
from invented_oclock.scenarios.scheduling.families import (
    business_days,
    countdown,
    invoice_terms,
    leave_by,
    recurring,
    time_zones,
)
from invented_oclock.scenarios.scheduling.question import Question
from invented_oclock.scenarios.scheduling.requests.registry import REQUEST_TYPES

FAMILIES: dict[str, tuple[type[Question], ...]] = {
    "leave_by": (*leave_by.QUESTIONS, AirportPickup),
    "time_zones": (*time_zones.QUESTIONS, ReleaseWindow),
    "business_days": (*business_days.QUESTIONS, OverseasOrder),
    "recurring": (*recurring.QUESTIONS, MovedCall),
    "countdown": (*countdown.QUESTIONS, TimeToRespond),
    "invoice_terms": (*invoice_terms.QUESTIONS, SendPaymentBy),
}
QUESTION_TYPES = {question.name: question for each in FAMILIES.values() for question in each}
PROVABLE_TYPES = QUESTION_TYPES | REQUEST_TYPES
