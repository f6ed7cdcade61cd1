"""What time is that for them? Calls, deadlines, flights and the weeks when clocks disagree."""

from collections.abc import Sequence
from datetime import date, datetime, time
from functools import cache

from invented_oclock.core.values import AnswerType, Value
from invented_oclock.scenarios.scheduling import places
from invented_oclock.scenarios.scheduling.kinds import CLOCK, COUNT, DATE, MINUTES, PLACE
from invented_oclock.scenarios.scheduling.places import City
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
    SETTLED_DAYS,
    UNSETTLED_DAYS,
    days,
    numbers,
    times,
    workdays,
)
from invented_oclock.solvers.problems import AddBusinessDays, Arrive, Convert, ShiftDays

_TWISTS: dict[str, tuple[Sequence[date], tuple[City, ...], tuple[City, ...]]] = {
    "none": (SETTLED_DAYS, places.WHOLE_HOUR, places.WHOLE_HOUR),
    "clock change": (UNSETTLED_DAYS, places.CHANGING, places.CHANGING),
    "odd offset": (ANY_DAY, places.ODD_OFFSET, places.CITIES),
    "date line east": (ANY_DAY, places.FAR_EAST, places.FAR_WEST),
    "date line west": (ANY_DAY, places.FAR_WEST, places.FAR_EAST),
}


class TwoCities(Question):
    """Draws the season and both cities so that a medium question has a twist."""

    twist = Choice(lambda q: ("none",) if q.easy else ("clock change", *list(_TWISTS)[1:]))
    season = Choice(lambda q: _TWISTS[q.twist][0])

    def first_cities(self) -> tuple[City, ...]:
        return _TWISTS[self.twist][1]

    def second_cities(self) -> tuple[City, ...]:
        return _TWISTS[self.twist][2]


@cache
def _both_awake(home: City, away: City) -> tuple[time, ...]:
    ahead = (away.longitude - home.longitude) / 15
    return tuple(clock for clock in times(7, 21, 30) if 7 <= (clock.hour + ahead) % 24 <= 22)


class CallTime(TwoCities):
    name = "call_time"
    answer_type = AnswerType.TIME

    who = Choice(("client", "recruiter", "supplier", "tutor", "translator"))

    opening = Opening(
        "I have a video call with a {q.who} in another time zone.",
        "I'm sending a call invitation to a {q.who} who isn't in my time zone.",
    )
    day = Fact(
        DATE,
        lambda q: workdays(q.season, 0, 11),
        "the call is on {}, my time",
        "by my calendar we're speaking on {}",
    )
    home = Fact(
        PLACE,
        lambda q: q.first_cities(),
        "I'll be in {} that day",
        "I'm calling from {}",
        called="own city",
        asks="where I'll be that day",
    )
    away = Fact(
        PLACE,
        lambda q: places.far_from(q.home, q.second_cities()),
        "the {q.who} is in {}",
        "the {q.who} is joining from {}",
        called="other party's city",
        asks="where the {q.who} is",
    )
    starts = Fact(
        CLOCK,
        lambda q: _both_awake(q.home, q.away),
        "the call starts at {} my time",
        "for me the call begins at {}",
        called="start time",
        asks="what time the call starts",
    )
    dentist = Distractor(
        CLOCK,
        times(8, 17),
        "my dentist appointment the next day is at {}",
        "the next day I see the dentist at {}",
        asks="what time I see the dentist the next day",
    )
    sister = Distractor(
        PLACE,
        places.CITIES,
        "my sister, who set us up but isn't joining, is in {}",
        "my sister, who won't be on the call, lives in {}",
        asks="where my sister, who isn't joining, is",
    )
    lasts = Distractor(
        MINUTES, numbers(20, 90, 5), "the call is booked for {}", "we've set aside {}"
    )
    ask = Closing(
        "What time will it be for the {q.who} when the call starts?",
        "What start time should I tell the {q.who}, in their local time?",
    )

    def answer(self, solve: Solve) -> Value:
        local = datetime.combine(self.day, self.starts)
        theirs: datetime = solve(Convert(local, self.home.zone, self.away.zone))
        return theirs.time()


