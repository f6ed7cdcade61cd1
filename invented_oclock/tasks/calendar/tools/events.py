"""An event that a call wrote, reduced to two instants."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from invented_oclock.tasks.calendar.tools.times import Length, UnreadableCall

DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Event:
    """Times keep the clock and zone they were written with. Days are the user's midnights."""

    start: datetime
    end: datetime | None = None  # Exclusive.
    all_day: bool = False
    by_length: bool = False  # The end was worked out, not written.
    end_problem: str | None = None  # Why an end that was written could not be read.

    def __post_init__(self) -> None:
        # Nearer to the ends of the calendar, changing zone overflows.
        if any(each and not 1 < each.year < 9999 for each in (self.start, self.end)):
            raise UnreadableCall("the year is out of range")

    @property
    def instants(self) -> tuple[datetime, datetime | None]:
        return utc(self.start), self.end and utc(self.end)

    def lasting(self, length: Length) -> "Event":
        try:
            return Event(self.start, length.after(self.start), self.all_day, by_length=True)
        except (OverflowError, UnreadableCall):
            return Event(self.start, None, self.all_day, end_problem="the length is out of range")


def utc(moment: datetime) -> datetime:
    """Python compares wall clocks within a zone, and finds a repeated hour equal to nothing."""
    return moment.astimezone(UTC)


def midnight(day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day, time(), zone)


def whole_days(first: date, length: Length, zone: tzinfo) -> Event:
    """24 hours of an all-day event are a day, also when the clocks change."""
    days = Length(days=length.days + length.elapsed)
    return Event(midnight(first, zone), all_day=True).lasting(days)
