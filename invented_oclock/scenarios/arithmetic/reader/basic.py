"""The wordings of the `basic_arithmetic` stories."""

from invented_oclock.scenarios.arithmetic.reader.grammar import Fact, Grammar

GRAMMARS = {
    "egg_baskets": Grammar(
        openings=[
            (
                "{who} collects brown eggs and white eggs, and no others, and packs them "
                "all into wicker baskets, filling every basket"
            ),
            (
                "Some of the eggs that {who} gathered today are brown and the rest are "
                "white, and together they exactly fill a row of wicker baskets"
            ),
        ],
        questions=[
            "How many wicker baskets (?:are filled|does {who} fill)",
        ],
        asked="baskets",
        laws=["eggs = brown + white"],
        facts={
            "brown_eggs": Fact(
                "brown = n",
                "the hens laid <#/vague:a number of> brown eggs for this batch",
                "there are <#/vague:a number of> brown eggs",
            ),
            "white_eggs": Fact(
                "white = n", "(?:the batch includes|there are) <#/vague:a number of> white eggs"
            ),
            "basket_size": Fact(
                "eggs = n * baskets",
                (
                    "each <wicker/qualifier:wire> <basket/entity:bowl> holds <#/vague:a "
                    "number of> eggs"
                ),
                (
                    "it takes <#/vague:a number of> eggs to fill a <wicker/qualifier:wire> "
                    "<basket/entity:bowl>"
                ),
            ),
            "total": Fact(
                "eggs = n",
                "altogether there are # eggs",
                "brown and white together, the eggs number #",
            ),
            "distractor": Fact(None, "the farm also keeps # goats", "the farm has # beehives"),
        },
    ),
    "stationery_change": Grammar(
        openings=[
            "On Saturday {who} pays cash for a notebook and some gel pens, and buys nothing more",
            (
                "{who} buys gel pens and a notebook on a Saturday, and nothing else, and "
                "pays in cash"
            ),
        ],
        questions=[
            "How many dollars of change does {who} get",
            "What is {who}'s change, in dollars",
        ],
        asked="change",
        laws=["bill = pen_cost + notebook", "change = paid - bill"],
        facts={
            "pens": Fact(
                "pens = n",
                "{who} takes <#/vague:a number of> gel pens",
                "there are <#/vague:a number of> gel pens in {who}'s basket",
            ),
            "pen_price": Fact(
                "pen_cost = n * pens",
                (
                    "<on every day of the week/narrowed:from Monday to Friday>, "
                    "<gel/qualifier:fountain> pens cost # dollars each"
                ),
                (
                    "the shop charges # dollars per <gel/qualifier:fountain> pen <on every day "
                    "of the week/narrowed:from Monday to Friday>"
                ),
            ),
            "notebook": Fact(
                "notebook = n",
                "the <notebook/entity:shop's calendar> costs <#/vague:several> dollars",
                "the price of the <notebook/entity:shop's calendar> is <#/vague:several> dollars",
            ),
            "paid": Fact(
                "paid = n",
                "{who} hands over <# dollars/vague:some banknotes>",
                "the cashier takes <# dollars/vague:some banknotes> from {who}",
            ),
            "total": Fact(
                "bill = n",
                "the pens and the notebook cost # dollars together",
                "the whole bill comes to # dollars",
            ),
            "distractor": Fact(
                None,
                "a desk lamp in the window is priced at # dollars",
                "the shop has been open for # years",
            ),
        },
    ),
    "play_takings": Grammar(
        openings=[
            (
                "A school play sells adult tickets and child tickets for its Sunday show, "
                "and no other kind"
            ),
            (
                "Some of the tickets sold for the Sunday show of a school play are adult "
                "tickets, and the rest are child tickets"
            ),
        ],
        questions=[
            "How many dollars do the tickets for the Sunday show bring in",
            "What are the ticket takings for the Sunday show, in dollars",
        ],
        asked="takings",
        laws=["takings = from_adults + from_children"],
        facts={
            "adults": Fact(
                "adults = n",
                "<#/vague:a number of> adult tickets are sold for that show",
                "the box office sells <#/vague:a number of> adult tickets for that show",
            ),
            "children": Fact(
                "children = n",
                "<#/vague:a number of> child tickets are sold for that show",
                "the box office sells <#/vague:a number of> child tickets for that show",
            ),
            "adult_price": Fact(
                "from_adults = n * adults",
                "an adult ticket costs # dollars at <all/narrowed:the Friday> shows",
                "at <all/narrowed:the Friday> shows, adult tickets are # dollars each",
            ),
            "child_price": Fact(
                "from_children = n * children",
                "a <child ticket/entity:poster> costs # dollars",
                "each <child ticket/entity:poster> is # dollars",
            ),
            "total": Fact(
                "adults + children = n",
                "in all, # tickets are sold for that show",
                "that show sells # tickets altogether",
            ),
            "distractor": Fact(None, "the cast has # actors", "the play was rehearsed # times"),
        },
    ),
}
