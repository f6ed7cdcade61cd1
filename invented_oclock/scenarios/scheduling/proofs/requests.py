"""A request's now, its user's zone and what is expected, with offsets from both solvers."""

from datetime import datetime, time, timezone
from typing import Any

from invented_oclock.core.bookings import Missing
from invented_oclock.core.errors import ProofFailed
from invented_oclock.core.items import Item
from invented_oclock.core.values import AnswerType, Booking
from invented_oclock.files.keys import read_booking
from invented_oclock.scenarios.scheduling.proofs.keys import Working
from invented_oclock.scenarios.scheduling.requests.request import Detail, Request
from invented_oclock.scenarios.scheduling.scenario import Edit, Scenario
from invented_oclock.scenarios.source import Unfit
from invented_oclock.solvers.problems import Convert, Unsupported

_OWN_LENGTH = (Missing.DURATION, Missing.END_TIME)


def context(scenario: Scenario, answerable: bool, working: Working) -> dict[str, Any]:
    """Empty unless the scenario is a request."""
    request = scenario.question
    if not isinstance(request, Request):
        return {}
    now, zone = datetime.combine(request.today, request.clock), request.home.zone
    booking = request.answer(working)
    _check_fair(booking, now)
    expect = _book(booking, zone, working) if answerable else _ask(request, scenario.gap, working)
    return {"now": _instant(now, zone, working), "user_zone": zone, "expect": expect}


def check_context(item: Item, working: Working) -> None:
    """For a request with no proof: what it expects must be its key, in its user's zone."""
    if item.key.answer_type is not AnswerType.BOOKING:
        return
    try:
        now, zone, expect = (item.context[name] for name in ("now", "user_zone", "expect"))
        local = datetime.fromisoformat(now).replace(tzinfo=None)
        if now != _instant(local, zone, working):
            raise ProofFailed(f"its now, {now}, does not have the offset of {zone}")
        key = item.key.expected
        fits = (
            expect == _book(read_booking(key), zone, working) if key else expect["action"] == "ask"
        )
    except (LookupError, TypeError, ValueError, Unsupported) as error:
        raise ProofFailed(f'its "context" is incomplete or damaged ({error!r})') from error
    if not fits:
        raise ProofFailed("the action that its context expects is not its key")


def _check_fair(booking: Booking, now: datetime) -> None:
    start, end = booking.start, booking.end
    if isinstance(start, datetime) and isinstance(end, datetime):
        if time() in (start.time(), end.time()):
            raise Unfit("it starts or ends at midnight, which people assign to either day")
        ahead = now < start < end
    else:
        ahead = now.date() < start <= end
    if not ahead:
        raise Unfit("the event does not lie ahead")


def _instant(local: datetime, zone: str, working: Working) -> str:
    """The solvers refuse a reading that the clocks skipped or repeated."""
    utc = working(Convert(local, zone, "UTC"))
    assert isinstance(utc, datetime)
    return local.replace(tzinfo=timezone(local - utc)).isoformat()


def _book(booking: Booking, zone: str, working: Working) -> dict[str, Any]:
    start, end = booking.start, booking.end
    if isinstance(start, datetime) and isinstance(end, datetime):
        return {
            "action": "book",
            "start": _instant(start, zone, working),
            "end": _instant(end, zone, working),
        }
    return {"action": "book", "all_day": True, "first_day": str(start), "last_day": str(end)}


def _ask(request: Request, gap: Edit, working: Working) -> dict[str, Any]:
    """It has a start only if the witness shows that the missing length or end does not move it."""
    detail = request.facts[gap.fact]
    if not isinstance(detail, Detail) or not detail.can_be(gap.variant):
        raise ProofFailed(f'a request cannot have "{gap.fact}" {gap.variant}')
    ask = {"action": "ask", "missing": detail.missing.value, "about": list(detail.about)}
    start = request.answer(working).start
    settled = start == request.but(gap.fact, gap.rival).answer(working).start
    if settled and isinstance(start, datetime) and detail.missing in _OWN_LENGTH:
        return ask | {"start": _instant(start, request.home.zone, working)}
    return ask
