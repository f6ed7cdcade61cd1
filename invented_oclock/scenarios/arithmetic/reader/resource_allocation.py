"""The wordings of the `resource_allocation` stories."""

from invented_oclock.scenarios.arithmetic.reader.grammar import ReadClue, StoryGrammar

GRAMMARS = {
    "party_budget": StoryGrammar(
        openings=[
            "{who} spends the whole budget for a December party on the hall, a hot meal for each guest, and music",
            "The budget for {who}'s December party pays for the hall and for each guest's hot meal, and all the rest goes on music",
        ],
        questions=[
            "How many dollars (?:does {who} spend|go) on music",
        ],
        asked="music",
        laws=["budget = hall + meals + music"],
        facts={
            "budget": ReadClue(
                "budget = n",
                "{who} has <# dollars/vague:a fixed sum> to spend",
                "the budget is <# dollars/vague:a fixed sum>",
            ),
            "hall": ReadClue(
                "hall = n",
                "<in any month/narrowed:from June to August>, hiring the hall takes <#/vague:a few hundred> dollars",
                "the hall costs <#/vague:a few hundred> dollars <in any month/narrowed:from June to August>",
            ),
            "guests": ReadClue(
                "guests = n",
                "<#/vague:a number of> guests are coming",
                "there are <#/vague:a number of> guests",
            ),
            "meal_price": ReadClue(
                "meals = n * guests",
                "a <hot/qualifier:cold> meal costs # dollars per guest",
                "the caterer charges # dollars for each <hot/qualifier:cold> meal",
            ),
            "total": ReadClue(
                "hall + meals = n",
                "between them, the hall and the meals take # dollars",
                "the hall and the meals cost # dollars together",
            ),
            "distractor": ReadClue(None, "the hall has # windows", "the party lasts # hours"),
        },
    ),
    "field_split": StoryGrammar(
        openings=[
            "Part of {who}'s farm grows only wheat, part only barley, and all the rest only oats",
            "{who} divides all of a farm's land among wheat, barley and oats, with no overlap",
        ],
        questions=[
            "How many hectares does {who} have left for oats",
            "How many hectares of oats does {who} grow",
        ],
        asked="oats",
        laws=["land = wheat + barley + oats"],
        facts={
            "land": ReadClue(
                "land = n",
                "<{who}'s farm/entity:the farm next door> covers <#/vague:many> hectares",
                "there are <#/vague:many> hectares on <{who}'s farm/entity:the farm next door>",
            ),
            "wheat_share": ReadClue(
                "100 * wheat = n * land",
                "{who} sows wheat on <# percent/vague:a share> of the land",
                "wheat takes <# percent/vague:a share> of {who}'s land",
            ),
            "barley": ReadClue(
                "barley = n",
                "{who} gives barley <#/vague:a number of> hectares",
                "{who} grows <#/vague:a number of> hectares of barley",
            ),
            "total": ReadClue(
                "wheat + barley = n",
                "# hectares in all are under wheat or barley",
                "wheat and barley cover # hectares together",
            ),
            "distractor": ReadClue(
                None, "the farm lies # km from town", "the farm owns # tractors"
            ),
        },
    ),
    "grant_shares": StoryGrammar(
        openings=[
            "A council pays an audit fee out of a grant, puts a reserve aside from it, and splits all the rest equally among its youth clubs",
            r"A grant covers an audit fee and a reserve\. All that remains is shared equally among a council's youth clubs",
        ],
        questions=[
            "How many dollars does each youth club get",
            "What is each youth club's share, in dollars",
        ],
        asked="share",
        laws=["grant = fee + reserve + rest"],
        facts={
            "grant": ReadClue(
                "grant = n", "the grant (?:comes to|is) <#/vague:several thousand> dollars"
            ),
            "fee": ReadClue("fee = n", "the audit (?:costs|fee is) <# dollars/vague:a modest sum>"),
            "reserve_multiple": ReadClue(
                "reserve = n * fee",
                "the council reserves <#/vague:several> times as much as it pays for the audit",
                "the reserve is <#/vague:several> times the audit fee",
            ),
            "clubs": ReadClue(
                "rest = n * share",
                "(?:the council has|there are) <#/vague:a number of> <youth/qualifier:pensioners'> clubs",
            ),
            "total": ReadClue(
                "fee + reserve = n",
                "# dollars in all go to the fee and the reserve",
                "the fee and the reserve add up to # dollars",
            ),
            "distractor": ReadClue(
                None, "applying for the grant took # days", "the council has # members"
            ),
        },
    ),
}
