"""Money and land, shared out."""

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
        "party_budget",
        (
            "{a} spends the whole budget for a December party on the hall, a hot meal for each guest, and music.",
            "The budget for {a}'s December party pays for the hall and for each guest's hot meal, and all the rest goes on music.",
        ),
        (
            quantity(
                "budget",
                range(1500, 3001, 100),
                "the budget is {n} dollars",
                "{a} has {n} dollars to spend",
                vague=("{n} dollars", "a fixed sum"),
            ),
            quantity(
                "hall",
                range(250, 701, 25),
                "the hall costs {n} dollars in any month",
                "in any month, hiring the hall takes {n} dollars",
                vague=("{n}", "a few hundred"),
                narrowed=("in any month", "from June to August"),
            ),
            quantity(
                "guests", range(18, 48), "there are {n} guests", "{n} guests are coming", vague=SOME
            ),
            relation(
                "meal_price",
                "cost_of_meals = n * guests",
                range(12, 31),
                "a hot meal costs {n} dollars per guest",
                "the caterer charges {n} dollars for each hot meal",
                qualifier=("hot", "cold"),
            ),
            total(
                "hall_and_meals",
                "the hall and the meals cost {n} dollars together",
                "between them, the hall and the meals take {n} dollars",
            ),
            distractor(range(3, 9), "the party lasts {n} hours", "the hall has {n} windows"),
        ),
        ("How many dollars go on music?", "How many dollars does {a} spend on music?"),
        "music",
        ("hall_and_meals = hall + cost_of_meals", "music = budget - hall_and_meals"),
    ),
    Story(
        "field_split",
        (
            "{a} divides all of a farm's land among wheat, barley and oats, with no overlap.",
            "Part of {a}'s farm grows only wheat, part only barley, and all the rest only oats.",
        ),
        (
            quantity(
                "land",
                range(120, 601, 20),
                "{a}'s farm covers {n} hectares",
                "there are {n} hectares on {a}'s farm",
                vague=("{n}", "many"),
                entity=("{a}'s farm", "the farm next door"),
            ),
            relation(
                "wheat_share",
                "100 * wheat = n * land",
                range(15, 61, 5),
                "wheat takes {n} percent of {a}'s land",
                "{a} sows wheat on {n} percent of the land",
                vague=("{n} percent", "a share"),
            ),
            quantity(
                "barley",
                range(22, 80, 2),
                "{a} grows {n} hectares of barley",
                "{a} gives barley {n} hectares",
                vague=SOME,
            ),
            total(
                "wheat_and_barley",
                "wheat and barley cover {n} hectares together",
                "{n} hectares in all are under wheat or barley",
            ),
            distractor(range(3, 9), "the farm owns {n} tractors", "the farm lies {n} km from town"),
        ),
        (
            "How many hectares of oats does {a} grow?",
            "How many hectares does {a} have left for oats?",
        ),
        "oats",
        ("wheat_and_barley = wheat + barley", "oats = land - wheat_and_barley"),
    ),
    Story(
        "grant_shares",
        (
            "A council pays an audit fee out of a grant, puts a reserve aside from it, and splits all the rest equally among its youth clubs.",
            "A grant covers an audit fee and a reserve. All that remains is shared equally among a council's youth clubs.",
        ),
        (
            quantity(
                "grant",
                range(3000, 7201, 300),
                "the grant is {n} dollars",
                "the grant comes to {n} dollars",
                vague=("{n}", "several thousand"),
            ),
            quantity(
                "fee",
                range(60, 361, 30),
                "the audit fee is {n} dollars",
                "the audit costs {n} dollars",
                vague=("{n} dollars", "a modest sum"),
            ),
            relation(
                "reserve_multiple",
                "reserve = n * fee",
                range(2, 8),
                "the reserve is {n} times the audit fee",
                "the council reserves {n} times as much as it pays for the audit",
                vague=("{n}", "several"),
            ),
            quantity(
                "clubs",
                range(3, 13),
                "there are {n} youth clubs",
                "the council has {n} youth clubs",
                means="amount_to_share = n * share",
                vague=SOME,
                qualifier=("youth", "pensioners'"),
            ),
            total(
                "fee + reserve",
                "the fee and the reserve add up to {n} dollars",
                "{n} dollars in all go to the fee and the reserve",
            ),
            distractor(
                range(9, 30), "the council has {n} members", "applying for the grant took {n} days"
            ),
        ),
        (
            "How many dollars does each youth club get?",
            "What is each youth club's share, in dollars?",
        ),
        "share",
        ("amount_to_share = grant - fee - reserve",),
    ),
)
