"""Five people in a row, for the missing-premise pairs. The answer is a name."""

from invented_oclock.core.values import AnswerType
from invented_oclock.scenarios.arithmetic.story import Story, distractor, order, quantity, relation

_PLACES = range(1, 6)
_STEPS = range(1, 5)

STORIES = (
    Story(
        "race_finish",
        (
            "{everyone} were the only runners in the final of a race meeting, and finished in places 1 to 5 with no ties.",
            "In the final of a race meeting, {everyone} took places 1 to 5, with no ties.",
        ),
        (
            quantity(
                "anchor",
                range(2, 5),
                "{a} finished in place {n}",
                "place {n} went to {a}",
                means="{a} = n",
            ),
            relation(
                "behind",
                "{b} = {a} + n",
                range(1, 4),
                "{b} finished exactly {n} place{s} behind {a}",
                "{a} came in exactly {n} place{s} ahead of {b}",
            ),
            relation(
                "ahead",
                "{c} = {a} - n",
                range(1, 4),
                "{c} finished exactly {n} place{s} ahead of {a}",
                "{a} came in exactly {n} place{s} behind {c}",
            ),
            order(
                "{d} < {e}",
                "{d} finished somewhere ahead of {e}",
                "{e} finished somewhere behind {d}",
            ),
            quantity(
                "marker",
                _PLACES,
                "in every round, the runner in the red cap finished in place {n}",
                "the runner in the red cap ended up in place {n} in every round",
                means="red_cap = n",
                vague=("place {n}", "a certain place"),
                entity=("cap", "vest"),
                qualifier=("red", "green"),
                narrowed=("every round", "every round before the final"),
            ),
            relation(
                "target",
                "captain = red_cap + n",
                _STEPS,
                "in the final, the club captain finished exactly {n} place{s} behind the runner in the red cap",
                "in the final, the runner in the red cap came in exactly {n} place{s} ahead of the club captain",
                vague=("exactly {n} place{s}", "somewhere"),
                entity=("captain", "treasurer"),
            ),
            distractor(
                range(40, 200, 10),
                "{n} people watched the final",
                "the meeting drew {n} spectators",
            ),
        ),
        (
            "Which of the finalists is the club captain?",
            "The club captain ran in the final. What is the captain's name?",
        ),
        "captain",
        (),
        AnswerType.TEXT,
    ),
    Story(
        "office_desks",
        (
            "On Friday, {everyone} each sit at a different desk in a row, numbered 1 to 5 from left to right.",
            "A row of desks is numbered 1 to 5 from left to right. On Friday, {everyone} take a desk each.",
        ),
        (
            quantity(
                "anchor", range(1, 4), "{a} sits at desk {n}", "desk {n} is {a}'s", means="{a} = n"
            ),
            relation(
                "right",
                "{b} = {a} + n",
                range(2, 5),
                "{b} sits exactly {n} desk{s} to the right of {a}",
                "{a} sits exactly {n} desk{s} to the left of {b}",
            ),
            relation(
                "left",
                "{c} = {b} - n",
                _STEPS,
                "{c} sits exactly {n} desk{s} to the left of {b}",
                "{b} sits exactly {n} desk{s} to the right of {c}",
            ),
            order(
                "{d} < {e}",
                "{d} sits somewhere to the left of {e}",
                "{e} sits somewhere to the right of {d}",
            ),
            quantity(
                "marker",
                _PLACES,
                "the senior editor sits at desk {n} on every working day",
                "on every working day, the senior editor uses desk {n}",
                means="editor = n",
                vague=("desk {n}", "a desk in this row"),
                entity=("editor", "designer"),
                qualifier=("senior", "junior"),
                narrowed=("every working day", "Mondays and Tuesdays"),
            ),
            relation(
                "target",
                "warden = editor - n",
                _STEPS,
                "the fire warden sits exactly {n} desk{s} to the left of the senior editor",
                "the senior editor sits exactly {n} desk{s} to the right of the fire warden",
                vague=("exactly {n} desk{s}", "somewhere"),
                entity=("fire warden", "first aider"),
            ),
            distractor(range(6, 20), "the office has {n} pot plants", "the office is on floor {n}"),
        ),
        (
            "Which of the people in the row is the fire warden?",
            "The fire warden is in this row on Friday. What is the warden's name?",
        ),
        "warden",
        (),
        AnswerType.TEXT,
    ),
    Story(
        "block_floors",
        (
            "This year {everyone} each live alone on a different floor of a block. Its floors are numbered 1 to 5 from the bottom, and are allotted afresh every year.",
            "A block has floors 1 to 5, counted upwards, which are allotted afresh every year. This year its only residents are {everyone}, each on a different floor.",
        ),
        (
            quantity(
                "anchor",
                range(3, 6),
                "{a} lives on floor {n}",
                "floor {n} is {a}'s",
                means="{a} = n",
            ),
            relation(
                "below",
                "{b} = {a} - n",
                range(2, 5),
                "{b} lives exactly {n} floor{s} below {a}",
                "{a} lives exactly {n} floor{s} above {b}",
            ),
            relation(
                "above",
                "{c} = {b} + n",
                _STEPS,
                "{c} lives exactly {n} floor{s} above {b}",
                "{b} lives exactly {n} floor{s} below {c}",
            ),
            order("{d} < {e}", "{d} lives somewhere below {e}", "{e} lives somewhere above {d}"),
            quantity(
                "marker",
                _PLACES,
                "the owner of the black cat was given floor {n} for this year and for last year",
                "for this year and for last year, the owner of the black cat was allotted floor {n}",
                means="cat_owner = n",
                vague=("floor {n}", "a floor of this block"),
                entity=("cat", "rabbit"),
                qualifier=("black", "ginger"),
                narrowed=("this year and for last year", "last year"),
            ),
            relation(
                "target",
                "pianist = cat_owner + n",
                _STEPS,
                "the pianist lives exactly {n} floor{s} above the owner of the black cat",
                "the owner of the black cat lives exactly {n} floor{s} below the pianist",
                vague=("exactly {n} floor{s}", "somewhere"),
                entity=("pianist", "drummer"),
            ),
            distractor(
                range(12, 90), "the block is {n} years old", "the block's car park has {n} spaces"
            ),
        ),
        (
            "Which of the residents is the pianist?",
            "The pianist lives in this block. What is the pianist's name?",
        ),
        "pianist",
        (),
        AnswerType.TEXT,
    ),
)
