"""The wordings of the `inventory_tracking` stories."""

from invented_oclock.scenarios.arithmetic.reader.grammar import ReadClue, StoryGrammar

GRAMMARS = {
    "tile_depot": StoryGrammar(
        openings=[
            r"A depot had boxes of tiles left over from last week\. This week it took a delivery on wooden pallets, shipped an order and threw out broken boxes, and nothing else moved",
            r"A depot already had boxes of tiles in stock\. This week that stock changed only through a delivery on wooden pallets, a shipment out and some breakage",
        ],
        questions=[
            "How many boxes are in stock at the end of the week",
            "How many boxes does the depot hold when the week ends",
        ],
        asked="end",
        laws=["end = start + delivered - shipped - broken"],
        facts={
            "opening_stock": ReadClue(
                "start = n",
                "the depot held <#/vague:a number of> boxes at the start of the week",
                "the week began with <#/vague:a number of> boxes in stock",
            ),
            "pallets": ReadClue(
                "pallets = n",
                "<#/vague:a number of> wooden pallets were delivered",
                "the delivery came on <#/vague:a number of> wooden pallets",
            ),
            "pallet_size": ReadClue(
                "delivered = n * pallets",
                "each <wooden/qualifier:plastic> pallet carries <#/vague:a number of> boxes",
                "there are <#/vague:a number of> boxes on a <wooden/qualifier:plastic> pallet",
            ),
            "shipped": ReadClue(
                "shipped = n",
                "<#/vague:a number of> boxes were shipped out",
                "the shipment took <#/vague:a number of> boxes",
            ),
            "broken": ReadClue(
                "broken = n",
                "<#/vague:some> boxes broke in the depot and were thrown out",
                "breakage removed <#/vague:some> boxes from stock",
            ),
            "total": ReadClue(
                "shipped + broken = n",
                "shipped or broken, # boxes left the stock in all",
                "the shipment and the breakage together removed # boxes",
            ),
            "distractor": ReadClue(
                None, "the depot employs # drivers", "the depot has # loading bays"
            ),
        },
    ),
    "bakery_loaves": StoryGrammar(
        openings=[
            "A bakery bakes its rye loaves before opening, sells some in the morning and some in the afternoon, and keeps the rest",
            r"A bakery starts the day with a batch of rye loaves and bakes no more\. Loaves leave the shelf only by being sold, in the morning or in the afternoon",
        ],
        questions=[
            "How many rye loaves (?:are left at the end of the day|remain unsold)",
        ],
        asked="left",
        laws=["left = baked - morning - afternoon"],
        facts={
            "baked": ReadClue(
                "baked = n",
                "<#/vague:a number of> <rye/qualifier:wholemeal> loaves come out of the oven",
                "the batch has <#/vague:a number of> <rye/qualifier:wholemeal> loaves",
            ),
            "morning_sales": ReadClue(
                "morning = n",
                "<#/vague:a number of> <rye loaves/entity:croissants> are sold in the morning",
                "morning customers buy <#/vague:a number of> <rye loaves/entity:croissants>",
            ),
            "afternoon_lead": ReadClue(
                "afternoon - morning = n",
                "<# more/vague:more> rye loaves are sold in the afternoon than in the morning",
                "afternoon customers buy <# more/vague:more> rye loaves than morning customers do",
            ),
            "total": ReadClue(
                "morning + afternoon = n",
                "morning and afternoon sales add up to # rye loaves",
                "over the whole day, # rye loaves are sold",
            ),
            "distractor": ReadClue(
                None, "the bakery also sells # muffins", "there are # bagels in the window"
            ),
        },
    ),
    "helmet_stocktake": StoryGrammar(
        openings=[
            "During May, a bike shop's stock of helmets changed only through sales, customer returns and a delivery",
            r"In May a bike shop sold helmets, took some back from customers and received a delivery\. Nothing else changed its helmet stock",
        ],
        questions=[
            "How many helmets were in stock at the start of May",
            "With how many helmets did the shop begin May",
        ],
        asked="start",
        laws=["end = start - sold + returned + delivered"],
        facts={
            "sold": ReadClue(
                "sold = n",
                "<#/vague:a number of> <helmets/entity:locks> were sold",
                "the shop sold <#/vague:a number of> <helmets/entity:locks>",
            ),
            "returned": ReadClue(
                "returned = n",
                "<#/vague:some> returned helmets went back into stock",
                "customers returned <#/vague:some> helmets to stock",
            ),
            "delivery_multiple": ReadClue(
                "delivered = n * returned",
                "<#/vague:several> times as many helmets were delivered as were returned",
                "the delivery held <#/vague:several> times as many helmets as customers returned",
            ),
            "closing_stock": ReadClue(
                "end = n",
                "the count at the end of May found <#/vague:a number of> helmets",
                "there were <#/vague:a number of> helmets in stock at the end of May",
            ),
            "total": ReadClue(
                "returned + delivered = n",
                "in all, # helmets came into stock during May",
                "returns and the delivery added # helmets between them",
            ),
            "distractor": ReadClue(
                None, "the shop has # bikes on display", "the shop repaired # bikes that month"
            ),
        },
    ),
}