class DeadlineAtHome(TwoCities):
    name = "deadline_at_home"
    answer_type = AnswerType.DATETIME

    what = Choice(
        (
            "scholarship programme",
            "film festival",
            "design competition",
            "conference",
            "grant scheme",
        )
    )

    opening = Opening(
        "I'm submitting to a {q.what} that is run from another time zone.",
        "The organisers of a {q.what} give their deadline in their own time zone, which isn't mine.",
    )
    away = Fact(
        PLACE,
        lambda q: q.first_cities(),
        "the organisers are in {}",
        "the {q.what} is run from {}",
        called="other party's city",
        asks="where the organisers are",
    )
    day = Fact(
        DATE,
        lambda q: days(q.season, 0, 12),
        "applications close on {}",
        "the closing date is {}",
        called="deadline date",
        asks="which day applications close",
    )
    closes = Fact(
        CLOCK,
        times(9, 23, 60),
        "the form shuts at {} their time",
        "the cut-off that day is {} their time",
        called="deadline time",
        asks="what time the form shuts",
        on="day",
    )
    home = Fact(
        PLACE,
        lambda q: places.far_from(q.away, q.second_cities()),
        "I'll be in {} that week",
        "I'll be sending my application from {}",
        called="own city",
        asks="where I'll be that week",
    )
    results = Distractor(
        DATE,
        lambda q: days(q.season, 30, 70),
        "results come out on {}",
        "they announce the results on {}",
        asks="which day the results come out",
    )
    results_time = Distractor(
        CLOCK,
        times(9, 18, 30),
        "the results email goes out at {} their time",
        asks="what time the results email goes out",
        on="results",
    )
    winner = Distractor(
        PLACE,
        places.CITIES,
        "last year's top applicant lives in {}",
        asks="where last year's top applicant lives",
    )
    ask = Closing(
        "What date and time is the deadline where I'll be?",
        "When do applications close in my local date and time?",
    )

    def answer(self, solve: Solve) -> Value:
        local = datetime.combine(self.day, self.closes)
        mine: datetime = solve(Convert(local, self.away.zone, self.home.zone))
        return mine


class FlightArrival(TwoCities):
    name = "flight_arrival"
    answer_type = AnswerType.DATETIME

    who = Choice(("my mother", "my cousin", "our guest speaker", "my flatmate", "my son"))
    hour = Choice(numbers(6, 20))

    opening = Opening(
        "I'm trying to work out when {q.who} lands after a long direct flight.",
        "I want to ring {q.who} right after a long non-stop flight.",
    )
    origin = Fact(
        PLACE,
        lambda q: q.first_cities(),
        "the flight leaves from {}",
        "the plane takes off from {}",
        called="departure city",
        asks="where the flight leaves from",
    )
    destination = Fact(
        PLACE,
        lambda q: places.flights_from(q.origin, q.second_cities()),
        "the flight goes to {}",
        "the plane lands in {}",
        called="arrival city",
        asks="where the flight goes",
    )
    day = Fact(
        DATE,
        lambda q: days(q.season, 0, 12),
        "the flight departs on {}",
        "the departure date is {}",
        called="departure date",
        asks="which day the flight departs",
    )
    departs = Fact(
        CLOCK,
        lambda q: times(q.hour, q.hour + 3, 10),
        "take-off is at {} local time",
        "the departure time is {} local time",
        called="departure time",
        asks="what time take-off is",
        on="day",
    )
    flight = Fact(
        MINUTES,
        lambda q: places.flight_times(q.origin, q.destination),
        "the flight lasts {}",
        "the flying time is {}",
        called="flight time",
        asks="how long the flight lasts",
    )
    booked = Distractor(
        DATE,
        lambda q: days(q.season, -50, -10),
        "the ticket was bought on {}",
        "the booking was made on {}",
        asks="which day the ticket was bought",
    )
    booked_time = Distractor(
        CLOCK,
        times(8, 22, 5),
        "the receipt for the ticket was emailed at {}",
        asks="what time the receipt for the ticket was emailed",
        on="booked",
    )
    agent = Distractor(
        PLACE,
        places.CITIES,
        "the booking website's help desk is in {}",
        asks="where the booking website's help desk is",
    )
    film = Distractor(
        MINUTES,
        numbers(85, 170, 5),
        "the film I recommended for the trip lasts {}",
        asks="how long the film I recommended lasts",
    )
    ask = Closing(
        "What is the local date and time at the destination when it lands?",
        "When does the flight land, in the destination's date and time?",
    )

    def answer(self, solve: Solve) -> Value:
        local = datetime.combine(self.day, self.departs)
        lands: datetime = solve(Arrive(local, self.origin.zone, self.flight, self.destination.zone))
        return lands


