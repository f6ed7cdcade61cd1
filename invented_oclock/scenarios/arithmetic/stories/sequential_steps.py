"""One amount, changed step by step."""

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
        "tram_riders",
        (
            "After leaving its terminus, a tram stops only at Mill Lane, where passengers get off and on, and then at the harbour, where passengers only get off.",
            "A tram carries passengers from its terminus to Mill Lane and on to the harbour, with no other stops. People get off and on at Mill Lane, but only get off at the harbour.",
        ),
        (
            quantity(
                "at_start",
                range(30, 70),
                "the tram leaves the terminus with {n} passengers",
                "{n} passengers are aboard as the tram sets out from the terminus",
                vague=SOME,
                entity=("the tram", "the airport bus"),
            ),
            quantity(
                "off_at_mill_lane",
                range(4, 22),
                "{n} passengers get off at Mill Lane",
                "at Mill Lane, {n} people step off",
                vague=("{n}", "some"),
            ),
            relation(
                "boarding_lead",
                "on_at_mill_lane = off_at_mill_lane + n",
                range(2, 16),
                "at Mill Lane, {n} more people get on than get off",
                "the tram picks up {n} more people at Mill Lane than it drops there",
                vague=("{n} more", "more"),
            ),
            quantity(
                "off_at_harbour",
                range(8, 30),
                "{n} passengers get off at the harbour",
                "at the harbour, {n} people step off",
                vague=("{n}", "some"),
            ),
            total(
                "off_at_mill_lane + off_at_harbour",
                "over both stops, {n} people get off in all",
                "Mill Lane and the harbour see {n} people get off between them",
            ),
            distractor(
                range(2, 40),
                "the tram is {n} years old",
                "the driver has worked this line for {n} months",
            ),
        ),
        (
            "How many passengers are aboard when the tram leaves the harbour?",
            "How many passengers stay on the tram after the harbour?",
        ),
        "at_end",
        (
            "riders_after_mill_lane = at_start - off_at_mill_lane + on_at_mill_lane",
            "at_end = riders_after_mill_lane - off_at_harbour",
        ),
    ),
    Story(
        "balloon_height",
        (
            "A hovering balloon climbs over a wood, sinks over a lake and climbs again over a village, with no other change in height.",
            "A balloon in flight changes height only by rising over a wood, then dropping over a lake, then rising over a village.",
        ),
        (
            quantity(
                "start_height",
                range(200, 601, 20),
                "the balloon starts at a height of {n} metres",
                "to begin with, the balloon is {n} metres up",
                vague=("{n}", "a few hundred"),
            ),
            quantity(
                "wood_climb",
                range(80, 241, 10),
                "over the wood the balloon climbs {n} metres",
                "the balloon gains {n} metres over the wood",
                vague=SOME,
            ),
            relation(
                "drop_shortfall",
                "lake_drop = wood_climb - n",
                range(15, 71, 5),
                "the drop over the lake is {n} metres less than the climb over the wood",
                "over the lake the balloon loses {n} metres less than it gained over the wood",
                vague=("{n} metres less", "somewhat less"),
            ),
            quantity(
                "village_climb",
                range(35, 151, 5),
                "over the village the balloon climbs {n} metres",
                "the balloon gains {n} metres over the village",
                vague=SOME,
                entity=("the balloon", "a passing glider"),
            ),
            total(
                "wood_climb + village_climb",
                "the climbs over the wood and the village total {n} metres",
                "not counting the drop, the balloon climbs {n} metres in all",
            ),
            distractor(
                range(3, 10), "the basket carries {n} people", "the pilot has flown for {n} years"
            ),
        ),
        (
            "How many metres up is the balloon at the end?",
            "What is the balloon's final height, in metres?",
        ),
        "final_height",
        (
            "height_after_the_wood = start_height + wood_climb",
            "height_after_the_lake = height_after_the_wood - lake_drop",
            "final_height = height_after_the_lake + village_climb",
        ),
    ),
    Story(
        "quiz_score",
        (
            "In the final of a quiz, {a} adds the points from a music round to those carried over from the heats, then plays a gold card that multiplies the score, then loses points to a penalty. Nothing else counts.",
            "{a} carries points over into a quiz final, where that score changes only in these steps, in order: a music round adds points, a gold card multiplies the score, and a penalty takes points away.",
        ),
        (
            quantity(
                "start_score",
                range(12, 45),
                "{a} starts the final with {n} points",
                "{a} comes into the final with {n} points",
                vague=SOME,
                entity=("{a}", "{b}"),
            ),
            quantity(
                "music_points",
                range(6, 30),
                "the music round earns {a} {n} points",
                "{a} wins {n} points in the music round",
                vague=("{n}", "some"),
                qualifier=("music", "practice"),
            ),
            relation(
                "multiplier",
                "score_after_the_card = n * score_before_the_card",
                range(2, 8),
                "at every stage of the quiz, a gold card multiplies a score by {n}",
                "a gold card makes a score {n} times as large at every stage of the quiz",
                qualifier=("gold", "silver"),
                narrowed=("every stage of the quiz", "the qualifying stage"),
            ),
            quantity(
                "penalty",
                range(5, 35),
                "the penalty costs {a} {n} points",
                "{a} loses {n} points to the penalty",
                vague=SOME,
            ),
            total(
                "score_before_the_card",
                "just before playing the card, {a} has {n} points",
                "{a}'s score stands at {n} points straight after the music round",
            ),
            distractor(
                range(40, 200, 5), "{n} people are in the audience", "the quiz lasts {n} minutes"
            ),
        ),
        ("How many points does {a} finish with?", "What is {a}'s score at the end?"),
        "final_score",
        (
            "score_before_the_card = start_score + music_points",
            "final_score = score_after_the_card - penalty",
        ),
    ),
)
