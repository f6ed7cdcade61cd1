"""Things that repeat: every other week, the nth weekday, month ends and skipped dates."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from invented_oclock.core.values import AnswerType, Value
from invented_oclock.scenarios.scheduling import places
from invented_oclock.scenarios.scheduling.kinds import (
    CLOCK,
    COUNT,
    DATE,
    MONTH,
    NTH_WEEKDAY,
    PLACE,
    WEEKS_APART,
)
from invented_oclock.scenarios.scheduling.places import ROLLS, WEEKDAY_CODES
from invented_oclock.scenarios.scheduling.question import (
    Choice,
    Closing,
    Convention,
    Difficulty,
    Distractor,
    Fact,
    Opening,
    Question,
    Solve,
)
from invented_oclock.scenarios.scheduling.ranges import (
    ANY_DAY,
    days,
    months,
    numbers,
    times,
    workdays,
)
from invented_oclock.solvers.problems import Convert, CountOccurrences, NthOccurrence, RollDate

_PATTERNS = tuple(f"{n}{day}" for n in (1, 2, 3, 4, -1) for day in WEEKDAY_CODES[:6])


def nth_date(solve: Solve, start: date, rule: str, n: int, skip: tuple[date, ...] = ()) -> date:
    found: datetime = solve(NthOccurrence(datetime.combine(start, time()), rule, n, skip=skip))
    return found.date()


class EveryFewWeeks(Question):
    name = "every_few_weeks"
    answer_type = AnswerType.DATE

    what = Choice(("physiotherapy", "tutoring", "dog training", "coaching", "speech therapy"))
    season = Choice(ANY_DAY)

    opening = Opening(
        "I've signed up for a block of {q.what} sessions, at an interval we agreed.",
        "I'm putting a run of {q.what} sessions into my calendar, at the interval we agreed.",
    )
    first = Fact(
        DATE,
        lambda q: workdays(q.season, 0, 18),
        "the first session is on {}",
        "we start on {}",
        called="start date",
        asks="which day the first session is",
    )
    every = Fact(
        WEEKS_APART,
        (1, 2, 2, 3, 4),
        "the sessions are held {}",
        "we meet {}",
        called="repeat interval",
        asks="how often the sessions are held",
    )
    sessions = Fact(
        COUNT,
        lambda q: numbers(3, 7) if q.easy else numbers(7, 16),
        "there are {} sessions in all",
        "the block is {} sessions long",
        called="number of repeats",
        asks="how many sessions there are",
    )
    paid = Distractor(
        DATE,
        lambda q: days(q.season, -30, -3),
        "I paid the deposit on {}",
        "my deposit went through on {}",
        asks="which day I paid the deposit",
    )
    newsletter = Distractor(
        WEEKS_APART,
        (1, 2, 3, 4),
        "their newsletter comes out {}",
        asks="how often their newsletter comes out",
    )
    staff = Distractor(
        COUNT,
        numbers(3, 14),
        "the centre has {} people on its staff",
        asks="how many people the centre has on its staff",
    )
    no_gaps = Convention(
        "No session is skipped or moved, even for a holiday.",
        "Every session goes ahead as planned, holidays included.",
    )
    ask = Closing("On what date is the last session?", "What date will the final session fall on?")

    def answer(self, solve: Solve) -> Value:
        return nth_date(solve, self.first, f"FREQ=WEEKLY;INTERVAL={self.every}", self.sessions)


class NthWeekday(Question):
    name = "nth_weekday"
    answer_type = AnswerType.DATE

    group = Choice(("book club", "poetry circle", "repair café", "chess club", "film society"))
    season = Choice(ANY_DAY)

    opening = Opening(
        "I'm booking a room for the new season of our monthly {q.group}.",
        "Our {q.group} meets once a month, and I'm planning its new season.",
    )
    pattern = Fact(
        NTH_WEEKDAY,
        _PATTERNS,
        "we meet on {} of each month",
        "meetings are on {} of the month",
        called="day of the month",
        asks="which day of the month we meet",
    )
    first = Fact(
        MONTH,
        lambda q: months(q.season, 0, 7),
        "the season's first meeting is in {}",
        "the season opens with the meeting in {}",
        called="start date",
        asks="which month the season opens",
    )
    meetings = Fact(
        COUNT,
        lambda q: numbers(2, 5) if q.easy else numbers(6, 12),
        "the season has {} meetings",
        "there will be {} meetings in all",
        called="number of repeats",
        asks="how many meetings the season has",
    )
    fees = Distractor(
        DATE,
        lambda q: days(q.season, -30, 30),
        "membership fees are due on {}",
        "I have to renew our insurance on {}",
    )
    market = Distractor(
        NTH_WEEKDAY,
        _PATTERNS,
        "the flea market across town is on {} of each month",
        asks="which day of the month the flea market across town is",
    )
    founded = Distractor(
        MONTH, lambda q: months(q.season, -60, -14), "I joined in {}", asks="which month I joined"
    )
    members = Distractor(
        COUNT, numbers(5, 24), "we have {} members", asks="how many members we have"
    )
    no_gaps = Convention(
        "No month is skipped, and holidays change nothing.",
        "We never miss a month or move for a holiday.",
    )
    ask = Closing(
        "On what date is the season's last meeting?", "What date will the final meeting be?"
    )

    def answer(self, solve: Solve) -> Value:
        return nth_date(solve, self.first, f"FREQ=MONTHLY;BYDAY={self.pattern}", self.meetings)


class PayDay(NamedTuple):
    words: str
    rule: str


_PAY_DAYS = (
    PayDay("the last day of each month, even at weekends", "BYMONTHDAY=-1"),
    PayDay(
        "the 30th of each month, or the last day of a shorter month, even at weekends",
        "BYMONTHDAY=28,29,30;BYSETPOS=-1",
    ),
    PayDay(
        "each month's last weekday (Monday to Friday), holiday or not",
        "BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1",
    ),
    PayDay(
        "each month's second-to-last weekday (Monday to Friday), holiday or not",
        "BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-2",
    ),
)


class MonthEnd(Question):
    name = "month_end"
    answer_type = AnswerType.DATE

    goods = Choice(("a sofa", "a motorbike", "a piano", "dental work", "solar panels"))
    pay_day = Choice(lambda q: _PAY_DAYS[:2] if q.easy else _PAY_DAYS[1:])
    season = Choice(ANY_DAY)

    opening = Opening(
        "I'm paying for {q.goods} in monthly instalments.",
        "I've taken a monthly payment plan for {q.goods}.",
    )
    first = Fact(
        MONTH,
        lambda q: months(q.season, 1, 8),
        "the first payment is taken in {}",
        "payments start in {}",
        called="start date",
        asks="which month the first payment is taken",
    )
    payments = Fact(
        COUNT,
        lambda q: numbers(3, 8) if q.easy else numbers(6, 18),
        "there are {} payments in all",
        "the plan has {} instalments",
        called="number of repeats",
        asks="how many payments there are",
    )
    quoted = Distractor(
        DATE,
        lambda q: days(q.season, -45, -1),
        "I got the quote on {}",
        "I first asked about it on {}",
    )
    card = Distractor(
        MONTH,
        lambda q: months(q.season, 30, 50),
        "my loyalty card expires in {}",
        asks="which month my loyalty card expires",
    )
    quotes = Distractor(
        COUNT, numbers(3, 8), "I compared {} offers first", asks="how many offers I compared first"
    )
    when = Convention(
        "Payments are taken on {q.pay_day.words}.", "The money goes out on {q.pay_day.words}."
    )
    ask = Closing(
        "On what date is the last payment taken?", "What date does the final instalment go out?"
    )

    def answer(self, solve: Solve) -> Value:
        return nth_date(solve, self.first, f"FREQ=MONTHLY;{self.pay_day.rule}", self.payments)


class SkippedDates(Question):
    name = "skipped_dates"
    answer_type = AnswerType.DATE
    difficulties = (Difficulty.MEDIUM,)

    what = Choice(("pottery", "Swahili", "salsa", "swimming", "first aid"))
    season = Choice(ANY_DAY)

    opening = Opening(
        "I'm taking a weekly {q.what} course.", "My {q.what} course has one lesson a week."
    )
    first = Fact(
        DATE,
        lambda q: days(q.season, 0, 34),
        "the first lesson is on {}",
        "the course begins on {}",
        called="start date",
        asks="which day the first lesson is",
    )
    lessons = Fact(
        COUNT,
        numbers(10, 18),
        "the course has {} lessons",
        "there are {} lessons in all",
        called="number of repeats",
        asks="how many lessons the course has",
    )
    closed = Fact(
        DATE,
        lambda q: days(q.first, 7, 35, 7),
        "the hall is closed on {}, so there is no lesson",
        "there is no lesson on {}, when the hall is being painted",
    )
    away = Fact(
        DATE,
        lambda q: days(q.closed, 7, 28, 7),
        "the teacher has cancelled {}",
        "the teacher is away on {}, so that lesson is off",
    )
    enrolled = Distractor(
        DATE,
        lambda q: days(q.season, -40, -5),
        "I enrolled on {}",
        "I signed up on {}",
        asks="which day I enrolled",
    )
    students = Distractor(
        COUNT, numbers(5, 20), "the class has {} students", asks="how many students the class has"
    )
    made_up = Convention(
        "No other week is missed, and the course runs on until every lesson has been given.",
        "Those are the only gaps, and cancelled lessons are added on at the end, in the usual weekly slot.",
    )
    ask = Closing("On what date is the last lesson?", "What date does the course finish?")

    def answer(self, solve: Solve) -> Value:
        return nth_date(solve, self.first, "FREQ=WEEKLY", self.lessons, (self.closed, self.away))


class Rota(NamedTuple):
    words: str
    codes: str


class CountSessions(Question):
    name = "count_sessions"
    answer_type = AnswerType.INTEGER

    who = Choice(("childminder", "cleaner", "dog walker", "gardener"))
    rota = Choice(
        lambda q: (
            (Rota("Tuesday", "TU"), Rota("Friday", "FR"), Rota("Saturday", "SA"))
            if q.easy
            else (
                Rota("Monday and Thursday", "MO,TH"),
                Rota("Wednesday and Saturday", "WE,SA"),
                Rota("Monday, Wednesday and Friday", "MO,WE,FR"),
                Rota("Sunday and Tuesday", "SU,TU"),
            )
        )
    )
    season = Choice(ANY_DAY)

    opening = Opening(
        "Our {q.who} comes every {q.rota.words}, holidays included, and I'm paying for one period in advance.",
        "I'm budgeting for a booking period with our {q.who}, who visits every {q.rota.words}, holidays included.",
    )
    first = Fact(
        DATE,
        lambda q: days(q.season, 0, 24),
        "the period starts on {}",
        "the period begins on {}",
        called="start date",
        asks="which day the period starts",
    )
    last = Fact(
        DATE,
        lambda q: days(q.season, 32, 56) if q.easy else days(q.season, 60, 84),
        "the period ends on {}",
        "the last day of the period is {}",
        called="end date",
        asks="which day the period ends",
    )
    families = Distractor(
        COUNT,
        numbers(3, 12),
        "the {q.who} also works for {} other households",
        "the agency has {} other clients in our street",
    )
    agreed = Distractor(
        DATE,
        lambda q: days(q.season, -40, -5),
        "we agreed the price on {}",
        asks="which day we agreed the price",
    )
    counting = Convention(
        "The period's first and last day both count.",
        "A visit on the first or last day is included.",
    )
    ask = Closing("How many visits fall in the period?", "How many visits am I paying for?")

    def answer(self, solve: Solve) -> Value:
        count: int = solve(
            CountOccurrences(self.first, self.last, f"FREQ=WEEKLY;BYDAY={self.rota.codes}")
        )
        return count


class MovedCall(Question):
    """A recurring call, moved by a holiday, seen from another zone."""

    name = "moved_call"
    answer_type = AnswerType.DATETIME
    difficulties = (Difficulty.HARD,)

    topic = Choice(("budget", "roadmap", "safety", "hiring"))
    other = Choice(("marketing", "legal", "design", "sales"))
    office = Choice(places.HOLIDAY_OFFICES)
    holiday = Choice(lambda q: q.office.holidays)
    direction = Choice(tuple(ROLLS))

    def first_days(self) -> list[date]:
        """The last call lands on the holiday often, but not so often that one could bet on it."""
        weeks = (0, 0, 0, 0, 0, -4, -3, -2, -1, 1, 2, 3, 4)
        return [self.holiday - timedelta(weeks=self.every * (self.calls - 1 + n)) for n in weeks]

    opening = Opening(
        "This is our chat about the {q.topic} calls, a series at a fixed interval, hosted by our {q.office.city.name} office with one adviser joining from another time zone.",
        "Our {q.office.city.name} office hosts a series of {q.topic} calls at a fixed interval, and an adviser dials in from another time zone. Here is the thread.",
    )
    every = Fact(
        WEEKS_APART,
        (1, 2, 3, 4),
        "the {q.topic} call repeats {}",
        "we hold the {q.topic} call {}",
        called="repeat interval",
        asks="how often the {q.topic} call repeats",
    )
    calls = Fact(
        COUNT,
        numbers(6, 14),
        "there are {} {q.topic} calls in the series",
        "the {q.topic} series has {} calls in all",
        called="number of repeats",
        asks="how many {q.topic} calls there are",
    )
    first = Fact(
        DATE,
        lambda q: q.first_days(),
        "the first {q.topic} call is scheduled for {}",
        "the {q.topic} series is set to start on {}",
        called="start date",
        asks="which day the first {q.topic} call is",
    )
    starts = Fact(
        CLOCK,
        times(8, 18, 30),
        "the {q.topic} call always starts at {} host time",
        "each {q.topic} call begins at {} by the host's clock",
        called="start time",
        asks="what time the {q.topic} call starts",
        on="first",
    )
    adviser = Fact(
        PLACE,
        lambda q: places.far_from(q.office.city),
        "the {q.topic} adviser is in {}",
        "our {q.topic} adviser joins from {}",
        called="other party's city",
        asks="where the {q.topic} adviser is",
    )
    other_starts = Distractor(
        CLOCK,
        times(8, 18, 30),
        "the {q.other} team's own call starts at {}",
        asks="what time the {q.other} team's own call starts",
        on="other_first",
    )
    other_first = Distractor(
        DATE,
        lambda q: workdays(q.holiday, -90, -30),
        "the {q.other} team's own series starts on {}",
        asks="which day the {q.other} team's own series starts",
    )
    other_every = Distractor(
        WEEKS_APART,
        (1, 2, 3, 4),
        "the {q.other} team holds its own call {}",
        asks="how often the {q.other} team holds its own call",
    )
    other_calls = Distractor(
        COUNT,
        numbers(4, 14),
        "the {q.other} team has booked {} calls of its own",
        asks="how many calls of its own the {q.other} team has booked",
    )
    other_adviser = Distractor(
        PLACE,
        places.CITIES,
        "the {q.other} team's own consultant is in {}",
        asks="where the {q.other} team's own consultant is",
    )
    week = Convention(
        "The host office works {q.office.days}.", "Business days for the host are {q.office.days}."
    )
    moves = Convention(
        "A call that falls on a day off moves to the {q.direction} business day at the same time, and the other calls stay put.",
        "If the host is closed, that one call is held on the {q.direction} business day at the usual time, without shifting the rest.",
    )
    ask = Closing(
        "When does the last {q.topic} call start, in the adviser's local date and time?",
        "What local date and time should the adviser put down for the final {q.topic} call?",
    )

    def answer(self, solve: Solve) -> Value:
        office = self.office
        planned = nth_date(solve, self.first, f"FREQ=WEEKLY;INTERVAL={self.every}", self.calls)
        day = solve(RollDate(planned, ROLLS[self.direction], office.weekend, (), office.calendar))
        local = datetime.combine(day, self.starts)
        theirs: datetime = solve(Convert(local, office.city.zone, self.adviser.zone))
        return theirs


QUESTIONS = (EveryFewWeeks, NthWeekday, MonthEnd, SkippedDates, CountSessions, MovedCall)
