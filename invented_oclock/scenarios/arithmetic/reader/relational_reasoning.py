"""The wordings of the `relational_reasoning` stories."""

from invented_oclock.scenarios.arithmetic.reader.grammar import ReadClue, StoryGrammar

GRAMMARS = {
    "neighbour_ages": StoryGrammar(
        openings=[
            "{who}, {who} and {who} are neighbours, and count their ages in whole years",
            r"{who}, {who} and {who} live on the same street\. All ages here are in whole years",
        ],
        questions=[
            "How old is {x:{who}}, in years",
            "What is {x:{who}}'s age in years",
        ],
        asked="x",
        facts={
            "youngest_age": ReadClue(
                "x = n", "{x:{who}} is (?:now )?<# years old/vague:of school age>"
            ),
            "age_gap": ReadClue(
                "y - x = n",
                "{y:{who}} is <#/vague:some> years older than {x:{who}}",
                "{x:{who}} is <#/vague:some> years younger than {y:{who}}",
            ),
            "age_multiple": ReadClue(
                "y = n * x",
                "{y:{who}} is <#/vague:a whole number of> times as old as {x:{who}}",
                "{y:{who}}'s age is <#/vague:a whole number of> times {x:{who}}'s",
            ),
            "total": ReadClue(
                "x + y = n",
                "the ages of {x:{who}} and {y:{who}} add up to #",
                "the sum of {x:{who}}'s age and {y:{who}}'s age is #",
            ),
            "distractor": ReadClue(
                None, "{who} lives at number #", "there are # houses on their street"
            ),
        },
    ),
    "town_skyline": StoryGrammar(
        openings=[
            "(?:A surveyor compares|A town's landmarks are) a stone tower, a radio mast and a chimney",
        ],
        questions=[
            "How many metres tall is the chimney",
            "What is the chimney's height in metres",
        ],
        asked="chimney",
        facts={
            "tower_height": ReadClue(
                "tower = n",
                "the <stone/qualifier:town's wooden> tower is <#/vague:many> metres tall",
                "the <stone/qualifier:town's wooden> tower stands <#/vague:many> metres high",
            ),
            "mast_multiple": ReadClue(
                "mast = n * tower",
                "the radio mast has <#/vague:several> times the height of the stone tower",
                "the radio mast is <#/vague:several> times as tall as the stone tower",
            ),
            "chimney_shortfall": ReadClue(
                "mast - chimney = n",
                "the chimney is <# metres/vague:somewhat> shorter than the <radio mast/entity:church spire>",
                "the <radio mast/entity:church spire> is <# metres/vague:somewhat> taller than the chimney",
            ),
            "total": ReadClue(
                "tower + mast = n",
                "the heights of the tower and the mast add up to # metres",
                "the tower and the mast have a combined height of # metres",
            ),
            "distractor": ReadClue(
                None, "the chimney was built # years ago", "the town's bridge is # metres long"
            ),
        },
    ),
    "language_overlap": StoryGrammar(
        openings=[
            "At a college, some students take French, some take Spanish, some take both and some take neither",
            r"A college offers French and Spanish\. Some of its students take just one of them, some take both and the rest take neither",
        ],
        questions=[
            "How many students (?:are in both French and Spanish|take both languages)",
        ],
        asked="both",
        laws=["students = french + spanish - both + neither"],
        facts={
            "students": ReadClue(
                "students = n",
                "<#/vague:a number of> students attend the <college/entity:academy across the road>",
                "the <college/entity:academy across the road> has <#/vague:a number of> students",
            ),
            "french": ReadClue(
                "french = n",
                "<#/vague:dozens of> students take French, counting those who take both",
                "including those who take both, French has <#/vague:dozens of> students",
            ),
            "spanish_lead": ReadClue(
                "spanish - french = n",
                "<# more/vague:more> students take Spanish than take French",
                "Spanish has <# more/vague:more> students than French",
            ),
            "neither": ReadClue(
                "neither = n",
                "<#/vague:some> students take neither language",
                "there are <#/vague:some> students who take neither language",
            ),
            "total": ReadClue(
                "french - both = n",
                "# students take French but not Spanish",
                "French is the only language for # students",
            ),
            "distractor": ReadClue(
                None, "the college employs # teachers", "the college has # classrooms"
            ),
        },
    ),
}
