"""When do I have to leave? Legs, margins, midnight and borders."""

from datetime import date, datetime, time
from typing import NamedTuple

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


def _earlier(solve: Solve, moment: datetime, *legs: int) -> datetime:
    leave: datetime = solve(LeaveBy(moment, None, sum(legs), None))
    return leave


def _any_day_at(clock: time) -> datetime:
    return datetime.combine(date(2027, 6, 1), clock)


class Trip(NamedTuple):
    vehicle: str
    town: str
    terminal: str


class CatchDeparture(Question):
    name = "catch_departure"
    answer_type = AnswerType.TIME

    trip = Choice(
        (
            Trip("train", "Brussels", "station"),
            Trip("train", "Kunming", "station"),
            Trip("ferry", "Zanzibar", "port"),
            Trip("ferry", "Picton", "terminal"),
            Trip("coach", "Canberra", "coach station"),
            Trip("bus", "Cusco", "bus terminal"),
            Trip("bus", "Washington", "bus station"),
        )
    )
    hour = Choice(numbers(7, 19))

    by_car = Opening(
        "I'm driving to the {q.trip.terminal} to catch the {q.trip.vehicle} to {q.trip.town}, and have to check in ahead of departure.",
        "I'm booked on the {q.trip.vehicle} to {q.trip.town}, which has an early check-in, and I'll drive to the {q.trip.terminal}.",
        when=lambda q: q.easy,
    )
    by_car_and_foot = Opening(
        "I'm catching the {q.trip.vehicle} to {q.trip.town} and have to check in ahead of departure. I'll drive to a car park and walk from there to the {q.trip.terminal}.",
        "I'm booked on the {q.trip.vehicle} to {q.trip.town}, which has an early check-in. Getting to the {q.trip.terminal} means a drive and then a walk.",
        when=lambda q: not q.easy,
    )
    departs = Fact(
        CLOCK,
        lambda q: times(q.hour, q.hour + 2, 5),
        "the {q.trip.vehicle} leaves at {}",
        "my {q.trip.vehicle} departs at {}",
        called="departure time",
        asks="when the {q.trip.vehicle} leaves",
    )
    drive = Fact(
        MINUTES,
        numbers(15, 75, 5),
        "the drive takes {}",
        "I need {} for the drive",
        called="travel time",
        asks="how long the drive takes",
    )
    walk = Fact(
        MINUTES,
        numbers(4, 18),
        "the walk takes {}",
        "I need {} for the walk",
        called="travel time",
        asks="how long the walk takes",
        when=lambda q: not q.easy,
    )
    margin = Fact(
        MINUTES,
        numbers(10, 45, 5),
        "check-in closes {} before departure",
        "passengers must check in {} before departure",
        called="check-in margin",
        asks="how early check-in closes",
    )
    returns = Distractor(
        CLOCK,
        times(8, 20, 5),
        "my return trip next week starts at {}",
        "next week I set off back at {}",
        asks="when my return trip next week starts",
    )
    journey = Distractor(
        MINUTES,
        numbers(150, 330, 10),
        "the ride to {q.trip.town} lasts {}",
        "I'll be on board for {}",
        asks="how long I'll be on board",
    )
    ask = Closing(
        "What is the latest I can leave home and still make check-in?",
        "What time do I need to leave home to get there just as check-in closes?",
    )

    def answer(self, solve: Solve) -> Value:
        walk = 0 if self.easy else self.walk
        return _earlier(solve, _any_day_at(self.departs), self.drive, walk, self.margin).time()


class Errand(NamedTuple):
    event: str
    venue: str
    stop: str


