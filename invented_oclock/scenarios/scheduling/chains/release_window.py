"""Business days around a holiday, then elapsed time, seen from another zone."""

from datetime import datetime

from invented_oclock.core.values import AnswerType, Value
from invented_oclock.scenarios.scheduling import places
from invented_oclock.scenarios.scheduling.kinds import CLOCK, COUNT, DATE, MINUTES, PLACE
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
from invented_oclock.scenarios.scheduling.ranges import numbers, times, workdays
from invented_oclock.solvers.problems import AddBusinessDays, Arrive


class ReleaseWindow(Question):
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
