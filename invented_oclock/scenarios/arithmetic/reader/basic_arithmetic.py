"""The wordings of the `basic_arithmetic` stories."""

from invented_oclock.scenarios.arithmetic.reader.grammar import ReadClue, StoryGrammar

GRAMMARS = {
    "egg_baskets": StoryGrammar(
        openings=[
            "{who} collects brown eggs and white eggs, and no others, and packs them all into wicker baskets, filling every basket",
            "Some of the eggs that {who} gathered today are brown and the rest are white, and together they exactly fill a row of wicker baskets",
        ],
        questions=[
            "How many wicker baskets (?:are filled|does {who} fill)",
        ],
        asked="baskets",
        laws=["eggs = brown + white"],
        facts={
            "brown_eggs": ReadClue(
                "brown = n",
                "the hens laid <#/vague:a number of> brown eggs for this batch",
                "there are <#/vague:a number of> brown eggs",
            ),
            "white_eggs": ReadClue(
                "white = n", "(?:the batch includes|there are) <#/vague:a number of> white eggs"
            ),
            "basket_size": ReadClue(
                "eggs = n * baskets",
                "each <wicker/qualifier:wire> <basket/entity:bowl> holds <#/vague:a number of> eggs",
                "it takes <#/vague:a number of> eggs to fill a <wicker/qualifier:wire> <basket/entity:bowl>",
            ),
            "total": ReadClue(
                "eggs = n",
                "altogether there are # eggs",
                "brown and white together, the eggs number #",
            ),
            "distractor": ReadClue(None, "the farm also keeps # goats", "the farm has # beehives"),
        },
    ),
    "stationery_change": StoryGrammar(
        openings=[
            "On Saturday {who} pays cash for a notebook and some gel pens, and buys nothing more",
            "{who} buys gel pens and a notebook on a Saturday, and nothing else, and pays in cash",
        ],
        questions=[
            "How many dollars of change does {who} get",
            "What is {who}'s change, in dollars",
        ],
        asked="change",
        laws=["bill = pen_cost + notebook", "change = paid - bill"],
        facts={
            "pens": ReadClue(
                "pens = n",
                "{who} takes <#/vague:a number of> gel pens",
                "there are <#/vague:a number of> gel pens in {who}'s basket",
            ),
            "pen_price": ReadClue(
                "pen_cost = n * pens",
                "<on every day of the week/narrowed:from Monday to Friday>, <gel/qualifier:fountain> pens cost # dollars each",
                "the shop charges # dollars per <gel/qualifier:fountain> pen <on every day of the week/narrowed:from Monday to Friday>",
            ),
            "notebook": ReadClue(
                "notebook = n",
                "the <notebook/entity:shop's calendar> costs <#/vague:several> dollars",
                "the price of the <notebook/entity:shop's calendar> is <#/vague:several> dollars",
            ),
            "paid": ReadClue(
                "paid = n",
                "{who} hands over <# dollars/vague:some banknotes>",
                "the cashier takes <# dollars/vague:some banknotes> from {who}",
            ),
            "total": ReadClue(
                "bill = n",
                "the pens and the notebook cost # dollars together",
                "the whole bill comes to # dollars",
            ),
            "distractor": ReadClue(
                None,
                "a desk lamp in the window is priced at # dollars",
                "the shop has been open for # years",
            ),
        },
    ),
    "play_takings": StoryGrammar(
        openings=[
            "A school play sells adult tickets and child tickets for its Sunday show, and no other kind",
            "Some of the tickets sold for the Sunday show of a school play are adult tickets, and the rest are child tickets",
        ],
        questions=[
            "How many dollars do the tickets for the Sunday show bring in",
            "What are the ticket takings for the Sunday show, in dollars",
        ],
        asked="takings",
        laws=["takings = from_adults + from_children"],
        facts={
            "adults": ReadClue(
                "adults = n",
                "<#/vague:a number of> adult tickets are sold for that show",
                "the box office sells <#/vague:a number of> adult tickets for that show",
            ),
            "children": ReadClue(
                "children = n",
                "<#/vague:a number of> child tickets are sold for that show",
                "the box office sells <#/vague:a number of> child tickets for that show",
            ),
            "adult_price": ReadClue(
                "from_adults = n * adults",
                "an adult ticket costs # dollars at <all/narrowed:the Friday> shows",
                "at <all/narrowed:the Friday> shows, adult tickets are # dollars each",
            ),
            "child_price": ReadClue(
                "from_children = n * children",
                "a <child ticket/entity:poster> costs # dollars",
                "each <child ticket/entity:poster> is # dollars",
            ),
            "total": ReadClue(
                "adults + children = n",
                "in all, # tickets are sold for that show",
                "that show sells # tickets altogether",
            ),
            "distractor": ReadClue(None, "the cast has # actors", "the play was rehearsed # times"),
        },
    ),
}