class StopOnTheWay(Question):
    name = "stop_on_the_way"
    answer_type = AnswerType.TIME

    errand = Choice(
        (
            Errand("interview", "office", "print shop"),
            Errand("party", "restaurant", "bakery"),
            Errand("appointment", "clinic", "pharmacy"),
            Errand("wedding", "temple", "florist"),
            Errand("match", "stadium", "supermarket"),
        )
    )
    hour = Choice(numbers(11, 17))
    step = Choice(lambda q: (5,) if q.easy else (2, 3))

    opening = Opening(
        "I'm driving to the {q.errand.venue} for the {q.errand.event}, and I have to stop at the {q.errand.stop} on the way.",
        "On my way to the {q.errand.event} at the {q.errand.venue} I need to call in at the {q.errand.stop}.",
    )
    starts = Fact(
        CLOCK,
        lambda q: times(q.hour, q.hour + 3),
        "the {q.errand.event} starts at {}",
        "the {q.errand.event} begins at {}",
        called="start time",
        asks="when the {q.errand.event} starts",
    )
    first_leg = Fact(
        MINUTES,
        lambda q: numbers(10, 40, q.step),
        "the drive from home to the {q.errand.stop} takes {}",
        "getting from home to the {q.errand.stop} takes {}",
        called="travel time",
        asks="how long it takes from home to the {q.errand.stop}",
    )
    stay = Fact(
        MINUTES,
        numbers(5, 30, 5),
        "I'll be at the {q.errand.stop} for {}",
        "the stop itself takes {}",
        called="length of a stop",
        asks="how long I'll be at the {q.errand.stop}",
    )
    second_leg = Fact(
        MINUTES,
        lambda q: numbers(15, 55, q.step),
        "the drive from the {q.errand.stop} to the {q.errand.venue} takes {}",
        "getting from the {q.errand.stop} to the {q.errand.venue} takes {}",
        called="travel time",
        asks="how long it takes from the {q.errand.stop} to the {q.errand.venue}",
    )
    haircut = Distractor(
        CLOCK,
        times(9, 17),
        "my haircut the next day is at {}",
        "the next day I have a haircut at {}",
        asks="when my haircut is the next day",
    )
    lasts = Distractor(
        MINUTES,
        numbers(60, 180, 15),
        "the {q.errand.event} lasts {}",
        "the {q.errand.event} should run for {}",
        asks="how long the {q.errand.event} lasts",
    )
    ask = Closing(
        "What time should I leave home to arrive exactly as it starts?",
        "What is the latest I can leave home without being late?",
    )

    def answer(self, solve: Solve) -> Value:
        legs = self.first_leg, self.stay, self.second_leg
        return _earlier(solve, _any_day_at(self.starts), *legs).time()


class NightFlight(Question):
    name = "night_flight"
    answer_type = AnswerType.DATETIME

    season = Choice(ANY_DAY)
    city = Choice(("Delhi", "Doha", "Manila", "Lima", "Addis Ababa", "Seoul", "Jakarta"))

    opening = Opening(
        "I'm flying home from {q.city}, with a taxi from the hotel and a bag to drop off.",
        "My stay in {q.city} ends with a taxi to the airport, where I have a bag to drop off before my flight.",
    )
    day = Fact(
        DATE,
        lambda q: days(q.season, 0, 13),
        "my flight leaves on {}",
        "my ticket is for {}",
        called="departure date",
        asks="which day my flight leaves",
    )
    departs = Fact(
        CLOCK,
        lambda q: times(4, 7) if q.easy else times(0.25, 2, 5),
        "the flight departs at {}",
        "take-off is at {}",
        called="departure time",
        asks="what time the flight departs",
        on="day",
    )
    margin = Fact(
        MINUTES,
        (45, 50, 60, 70, 75, 90),
        "bag drop closes {} before departure",
        "the airline stops taking bags {} before departure",
        called="check-in margin",
        asks="how early bag drop closes",
    )
    taxi = Fact(
        MINUTES,
        numbers(25, 95, 5),
        "the taxi ride takes {}",
        "the airport is {} from the hotel by taxi",
        called="travel time",
        asks="how long the taxi ride takes",
    )
    back_at_work = Distractor(
        DATE,
        lambda q: days(q.season, 17, 25),
        "I'm due back at work on {}",
        "my first day back at work is {}",
        asks="which day I'm due back at work",
    )
    breakfast = Distractor(
        CLOCK,
        times(6, 8),
        "the hotel starts serving breakfast at {}",
        "breakfast at the hotel opens at {}",
        asks="what time the hotel serves breakfast",
    )
    flight = Distractor(
        MINUTES,
        numbers(180, 600, 15),
        "the flight lasts {}",
        "I'll be in the air for {}",
        asks="how long the flight lasts",
    )
    ask = Closing(
        "What is the latest date and time I can leave the hotel and still make bag drop?",
        "For what date and time should I book the taxi, to arrive just as bag drop closes?",
    )

    def answer(self, solve: Solve) -> Value:
        return _earlier(solve, datetime.combine(self.day, self.departs), self.margin, self.taxi)


