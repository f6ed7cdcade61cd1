"""Speeds, flows and paces."""

from invented_oclock.scenarios.arithmetic.story import (
    SOME,
    Story,
    distractor,
    quantity,
    relation,
    total,
)

STORIES = (
    Story(
        "cycle_tour",
        (
            "{a} cycles a route that is made up of a paved stretch and a gravel stretch, and nothing else.",
            "{a}'s cycle tour has just a paved stretch and then a gravel stretch.",
        ),
        (
            quantity(
                "paved_hours",
                range(2, 8),
                "{a} rides the paved stretch for {n} hours",
                "the paved stretch takes {a} {n} hours",
                vague=("{n}", "a few"),
            ),
            relation(
                "paved_speed",
                "paved_km = n * paved_hours",
                range(18, 31),
                "on paved road {a} covers {n} km each hour",
                "{a} rides at a steady {n} km per hour on paved road",
                entity=("{a}", "{b}"),
            ),
            quantity(
                "gravel_hours",
                range(2, 7),
                "{a} rides the gravel stretch for {n} hours",
                "the gravel stretch takes {a} {n} hours",
                vague=("{n}", "a few"),
            ),
            relation(
                "gravel_speed",
                "gravel_km = n * gravel_hours",
                range(9, 18),
                "along the whole gravel stretch {a} covers {n} km each hour",
                "{a} rides at a steady {n} km per hour along the whole gravel stretch",
                narrowed=("the whole", "the opening part of the"),
            ),
            total(
                "paved_hours + gravel_hours",
                "{a} spends {n} hours riding in all",
                "the riding time for the whole route is {n} hours",
            ),
            distractor(
                range(8, 17), "the bike weighs {n} kg", "{a} has owned the bike for {n} months"
            ),
        ),
        ("How many km long is the route?", "How many km does {a} ride altogether?"),
        "route_km",
        ("route_km = paved_km + gravel_km",),
    ),
    Story(
        "pond_refill",
        (
            "{a} tops up a partly full pond with an electric pump. No other water enters or leaves.",
            "A pond is partly full, and {a} fills it using only an electric pump. It does not leak.",
        ),
        (
            quantity(
                "capacity",
                range(720, 1801, 60),
                "the pond holds {n} litres when full",
                "when full, the pond contains {n} litres",
                vague=("{n}", "hundreds of"),
                entity=("the pond", "the rain tank"),
            ),
            quantity(
                "already_in",
                range(60, 601, 60),
                "there are {n} litres in the pond to begin with",
                "the pond starts with {n} litres in it",
                vague=("{n} litres", "many litres"),
            ),
            relation(
                "pump_rate",
                "litres_to_add = n * minutes",
                (5, 6, 10, 12, 15, 20, 30),
                "the electric pump delivers {n} litres per minute",
                "every minute, the electric pump moves {n} litres",
                vague=SOME,
                qualifier=("electric", "diesel"),
            ),
            total(
                "litres_to_add",
                "filling the pond takes another {n} litres",
                "at the start, the pond is {n} litres short of full",
            ),
            distractor(
                range(4, 25),
                "the pond is home to {n} goldfish",
                "the garden fence is {n} metres long",
            ),
        ),
        (
            "How many minutes does it take to fill the pond?",
            "For how many minutes must the pump run to fill the pond?",
        ),
        "minutes",
        ("capacity = already_in + litres_to_add",),
    ),
    Story(
        "label_order",
        (
            "A print shop is working on an order of colour labels, all on the same machine, which has now paused.",
            "A machine at a print shop has printed part of an order of colour labels, and no other machine works on it.",
        ),
        (
            quantity(
                "ordered",
                range(900, 2001, 50),
                "the order is for {n} labels",
                "the customer wants {n} labels",
                vague=("{n}", "hundreds of"),
            ),
            quantity(
                "minutes_run",
                range(8, 31),
                "the machine has run on this order for {n} minutes",
                "so far the machine has spent {n} minutes printing this order",
                vague=("{n} minutes", "a good while"),
            ),
            relation(
                "pace",
                "labels_printed = n * minutes_run",
                range(12, 41, 2),
                "the machine prints {n} labels per minute for every kind of label",
                "for every kind of label, the machine's pace is {n} labels a minute",
                narrowed=("every kind of label", "black-and-white labels"),
            ),
            total(
                "labels_printed",
                "{n} labels of the order have been printed so far",
                "the machine has finished {n} labels of the order",
            ),
            distractor(range(3, 15), "the machine is {n} years old", "the shop has {n} employees"),
        ),
        ("How many labels are still to be printed?", "How many more labels does the order need?"),
        "left",
        ("left = ordered - labels_printed",),
    ),
)
