"""The wordings of the `rate_and_time` stories."""

from invented_oclock.scenarios.arithmetic.reader.grammar import ReadClue, StoryGrammar

GRAMMARS = {
    "cycle_tour": StoryGrammar(
        openings=[
            "{who} cycles a route that is made up of a paved stretch and a gravel stretch, and nothing else",
            "{who}'s cycle tour has just a paved stretch and then a gravel stretch",
        ],
        questions=[
            "How many km does {who} ride altogether",
            "How many km long is the route",
        ],
        asked="route",
        laws=["route = paved_km + gravel_km"],
        facts={
            "paved_hours": ReadClue(
                "paved_hours = n",
                "(?:{who} rides the paved stretch for|the paved stretch takes {who}) <#/vague:a few> hours",
            ),
            "gravel_hours": ReadClue(
                "gravel_hours = n",
                "(?:{who} rides the gravel stretch for|the gravel stretch takes {who}) <#/vague:a few> hours",
            ),
            "paved_speed": ReadClue(
                "paved_km = n * paved_hours",
                "on paved road {who} covers # km each hour",
                "{who} rides at a steady # km per hour on paved road",
            ),
            "gravel_speed": ReadClue(
                "gravel_km = n * gravel_hours",
                "along the <whole/narrowed:opening part of the> gravel stretch {who} covers # km each hour",
                "{who} rides at a steady # km per hour along the <whole/narrowed:opening part of the> gravel stretch",
            ),
            "total": ReadClue(
                "paved_hours + gravel_hours = n",
                "{who} spends # hours riding in all",
                "the riding time for the whole route is # hours",
            ),
            "distractor": ReadClue(
                None, "{who} has owned the bike for # months", "the bike weighs # kg"
            ),
        },
    ),
    "pond_refill": StoryGrammar(
        openings=[
            r"A pond is partly full, and {who} fills it using only an electric pump\. It does not leak",
            r"{who} tops up a partly full pond with an electric pump\. No other water enters or leaves",
        ],
        questions=[
            "For how many minutes must the pump run to fill the pond",
            "How many minutes does it take to fill the pond",
        ],
        asked="minutes",
        laws=["start + pumped = capacity"],
        facts={
            "capacity": ReadClue(
                "capacity = n",
                "the <pond/entity:rain tank> holds <#/vague:hundreds of> litres when full",
                "when full, the <pond/entity:rain tank> contains <#/vague:hundreds of> litres",
            ),
            "already_in": ReadClue(
                "start = n",
                "the pond starts with <#/vague:many> litres in it",
                "there are <#/vague:many> litres in the pond to begin with",
            ),
            "pump_rate": ReadClue(
                "pumped = n * minutes",
                "every minute, the <electric/qualifier:diesel> pump moves <#/vague:a number of> litres",
                "the <electric/qualifier:diesel> pump delivers <#/vague:a number of> litres per minute",
            ),
            "total": ReadClue(
                "pumped = n",
                "at the start, the pond is # litres short of full",
                "filling the pond takes another # litres",
            ),
            "distractor": ReadClue(
                None, "the garden fence is # metres long", "the pond is home to # goldfish"
            ),
        },
    ),
    "label_order": StoryGrammar(
        openings=[
            "A machine at a print shop has printed part of an order of colour labels, and no other machine works on it",
            "A print shop is working on an order of colour labels, all on the same machine, which has now paused",
        ],
        questions=[
            "How many labels are still to be printed",
            "How many more labels does the order need",
        ],
        asked="left",
        laws=["left = ordered - printed"],
        facts={
            "ordered": ReadClue(
                "ordered = n", "the (?:customer wants|order is for) <#/vague:hundreds of> labels"
            ),
            "minutes_run": ReadClue(
                "minutes = n",
                "so far the machine has spent <# minutes/vague:a good while> printing this order",
                "the machine has run on this order for <# minutes/vague:a good while>",
            ),
            "pace": ReadClue(
                "printed = n * minutes",
                "for <every kind of label/narrowed:black-and-white labels>, the machine's pace is # labels a minute",
                "the machine prints # labels per minute for <every kind of label/narrowed:black-and-white labels>",
            ),
            "total": ReadClue(
                "printed = n",
                "# labels of the order have been printed so far",
                "the machine has finished # labels of the order",
            ),
            "distractor": ReadClue(None, "the machine is # years old", "the shop has # employees"),
        },
    ),
}
