"""A repeating trip, a flight across zones, and a drive timed to meet it."""

from datetime import datetime

from invented_oclock.core.values import AnswerType, Value
from invented_oclock.scenarios.scheduling import places
from invented_oclock.scenarios.scheduling.kinds import (
    CLOCK,
    COUNT,
    DATE,
    MINUTES,
    PLACE,
    WEEKS_APART,
)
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
from invented_oclock.scenarios.scheduling.ranges import ANY_DAY, days, numbers, times
from invented_oclock.solvers.problems import Arrive, LeaveBy, NthOccurrence


class AirportPickup(Question):
    name = "airport_pickup"
    answer_type = AnswerType.DATETIME
    difficulties = (Difficulty.HARD,)

    traveller = Choice(("Ms Okafor", "Mr Lindqvist", "Ms Tanaka", "Mr Haddad"))
    other = Choice(("Ms Moreau", "Mr Singh", "Ms Novak", "Mr Alvarez"))
    season = Choice(ANY_DAY)
    hour = Choice(numbers(6, 20))

    opening = Opening(
        "This is our chat about {q.traveller}, who makes a series of visits to our site, always on the same direct flight. Our driver waits at the arrivals exit, after passport control.",
        "{q.traveller} flies in to our site for a series of visits, each time on the same direct flight, and is met by our driver after passport control. Here is the team's thread.",
    )
    origin = Fact(
        PLACE,
        places.CHANGING,
        "{q.traveller} flies from {}",
        "{q.traveller}'s flight starts in {}",
        called="departure city",
        asks="where {q.traveller} flies from",
    )
    site = Fact(
        PLACE,
        lambda q: places.flights_from(q.origin),
        "our site is in {}",
        "the site that {q.traveller} visits is in {}",
        called="arrival city",
        asks="where the site is",
    )
    first = Fact(
        DATE,
        lambda q: days(q.season, 0, 13),
        "{q.traveller}'s first flight leaves on {}, local date",
        "{q.traveller} takes off for the first visit on {}, local date",
        called="start date",
        asks="which day {q.traveller}'s first flight leaves",
    )
    every = Fact(
        WEEKS_APART,
        (1, 2, 3, 4),
        "{q.traveller} makes the trip {}",
        "{q.traveller}'s visits repeat {}",
        called="repeat interval",
        asks="how often {q.traveller} makes the trip",
    )
    visits = Fact(
        COUNT,
        numbers(6, 13),
        "{q.traveller} is making {} visits in all",
        "{q.traveller}'s contract covers {} visits in all",
        called="number of repeats",
        asks="how many visits {q.traveller} is making",
    )
    departs = Fact(
        CLOCK,
        lambda q: times(q.hour, q.hour + 3, 10),
        "{q.traveller}'s flight always departs at {} local time",
        "{q.traveller} always takes off at {} local time",
        called="departure time",
        asks="what time {q.traveller}'s flight departs",
        on="first",
    )
    flight = Fact(
        MINUTES,
        lambda q: places.flight_times(q.origin, q.site),
        "{q.traveller}'s flight lasts {}",
        "{q.traveller} is in the air for {}",
        called="flight time",
        asks="how long {q.traveller}'s flight lasts",
    )
    passport = Fact(
        MINUTES,
        numbers(20, 70, 5),
        "{q.traveller} needs {} from landing to reach the exit",
        "{q.traveller} clears passport control and reaches the exit {} after landing",
        called="length of a stop",
        asks="how long {q.traveller} needs from landing to reach the exit",
    )
    drive = Fact(
        MINUTES,
        numbers(35, 115, 5),
        "our driver needs {} from the site to the arrivals exit",
        "the arrivals exit is {} from the site for our driver",
        called="travel time",
        asks="how long our driver needs to get there",
    )
    other_departs = Distractor(
        CLOCK,
        times(6, 22, 10),
        "{q.other}'s flight to the trade fair departs at {} local time",
        "{q.other} takes off for the trade fair at {} local time",
        asks="what time {q.other}'s flight to the trade fair departs",
        on="other_day",
    )
    other_day = Distractor(
        DATE,
        lambda q: days(q.season, 14, 60),
        "{q.other} leaves for the trade fair on {}",
        asks="which day {q.other} leaves for the trade fair",
    )
    other_origin = Distractor(
        PLACE,
        places.CITIES,
        "{q.other} flies to the trade fair from {}",
        asks="where {q.other} flies to the trade fair from",
    )
    other_flight = Distractor(
        MINUTES,
        numbers(120, 700, 5),
        "{q.other}'s flight to the trade fair lasts {}",
        asks="how long {q.other}'s flight to the trade fair lasts",
    )
    other_every = Distractor(
        WEEKS_APART,
        (1, 2, 3, 4),
        "{q.other} visits our other factory {}",
        asks="how often {q.other} visits our other factory",
    )
    other_visits = Distractor(
        COUNT,
        numbers(3, 12),
        "{q.other} made {} visits last year",
        asks="how many visits {q.other} made last year",
    )
    timing = Convention(
        "The driver should reach the exit at the same moment as {q.traveller}.",
        "We time it so that neither the driver nor {q.traveller} has to wait.",
    )
    ask = Closing(
        "For {q.traveller}'s last visit, at what local date and time should the driver leave the site?",
        "When does the driver set off from the site to collect {q.traveller} for the final visit? I need the local date and time.",
    )

    def answer(self, solve: Solve) -> Value:
        first, zone = datetime.combine(self.first, self.departs), self.site.zone
        last = solve(NthOccurrence(first, f"FREQ=WEEKLY;INTERVAL={self.every}", self.visits))
        exits = solve(Arrive(last, self.origin.zone, self.flight + self.passport, zone))
        leave: datetime = solve(LeaveBy(exits, zone, self.drive, zone))
        return leave