class MovedMeeting(Question):
    name = "moved_meeting"
    answer_type = AnswerType.DATETIME
    difficulties = (Difficulty.MEDIUM,)

    what = Choice(("webinar", "board meeting", "workshop", "thesis defence"))
    who = Choice(places.NAMES)
    season = Choice(UNSETTLED_DAYS)

    opening = Opening(
        "Our {q.what} has been postponed, and {q.who} is dialling in from another time zone.",
        "We've pushed back the {q.what}, and I have to tell {q.who}, who joins from another time zone.",
    )
    home = Fact(
        PLACE,
        places.CHANGING,
        "the host is in {}",
        "the {q.what} is hosted from {}",
        called="host's city",
        asks="where the host is",
    )
    day = Fact(
        DATE,
        lambda q: workdays(q.season, -14, 2),
        "the {q.what} was first planned for {}",
        "the original date was {}",
        called="event date",
        asks="which day it was first planned for",
    )
    starts = Fact(
        CLOCK,
        times(8, 18, 30),
        "the start was set for {}, host time",
        "the original start time was {} for the host",
        called="start time",
        asks="what time the start was set for",
        on="day",
    )
    delay = Fact(
        COUNT,
        (7, 8, 9, 10, 14, 15, 21),
        "the new date is {} days later",
        "we've moved it {} days later",
        called="length of the delay",
        asks="how many days later the new date is",
    )
    away = Fact(
        PLACE,
        lambda q: places.far_from(q.home),
        "{q.who} is in {}",
        "{q.who} works in {}",
        called="other party's city",
        asks="where {q.who} is",
    )
    invited = Distractor(
        DATE,
        lambda q: workdays(q.season, -45, -20),
        "the first invitations went out on {}",
        asks="which day the first invitations went out",
    )
    invited_time = Distractor(
        CLOCK,
        times(8, 18),
        "I posted the agenda at {}",
        asks="what time I posted the agenda",
        on="invited",
    )
    guests = Distractor(
        COUNT, numbers(4, 25), "we expect {} guests", asks="how many guests to expect"
    )
    designer = Distractor(
        PLACE,
        places.CITIES,
        "the agency that made our slides is in {}",
        asks="where the agency that made our slides is",
    )
    same_clock = Convention(
        "It keeps the same clock time for the host.", "The host's local start time stays as it was."
    )
    ask = Closing(
        "What is the new date and start time for {q.who}?",
        "In {q.who}'s local date and time, when does it now start?",
    )

    def answer(self, solve: Solve) -> Value:
        local = datetime.combine(self.day, self.starts)
        theirs: datetime = solve(ShiftDays(local, self.home.zone, self.delay, self.away.zone))
        return theirs


