"""Stock that comes in and goes out."""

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
        "tile_depot",
        (
            "A depot already had boxes of tiles in stock. This week that stock changed only through a delivery on wooden pallets, a shipment out and some breakage.",
            "A depot had boxes of tiles left over from last week. This week it took a delivery on wooden pallets, shipped an order and threw out broken boxes, and nothing else moved.",
        ),
        (
            quantity(
                "opening_stock",
                range(120, 400, 10),
                "the week began with {n} boxes in stock",
                "the depot held {n} boxes at the start of the week",
                vague=SOME,
            ),
            quantity(
                "pallets",
                range(3, 12),
                "the delivery came on {n} wooden pallets",
                "{n} wooden pallets were delivered",
                vague=SOME,
            ),
            relation(
                "pallet_size",
                "boxes_delivered = n * pallets",
                range(12, 49, 4),
                "each wooden pallet carries {n} boxes",
                "there are {n} boxes on a wooden pallet",
                vague=SOME,
                qualifier=("wooden", "plastic"),
            ),
            quantity(
                "shipped",
                range(45, 160, 5),
                "{n} boxes were shipped out",
                "the shipment took {n} boxes",
                vague=SOME,
            ),
            quantity(
                "broken",
                range(3, 24),
                "{n} boxes broke in the depot and were thrown out",
                "breakage removed {n} boxes from stock",
                vague=("{n}", "some"),
            ),
            total(
                "shipped + broken",
                "shipped or broken, {n} boxes left the stock in all",
                "the shipment and the breakage together removed {n} boxes",
            ),
            distractor(
                range(3, 15), "the depot employs {n} drivers", "the depot has {n} loading bays"
            ),
        ),
        (
            "How many boxes are in stock at the end of the week?",
            "How many boxes does the depot hold when the week ends?",
        ),
        "closing_stock",
        (
            "stock_after_delivery = opening_stock + boxes_delivered",
            "closing_stock = stock_after_delivery - shipped - broken",
        ),
    ),
    Story(
        "bakery_loaves",
        (
            "A bakery starts the day with a batch of rye loaves and bakes no more. Loaves leave the shelf only by being sold, in the morning or in the afternoon.",
            "A bakery bakes its rye loaves before opening, sells some in the morning and some in the afternoon, and keeps the rest.",
        ),
        (
            quantity(
                "baked",
                range(120, 260, 5),
                "the batch has {n} rye loaves",
                "{n} rye loaves come out of the oven",
                vague=SOME,
                qualifier=("rye", "wholemeal"),
            ),
            quantity(
                "morning_sales",
                range(18, 55),
                "{n} rye loaves are sold in the morning",
                "morning customers buy {n} rye loaves",
                vague=SOME,
                entity=("rye loaves", "croissants"),
            ),
            relation(
                "afternoon_lead",
                "afternoon_sales = morning_sales + n",
                range(3, 25),
                "{n} more rye loaves are sold in the afternoon than in the morning",
                "afternoon customers buy {n} more rye loaves than morning customers do",
                vague=("{n} more", "more"),
            ),
            total(
                "all_sales",
                "over the whole day, {n} rye loaves are sold",
                "morning and afternoon sales add up to {n} rye loaves",
            ),
            distractor(
                range(10, 60),
                "the bakery also sells {n} muffins",
                "there are {n} bagels in the window",
            ),
        ),
        (
            "How many rye loaves are left at the end of the day?",
            "How many rye loaves remain unsold?",
        ),
        "left",
        ("all_sales = morning_sales + afternoon_sales", "left = baked - all_sales"),
    ),
    Story(
        "helmet_stocktake",
        (
            "During May, a bike shop's stock of helmets changed only through sales, customer returns and a delivery.",
            "In May a bike shop sold helmets, took some back from customers and received a delivery. Nothing else changed its helmet stock.",
        ),
        (
            quantity(
                "sold",
                range(40, 90),
                "the shop sold {n} helmets",
                "{n} helmets were sold",
                vague=SOME,
                entity=("helmets", "locks"),
            ),
            quantity(
                "returned",
                range(2, 11),
                "customers returned {n} helmets to stock",
                "{n} returned helmets went back into stock",
                vague=("{n}", "some"),
            ),
            relation(
                "delivery_multiple",
                "delivered = n * returned",
                range(3, 10),
                "the delivery held {n} times as many helmets as customers returned",
                "{n} times as many helmets were delivered as were returned",
                vague=("{n}", "several"),
            ),
            quantity(
                "closing_stock",
                range(35, 100, 2),
                "there were {n} helmets in stock at the end of May",
                "the count at the end of May found {n} helmets",
                vague=SOME,
            ),
            total(
                "helmets_added",
                "returns and the delivery added {n} helmets between them",
                "in all, {n} helmets came into stock during May",
            ),
            distractor(
                range(12, 50),
                "the shop repaired {n} bikes that month",
                "the shop has {n} bikes on display",
            ),
        ),
        (
            "How many helmets were in stock at the start of May?",
            "With how many helmets did the shop begin May?",
        ),
        "opening_stock",
        (
            "helmets_added = returned + delivered",
            "closing_stock = opening_stock + helmets_added - sold",
        ),
    ),
)
