"""Turns the facts of a request into an event on the user's own clock."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from invented_oclock.core.values import Booking
from invented_oclock.scenarios.scheduling.readback.errors import Unreadable
from invented_oclock.scenarios.scheduling.readback.worksheet import Worksheet
from invented_oclock.solvers.problems import Arrive


@dataclass(frozen=True, slots=True)
class Diary(Worksheet):
    now: datetime
    user_zone: str

    def day_ahead(self) -> date:
        return self.now.date() + timedelta(self.number("ahead"))

    def days_after(self, day: str, days: str) -> date:
        return self.day(day) + timedelta(self.number(days))

    def lasting(self, start: datetime, length: str = "length") -> Booking:
        problem = Arrive(start, self.user_zone, self.number(length), self.user_zone)
        return self.timed(start, self.solve(datetime, problem))

    def until_end(self, day: date) -> Booking:
        return self.timed(self.at(day, "start"), self.at(day, "end"))

    def timed(self, start: datetime, end: datetime) -> Booking:
        return _sensible(self.now < start < end, Booking(start, end))

    def all_day(self, first: date, last: date | None = None) -> Booking:
        last = last or first
        return _sensible(self.now.date() <= first <= last, Booking(first, last))


def _sensible(in_order: bool, booking: Booking) -> Booking:
    """Anyone would query such an event, so a request for it is not a complete one."""
    if not in_order:
        raise Unreadable(f"The event from {booking.start} to {booking.end} is past or backwards.")
    return booking
