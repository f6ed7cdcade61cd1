"""Sums, products and equal groups."""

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
        "egg_baskets",
        (
            "{a} collects brown eggs and white eggs, and no others, and packs them all into wicker baskets, filling every basket.",
            "Some of the eggs that {a} gathered today are brown and the rest are white, and together they exactly fill a row of wicker baskets.",
        ),
        (
            quantity(
                "brown_eggs",
                range(24, 145, 12),
                "there are {n} brown eggs",
                "the hens laid {n} brown eggs for this batch",
                vague=SOME,
            ),
            quantity(
                "white_eggs",
                range(24, 133, 12),
                "there are {n} white eggs",
                "the batch includes {n} white eggs",
                vague=SOME,
            ),
            relation(
                "basket_size",
                "all_eggs = n * baskets",
                (4, 6, 8, 10, 12, 15, 18),
                "each wicker basket holds {n} eggs",
                "it takes {n} eggs to fill a wicker basket",
                vague=SOME,
                qualifier=("wicker", "wire"),
                entity=("basket", "bowl"),
            ),
            total(
                "all_eggs",
                "altogether there are {n} eggs",
                "brown and white together, the eggs number {n}",
            ),
            distractor(range(3, 20), "the farm also keeps {n} goats", "the farm has {n} beehives"),
        ),
        ("How many wicker baskets does {a} fill?", "How many wicker baskets are filled?"),
        "baskets",
        ("all_eggs = brown_eggs + white_eggs",),
    ),
    Story(
        "stationery_change",
        (
            "{a} buys gel pens and a notebook on a Saturday, and nothing else, and pays in cash.",
            "On Saturday {a} pays cash for a notebook and some gel pens, and buys nothing more.",
        ),
        (
            quantity(
                "pens",
                range(3, 13),
                "{a} takes {n} gel pens",
                "there are {n} gel pens in {a}'s basket",
                vague=SOME,
                entity=("{a}", "{b}"),
            ),
            relation(
                "pen_price",
                "cost_of_pens = n * pens",
                range(2, 8),
                "on every day of the week, gel pens cost {n} dollars each",
                "the shop charges {n} dollars per gel pen on every day of the week",
                qualifier=("gel", "fountain"),
                narrowed=("on every day of the week", "from Monday to Friday"),
            ),
            quantity(
                "notebook",
                range(4, 20),
                "the notebook costs {n} dollars",
                "the price of the notebook is {n} dollars",
                vague=("{n}", "several"),
                entity=("notebook", "shop's calendar"),
            ),
            quantity(
                "paid",
                range(40, 101, 10),
                "{a} hands over {n} dollars",
                "the cashier takes {n} dollars from {a}",
                vague=("{n} dollars", "some banknotes"),
            ),
            total(
                "bill",
                "the whole bill comes to {n} dollars",
                "the pens and the notebook cost {n} dollars together",
            ),
            distractor(
                range(8, 40),
                "a desk lamp in the window is priced at {n} dollars",
                "the shop has been open for {n} years",
            ),
        ),
        ("How many dollars of change does {a} get?", "What is {a}'s change, in dollars?"),
        "change",
        ("bill = cost_of_pens + notebook", "change = paid - bill"),
    ),
    Story(
        "play_takings",
        (
            "A school play sells adult tickets and child tickets for its Sunday show, and no other kind.",
            "Some of the tickets sold for the Sunday show of a school play are adult tickets, and the rest are child tickets.",
        ),
        (
            quantity(
                "adults",
                range(21, 70),
                "{n} adult tickets are sold for that show",
                "the box office sells {n} adult tickets for that show",
                vague=SOME,
            ),
            relation(
                "adult_price",
                "adult_takings = n * adults",
                range(8, 17),
                "an adult ticket costs {n} dollars at all shows",
                "at all shows, adult tickets are {n} dollars each",
                narrowed=("all shows", "the Friday shows"),
            ),
            quantity(
                "children",
                range(12, 50),
                "{n} child tickets are sold for that show",
                "the box office sells {n} child tickets for that show",
                vague=SOME,
            ),
            relation(
                "child_price",
                "child_takings = n * children",
                range(2, 8),
                "a child ticket costs {n} dollars",
                "each child ticket is {n} dollars",
                entity=("child ticket", "poster"),
            ),
            total(
                "adults + children",
                "in all, {n} tickets are sold for that show",
                "that show sells {n} tickets altogether",
            ),
            distractor(range(9, 31), "the cast has {n} actors", "the play was rehearsed {n} times"),
        ),
        (
            "How many dollars do the tickets for the Sunday show bring in?",
            "What are the ticket takings for the Sunday show, in dollars?",
        ),
        "takings",
        ("takings = adult_takings + child_takings",),
    ),
)
