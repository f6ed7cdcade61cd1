"""Times within one day and plain calendar days, for the missing-premise pairs."""

from datetime import date

from invented_oclock.core.values import AnswerType
from invented_oclock.scenarios.arithmetic.story import Story, distractor, quantity, relation

_TIME, _DATE = AnswerType.TIME, AnswerType.DATE
_MORNING = range(8 * 60, 11 * 60 + 31, 15)
_AFTERNOON = range(13 * 60, 17 * 60 + 1, 15)


def _days(month: int) -> range:
    first = date(2027, month, 3).toordinal()
    return range(first, first + 75, 3)


STORIES = (
    Story(
        "clinic_trip",
        (
            "{a} has a dental appointment on Sunday, and gets there by an express bus from the door and then a walk, with no waiting.",
            "To reach a dental appointment on Sunday, {a} boards an express bus right outside home and then walks the rest, with no waiting.",
        ),
        (
            quantity(
                "appointment",
                _AFTERNOON,
                "{a}'s appointment is at {n}",
                "the dentist expects {a} at {n}",
                unit=_TIME,
                vague=("at {n}", "in the afternoon"),
                entity=("{a}", "{b}"),
            ),
            quantity(
                "ride",
                range(25, 71, 5),
                "on every day of the week, the express bus ride takes {n} minutes",
                "on every day of the week, the express bus needs {n} minutes for the trip",
                vague=("{n} minutes", "a good while"),
                qualifier=("express", "local"),
                narrowed=("on every day of the week", "from Monday to Friday"),
            ),
            relation(
                "walk_shortfall",
                "walk = ride - n",
                range(5, 41, 5),
                "the walk is {n} minutes shorter than {a}'s bus ride",
                "{a}'s bus ride lasts {n} minutes longer than the walk",
                vague=("{n} minutes", "somewhat"),
            ),
            distractor(_MORNING, "the clinic opens at {n}", "{a} has breakfast at {n}", unit=_TIME),
        ),
        (
            "At what time must {a} leave home to arrive exactly on time?",
            "What is the latest time at which {a} can leave home and not be late?",
        ),
        "leave",
        ("leave = appointment - ride - walk",),
        _TIME,
    ),
    Story(
        "pottery_class",
        (
            "{a} is going to an advanced pottery class at an arts centre in November.",
            "An arts centre is holding an advanced pottery class in November, and {a} has a place.",
        ),
        (
            quantity(
                "opens",
                _MORNING,
                "the arts centre opens at {n} all year round",
                "all year round, the doors of the arts centre open at {n}",
                unit=_TIME,
                vague=("at {n}", "in the morning"),
                entity=("arts centre", "swimming pool"),
                narrowed=("all year round", "from June to August"),
            ),
            relation(
                "start_delay",
                "class_start = opens + n",
                range(20, 91, 5),
                "the class starts {n} minutes after the arts centre opens",
                "the arts centre opens {n} minutes before the class begins",
                vague=("{n} minutes", "some time"),
            ),
            quantity(
                "length",
                range(50, 151, 10),
                "the advanced pottery class lasts {n} minutes",
                "the advanced pottery class runs for {n} minutes",
                vague=("{n} minutes", "a good while"),
                qualifier=("advanced", "beginners'"),
                entity=("pottery", "weaving"),
            ),
            distractor(
                _AFTERNOON,
                "the centre's cafe closes at {n}",
                "the centre's gift shop shuts at {n}",
                unit=_TIME,
            ),
        ),
        ("At what time does {a}'s class end?", "When does {a}'s class finish?"),
        "class_end",
        ("class_end = class_start + length",),
        _TIME,
    ),
    Story(
        "sofa_delivery",
        (
            "{a} orders a leather sofa for a house on an island. It is made, dispatched and then carried there. Every calendar day counts.",
            "{a}, who lives on an island, has ordered a leather sofa, which has to be made and then shipped. Weekends and holidays count as days.",
        ),
        (
            quantity(
                "ordered",
                _days(3),
                "{a}'s order was placed on {n}",
                "{a}'s order went in on {n}",
                unit=_DATE,
                vague=("on {n}", "in the first half of 2027"),
                entity=("{a}", "{b}"),
            ),
            relation(
                "making",
                "dispatched = ordered + n",
                range(9, 36),
                "a leather sofa is dispatched {n} days after it is ordered",
                "the maker sends out a leather sofa {n} days after the order date",
                vague=("{n} days", "some time"),
                qualifier=("leather", "fabric"),
            ),
            relation(
                "carriage",
                "arrives = dispatched + n",
                range(3, 15),
                "deliveries to any address arrive {n} days after dispatch",
                "a shipment reaches any address {n} days after it is dispatched",
                vague=("{n} days", "some days"),
                narrowed=("any address", "any mainland address"),
            ),
            distractor(
                _days(8),
                "the maker's next sale begins on {n}",
                "the maker's new catalogue comes out on {n}",
                unit=_DATE,
            ),
        ),
        ("On what date does {a}'s sofa arrive?", "What is the delivery date of {a}'s sofa?"),
        "arrives",
        (),
        _DATE,
    ),
    Story(
        "permit_reminder",
        (
            "{a} holds a business parking permit for the north zone. The deadline for renewing it comes before it expires, and a reminder is sent ahead of that deadline. Every calendar day counts.",
            "{a} has a business parking permit in the north zone. First the city sends a reminder, later comes the renewal deadline, and later still the permit expires. Weekends and holidays count as days.",
        ),
        (
            quantity(
                "expires",
                _days(9),
                "{a}'s parking permit expires on {n}",
                "{a}'s parking permit is due to expire on {n}",
                unit=_DATE,
                vague=("on {n}", "in the second half of 2027"),
                entity=("parking permit", "passport"),
            ),
            relation(
                "notice",
                "deadline = expires - n",
                range(7, 31),
                "a business permit expires {n} days after its renewal deadline",
                "the deadline for renewing a business permit falls {n} days before its expiry",
                vague=("{n} days", "some time"),
                qualifier=("business", "resident's"),
            ),
            relation(
                "warning",
                "reminder = deadline - n",
                range(5, 22),
                "in every zone, reminders go out {n} days before the renewal deadline",
                "a reminder is sent {n} days ahead of the renewal deadline in every zone",
                vague=("{n} days", "some days"),
                narrowed=("every zone", "the south zone"),
            ),
            distractor(
                _days(1),
                "{a} bought a van on {n}",
                "the permit office moved to a new building on {n}",
                unit=_DATE,
            ),
        ),
        ("On what date is {a}'s reminder sent?", "What date does {a}'s reminder go out?"),
        "reminder",
        (),
        _DATE,
    ),
)
