"""The wordings of the `logic` stories. In each, `x` has the lower place and `y` the higher."""

from invented_oclock.scenarios.arithmetic.reader.grammar import Links, ReadClue, StoryGrammar

GRAMMARS = {
    "race_finish": StoryGrammar(
        openings=[
            "In the final of a race meeting, {who}, {who}, {who}, {who} and {who} took places 1 to 5, with no ties",
            "{who}, {who}, {who}, {who} and {who} were the only runners in the final of a race meeting, and finished in places 1 to 5 with no ties",
        ],
        questions=[
            r"The club captain ran in the final\. What is the captain's name",
            "Which of the finalists is the club captain",
        ],
        asked="club captain",
        facts={
            "anchor": ReadClue(
                "x = n", "{x:{who}} finished in place #", "place # went to {x:{who}}"
            ),
            "marker": ReadClue(
                "x = n",
                "in <every round/narrowed:every round before the final>, the {x:runner in the <red/qualifier:green> <cap/entity:vest>} finished in <place #/vague:a certain place>",
                "the {x:runner in the <red/qualifier:green> <cap/entity:vest>} ended up in <place #/vague:a certain place> in <every round/narrowed:every round before the final>",
            ),
            "link": ReadClue(
                "y - x = n",
                "{x:{who}} (?:came in|finished) exactly # places? ahead of {y:{who}}",
                "{y:{who}} (?:came in|finished) exactly # places? behind {x:{who}}",
            ),
            "order": ReadClue(
                None,
                "{x:{who}} (?:came in|finished) somewhere ahead of {y:{who}}",
                "{y:{who}} (?:came in|finished) somewhere behind {x:{who}}",
            ),
            "target": ReadClue(
                "y - x = n",
                "in the final, the {x:runner in the red cap} (?:came in|finished) <exactly # places?/vague:somewhere> ahead of the {y:club <captain/entity:treasurer>}",
                "in the final, the {y:club <captain/entity:treasurer>} (?:came in|finished) <exactly # places?/vague:somewhere> behind the {x:runner in the red cap}",
            ),
            "distractor": ReadClue(
                None, "# people watched the final", "the meeting drew # spectators"
            ),
        },
        lineup=Links("behind", "ahead", anchor="x"),
    ),
    "office_desks": StoryGrammar(
        openings=[
            r"A row of desks is numbered 1 to 5 from left to right\. On Friday, {who}, {who}, {who}, {who} and {who} take a desk each",
            "On Friday, {who}, {who}, {who}, {who} and {who} each sit at a different desk in a row, numbered 1 to 5 from left to right",
        ],
        questions=[
            r"The fire warden is in this row on Friday\. What is the warden's name",
            "Which of the people in the row is the fire warden",
        ],
        asked="fire warden",
        facts={
            "anchor": ReadClue("x = n", "{x:{who}} sits at desk #", "desk # is {x:{who}}'s"),
            "marker": ReadClue(
                "x = n",
                "on <every working day/narrowed:Mondays and Tuesdays>, the {x:<senior/qualifier:junior> <editor/entity:designer>} uses <desk #/vague:a desk in this row>",
                "the {x:<senior/qualifier:junior> <editor/entity:designer>} sits at <desk #/vague:a desk in this row> on <every working day/narrowed:Mondays and Tuesdays>",
            ),
            "link": ReadClue(
                "y - x = n",
                "{x:{who}} sits exactly # desks? to the left of {y:{who}}",
                "{y:{who}} sits exactly # desks? to the right of {x:{who}}",
            ),
            "order": ReadClue(
                None,
                "{x:{who}} sits somewhere to the left of {y:{who}}",
                "{y:{who}} sits somewhere to the right of {x:{who}}",
            ),
            "target": ReadClue(
                "y - x = n",
                "the {x:<fire warden/entity:first aider>} sits <exactly # desks?/vague:somewhere> to the left of the {y:senior editor}",
                "the {y:senior editor} sits <exactly # desks?/vague:somewhere> to the right of the {x:<fire warden/entity:first aider>}",
            ),
            "distractor": ReadClue(None, "the office has # pot plants", "the office is on floor #"),
        },
        lineup=Links("right", "left", anchor="x"),
    ),
    "block_floors": StoryGrammar(
        openings=[
            r"A block has floors 1 to 5, counted upwards, which are allotted afresh every year\. This year its only residents are {who}, {who}, {who}, {who} and {who}, each on a different floor",
            r"This year {who}, {who}, {who}, {who} and {who} each live alone on a different floor of a block\. Its floors are numbered 1 to 5 from the bottom, and are allotted afresh every year",
        ],
        questions=[
            r"The pianist lives in this block\. What is the pianist's name",
            "Which of the residents is the pianist",
        ],
        asked="pianist",
        facts={
            "anchor": ReadClue("x = n", "{x:{who}} lives on floor #", "floor # is {x:{who}}'s"),
            "marker": ReadClue(
                "x = n",
                "for <this year and for last year/narrowed:last year>, the {x:owner of the <black/qualifier:ginger> <cat/entity:rabbit>} was allotted <floor #/vague:a floor of this block>",
                "the {x:owner of the <black/qualifier:ginger> <cat/entity:rabbit>} was given <floor #/vague:a floor of this block> for <this year and for last year/narrowed:last year>",
            ),
            "link": ReadClue(
                "y - x = n",
                "{x:{who}} lives exactly # floors? below {y:{who}}",
                "{y:{who}} lives exactly # floors? above {x:{who}}",
            ),
            "order": ReadClue(
                None,
                "{x:{who}} lives somewhere below {y:{who}}",
                "{y:{who}} lives somewhere above {x:{who}}",
            ),
            "target": ReadClue(
                "y - x = n",
                "the {x:owner of the black cat} lives <exactly # floors?/vague:somewhere> below the {y:<pianist/entity:drummer>}",
                "the {y:<pianist/entity:drummer>} lives <exactly # floors?/vague:somewhere> above the {x:owner of the black cat}",
            ),
            "distractor": ReadClue(
                None, "the block is # years old", "the block's car park has # spaces"
            ),
        },
        lineup=Links("below", "above", anchor="y"),
    ),
}
