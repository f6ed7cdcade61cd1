"""The wordings of the `sequential_steps` stories."""

from invented_oclock.scenarios.arithmetic.reader.grammar import ReadClue, StoryGrammar

GRAMMARS = {
    "tram_riders": StoryGrammar(
        openings=[
            r"A tram carries passengers from its terminus to Mill Lane and on to the harbour, with no other stops\. People get off and on at Mill Lane, but only get off at the harbour",
            "After leaving its terminus, a tram stops only at Mill Lane, where passengers get off and on, and then at the harbour, where passengers only get off",
        ],
        questions=[
            "How many passengers are aboard when the tram leaves the harbour",
            "How many passengers stay on the tram after the harbour",
        ],
        asked="end",
        laws=["end = start - off_first + boarding - off_second"],
        facts={
            "at_start": ReadClue(
                "start = n",
                "<#/vague:a number of> passengers are aboard as the <tram/entity:airport bus> sets out from the terminus",
                "the <tram/entity:airport bus> leaves the terminus with <#/vague:a number of> passengers",
            ),
            "off_at_mill_lane": ReadClue(
                "off_first = n",
                "<#/vague:some> passengers get off at Mill Lane",
                "at Mill Lane, <#/vague:some> people step off",
            ),
            "boarding_lead": ReadClue(
                "boarding - off_first = n",
                "at Mill Lane, <# more/vague:more> people get on than get off",
                "the tram picks up <# more/vague:more> people at Mill Lane than it drops there",
            ),
            "off_at_harbour": ReadClue(
                "off_second = n",
                "<#/vague:some> passengers get off at the harbour",
                "at the harbour, <#/vague:some> people step off",
            ),
            "total": ReadClue(
                "off_first + off_second = n",
                "over both stops, # people get off in all",
                "Mill Lane and the harbour see # people get off between them",
            ),
            "distractor": ReadClue(
                None, "the driver has worked this line for # months", "the tram is # years old"
            ),
        },
    ),
    "balloon_height": StoryGrammar(
        openings=[
            "A balloon in flight changes height only by rising over a wood, then dropping over a lake, then rising over a village",
            "A hovering balloon climbs over a wood, sinks over a lake and climbs again over a village, with no other change in height",
        ],
        questions=[
            "How many metres up is the balloon at the end",
            "What is the balloon's final height, in metres",
        ],
        asked="end",
        laws=["end = start + wood - lake + village"],
        facts={
            "start_height": ReadClue(
                "start = n",
                "the balloon starts at a height of <#/vague:a few hundred> metres",
                "to begin with, the balloon is <#/vague:a few hundred> metres up",
            ),
            "wood_climb": ReadClue(
                "wood = n",
                "over the wood the balloon climbs <#/vague:a number of> metres",
                "the balloon gains <#/vague:a number of> metres over the wood",
            ),
            "drop_shortfall": ReadClue(
                "wood - lake = n",
                "over the lake the balloon loses <# metres/vague:somewhat> less than it gained over the wood",
                "the drop over the lake is <# metres/vague:somewhat> less than the climb over the wood",
            ),
            "village_climb": ReadClue(
                "village = n",
                "over the village <the balloon/entity:a passing glider> climbs <#/vague:a number of> metres",
                "<the balloon/entity:a passing glider> gains <#/vague:a number of> metres over the village",
            ),
            "total": ReadClue(
                "wood + village = n",
                "not counting the drop, the balloon climbs # metres in all",
                "the climbs over the wood and the village total # metres",
            ),
            "distractor": ReadClue(
                None, "the basket carries # people", "the pilot has flown for # years"
            ),
        },
    ),
    "quiz_score": StoryGrammar(
        openings=[
            r"In the final of a quiz, {who} adds the points from a music round to those carried over from the heats, then plays a gold card that multiplies the score, then loses points to a penalty\. Nothing else counts",
            "{who} carries points over into a quiz final, where that score changes only in these steps, in order: a music round adds points, a gold card multiplies the score, and a penalty takes points away",
        ],
        questions=[
            "How many points does {who} finish with",
            "What is {who}'s score at the end",
        ],
        asked="end",
        laws=["before_card = start + music", "end = after_card - penalty"],
        facts={
            "start_score": ReadClue(
                "start = n",
                "{who} (?:starts|comes into) the final with <#/vague:a number of> points",
            ),
            "music_points": ReadClue(
                "music = n",
                "{who} wins <#/vague:some> points in the <music/qualifier:practice> round",
                "the <music/qualifier:practice> round earns {who} <#/vague:some> points",
            ),
            "multiplier": ReadClue(
                "after_card = n * before_card",
                "a <gold/qualifier:silver> card makes a score # times as large at <every stage of the quiz/narrowed:the qualifying stage>",
                "at <every stage of the quiz/narrowed:the qualifying stage>, a <gold/qualifier:silver> card multiplies a score by #",
            ),
            "penalty": ReadClue(
                "penalty = n",
                "{who} loses <#/vague:a number of> points to the penalty",
                "the penalty costs {who} <#/vague:a number of> points",
            ),
            "total": ReadClue(
                "before_card = n",
                "just before playing the card, {who} has # points",
                "{who}'s score stands at # points straight after the music round",
            ),
            "distractor": ReadClue(
                None, "# people are in the audience", "the quiz lasts # minutes"
            ),
        },
    ),
}