class ReleaseWindow(Question):
    """Business days around a holiday, then elapsed time, seen from another zone."""

    name = "release_window"
    answer_type = AnswerType.DATETIME
    difficulties = (Difficulty.HARD,)

    product = Choice(("billing", "payroll", "booking", "warehouse"))
    other = Choice(("email", "phone", "payments", "search"))
    office = Choice(places.HOLIDAY_OFFICES)
    holiday = Choice(lambda q: q.office.holidays + q.office.city.clock_changes)

    opening = Opening(
        "This is the chat of our {q.office.city.name} team about the {q.product} upgrade. After sign-off comes a notice period, then the upgrade itself, then a round of checks before one far-off customer is let back in.",
        "Our team in {q.office.city.name} is planning the {q.product} upgrade: sign-off, a notice period, the upgrade itself and then checks, after which a far-off customer gets access again. Here is the thread.",
    )
    signed = Fact(
        DATE,
        lambda q: workdays(q.holiday, -12, -2),
        "the {q.product} upgrade is signed off on {}",
        "sign-off for the {q.product} upgrade is on {}",
        called="start date",
        asks="which day the {q.product} upgrade is signed off",
    )
    notice = Fact(
        COUNT,
        numbers(6, 15),
        "the {q.product} upgrade begins {} business days after its sign-off",
        "we start the {q.product} upgrade {} business days after its sign-off",
        called="lead time",
        asks="how many business days after sign-off the {q.product} upgrade begins",
    )
    starts = Fact(
        CLOCK,
        times(18, 23),
        "the {q.product} upgrade starts at {} our time",
        "work on the {q.product} upgrade begins at {} our time",
        called="start time",
        asks="what time the {q.product} upgrade starts",
        on="signed",
    )
    upgrade = Fact(
        MINUTES,
        numbers(135, 405, 15),
        "the {q.product} upgrade itself takes {}",
        "installing the {q.product} upgrade takes {}",
        called="length of a task",
        asks="how long the {q.product} upgrade itself takes",
    )
    checks = Fact(
        MINUTES,
        numbers(25, 95, 5),
        "the checks after the {q.product} upgrade take {}",
        "we need {} for the checks after the {q.product} upgrade",
        called="length of a task",
        asks="how long the checks after the {q.product} upgrade take",
    )
    customer = Fact(
        PLACE,
        lambda q: places.far_from(q.office.city),
        "the {q.product} customer is in {}",
        "the customer waiting on the {q.product} upgrade works in {}",
        called="other party's city",
        asks="where the {q.product} customer is",
    )
    other_signed = Distractor(
        DATE,
        lambda q: workdays(q.holiday, -20, 10),
        "the unrelated {q.other} upgrade is signed off on {}",
        asks="which day the unrelated {q.other} upgrade is signed off",
    )
    other_starts = Distractor(
        CLOCK,
        times(17, 23),
        "the {q.other} team starts its own upgrade at {}",
        asks="what time the {q.other} team starts its own upgrade",
        on="other_signed",
    )
    other_notice = Distractor(
        COUNT,
        numbers(3, 15),
        "the {q.other} team gives {} business days of notice for its own work",
        asks="how many business days of notice the {q.other} team gives for its own work",
    )
    other_upgrade = Distractor(
        MINUTES,
        numbers(60, 400, 10),
        "the {q.other} team's last upgrade took {}",
        asks="how long the {q.other} team's last upgrade took",
    )
    other_customer = Distractor(
        PLACE,
        places.CITIES,
        "the {q.other} team's own customer is in {}",
        asks="where the {q.other} team's own customer is",
    )
    week = Convention("Our business days are {q.office.days}.", "We work {q.office.days}.")
    counting = Convention(
        "The day of sign-off doesn't count toward the notice.",
        "Day one of the notice is the first business day after sign-off.",
    )
    no_pause = Convention(
        "Once started, the upgrade and checks run back to back, through the night if need be.",
        "The checks follow the upgrade at once, whatever the day or hour.",
    )
    ask = Closing(
        "At what date and time, in their own time zone, does the {q.product} customer get access again?",
        "When do the checks finish, in the {q.product} customer's local date and time?",
    )

    def answer(self, solve: Solve) -> Value:
        office = self.office
        day = solve(AddBusinessDays(self.signed, self.notice, office.weekend, (), office.calendar))
        starts, minutes = datetime.combine(day, self.starts), self.upgrade + self.checks
        done: datetime = solve(Arrive(starts, office.city.zone, minutes, self.customer.zone))
        return done


QUESTIONS = (CallTime, DeadlineAtHome, FlightArrival, MovedMeeting, ReleaseWindow)