class Road(NamedTuple):
    start: str
    from_zone: str
    end: str
    to_zone: str
    minutes: int


class DriveAcrossZones(Question):
    name = "drive_across_zones"
    answer_type = AnswerType.TIME
    difficulties = (Difficulty.MEDIUM,)

    road = Choice(
        (
            Road("Madrid", "Europe/Madrid", "Lisbon", "Europe/Lisbon", 370),
            Road("Lisbon", "Europe/Lisbon", "Seville", "Europe/Madrid", 280),
            Road("Warsaw", "Europe/Warsaw", "Vilnius", "Europe/Vilnius", 360),
            Road("Chicago", "America/Chicago", "Detroit", "America/Detroit", 280),
            Road("Atlanta", "America/New_York", "Nashville", "America/Chicago", 250),
            Road("Los Angeles", "America/Los_Angeles", "Phoenix", "America/Phoenix", 360),
            Road("Phoenix", "America/Phoenix", "Albuquerque", "America/Denver", 400),
            Road("Adelaide", "Australia/Adelaide", "Melbourne", "Australia/Melbourne", 490),
            Road("Brisbane", "Australia/Brisbane", "Sydney", "Australia/Sydney", 590),
        )
    )

    opening = Opening(
        "I'm driving from {q.road.start} to {q.road.end} for a concert, with one break on the way.",
        "I have concert tickets in {q.road.end}, so I'll drive over from {q.road.start} that day and take one break.",
    )
    day = Fact(DATE, ANY_DAY, "the concert is on {}", "the date of the concert is {}")
    arrive = Fact(
        CLOCK,
        times(18, 21),
        "I need to arrive at {} {q.road.end} time",
        "I have to be there at {}, {q.road.end} time",
        called="arrival time",
        asks="when I need to arrive",
    )
    drive = Fact(
        MINUTES,
        lambda q: numbers(q.road.minutes - 20, q.road.minutes + 40, 5),
        "the driving takes {}, not counting the break",
        "I'll be at the wheel for {}, plus the break",
        called="travel time",
        asks="how long the driving takes",
    )
    rest = Fact(
        MINUTES,
        numbers(20, 60, 5),
        "my break will last {}",
        "I'll stop for {}",
        called="length of a break",
        asks="how long my break will last",
    )
    checkout = Distractor(
        CLOCK,
        times(9, 11.5),
        "hotel check-out the next day is at {}",
        "I have to leave the hotel the next day at {}",
        asks="when hotel check-out is the next day",
    )
    lasts = Distractor(
        MINUTES,
        numbers(80, 170, 10),
        "the concert lasts {}",
        "the band will play for {}",
        asks="how long the concert lasts",
    )
    ask = Closing(
        "What is the latest I can set off, in {q.road.start} time?",
        "By the clock in {q.road.start}, when should I leave to arrive exactly on time?",
    )

    def answer(self, solve: Solve) -> Value:
        arrive, road = datetime.combine(self.day, self.arrive), self.road
        leave: datetime = solve(
            LeaveBy(arrive, road.to_zone, self.drive + self.rest, road.from_zone)
        )
        return leave.time()


class AirportPickup(Question):
    """A repeating trip, a flight across zones, and a drive timed to meet it."""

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


QUESTIONS = (CatchDeparture, StopOnTheWay, NightFlight, DriveAcrossZones, AirportPickup)
