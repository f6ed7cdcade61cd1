"""Amounts that are known only through each other."""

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
        "neighbour_ages",
        (
            "{a}, {b} and {c} are neighbours, and count their ages in whole years.",
            "{a}, {b} and {c} live on the same street. All ages here are in whole years.",
        ),
        (
            quantity(
                "youngest_age",
                range(4, 16),
                "{a} is {n} years old",
                "{a} is now {n} years old",
                entity=("{a}", "{d}"),
                vague=("{n} years old", "of school age"),
            ),
            relation(
                "age_gap",
                "middle_age = youngest_age + n",
                range(2, 12),
                "{b} is {n} years older than {a}",
                "{a} is {n} years younger than {b}",
                vague=("{n} years", "some years"),
                entity=("{a}", "{d}"),
            ),
            relation(
                "age_multiple",
                "oldest_age = n * middle_age",
                range(2, 6),
                "{c} is {n} times as old as {b}",
                "{c}'s age is {n} times {b}'s",
                vague=("{n} times", "a whole number of times"),
            ),
            total(
                "youngest_age + middle_age",
                "the ages of {a} and {b} add up to {n}",
                "the sum of {a}'s age and {b}'s age is {n}",
            ),
            distractor(
                range(20, 90), "there are {n} houses on their street", "{c} lives at number {n}"
            ),
        ),
        ("How old is {c}, in years?", "What is {c}'s age in years?"),
        "oldest_age",
    ),
    Story(
        "town_skyline",
        (
            "A town's landmarks are a stone tower, a radio mast and a chimney.",
            "A surveyor compares a stone tower, a radio mast and a chimney.",
        ),
        (
            quantity(
                "tower_height",
                range(18, 48),
                "the stone tower is {n} metres tall",
                "the stone tower stands {n} metres high",
                vague=("{n}", "many"),
                qualifier=("stone", "town's wooden"),
            ),
            relation(
                "mast_multiple",
                "mast_height = n * tower_height",
                range(2, 7),
                "the radio mast is {n} times as tall as the stone tower",
                "the radio mast has {n} times the height of the stone tower",
                vague=("{n}", "several"),
            ),
            relation(
                "chimney_shortfall",
                "chimney_height = mast_height - n",
                range(5, 35),
                "the chimney is {n} metres shorter than the radio mast",
                "the radio mast is {n} metres taller than the chimney",
                vague=("{n} metres", "somewhat"),
                entity=("radio mast", "church spire"),
            ),
            total(
                "tower_height + mast_height",
                "the heights of the tower and the mast add up to {n} metres",
                "the tower and the mast have a combined height of {n} metres",
            ),
            distractor(
                range(40, 130, 5),
                "the town's bridge is {n} metres long",
                "the chimney was built {n} years ago",
            ),
        ),
        ("How many metres tall is the chimney?", "What is the chimney's height in metres?"),
        "chimney_height",
    ),
    Story(
        "language_overlap",
        (
            "A college offers French and Spanish. Some of its students take just one of them, some take both and the rest take neither.",
            "At a college, some students take French, some take Spanish, some take both and some take neither.",
        ),
        (
            quantity(
                "students",
                range(70, 111, 2),
                "the college has {n} students",
                "{n} students attend the college",
                vague=SOME,
                entity=("the college", "the academy across the road"),
            ),
            quantity(
                "french",
                range(32, 56),
                "{n} students take French, counting those who take both",
                "including those who take both, French has {n} students",
                vague=("{n}", "dozens of"),
            ),
            relation(
                "spanish_lead",
                "spanish = french + n",
                range(2, 15),
                "{n} more students take Spanish than take French",
                "Spanish has {n} more students than French",
                vague=("{n} more", "more"),
            ),
            quantity(
                "neither",
                range(4, 21),
                "{n} students take neither language",
                "there are {n} students who take neither language",
                vague=("{n}", "some"),
            ),
            total(
                "only_french",
                "{n} students take French but not Spanish",
                "French is the only language for {n} students",
            ),
            distractor(
                range(6, 20), "the college has {n} classrooms", "the college employs {n} teachers"
            ),
        ),
        (
            "How many students take both languages?",
            "How many students are in both French and Spanish?",
        ),
        "both",
        (
            "language_students = students - neither",
            "french = only_french + both",
            "spanish = only_spanish + both",
            "language_students = only_french + only_spanish + both",
        ),
    ),
)
