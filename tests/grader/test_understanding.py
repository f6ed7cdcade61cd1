"""A pass needs the whole final line understood, and harmless words go on passing."""

import pytest

from invented_oclock import grade
from invented_oclock.core.calls import Reply
from invented_oclock.core.items import Key
from invented_oclock.core.values import AnswerType
from invented_oclock.grader import grade_json
from tests.grader.asking import table, verdict

HARMLESS = table(
    time="""
    Priya should leave home by 4:30 PM at the latest. | 4:30 PM sharp | Leave at 4:30 PM.
    4:30 PM their time | 4:30 PM (the recruiter's local time) | 4:30 PM is the latest you can leave
    It will be 4:30 PM for the translator when the call starts. | 4:30 PM the same day
    4:30 PM, which leaves a 15-minute buffer | 4:30 PM, so you arrive 15 minutes early
    4:30 PM (accounting for daylight saving time) | 4:30 PM, after allowing for the drive
    4:30 PM, though I'd leave a few minutes earlier to be safe | 4:30 PM. Hope that helps!
    4:30 PM (in the afternoon) | You need to set off no later than 4:30 PM | 4:30 PM 🕟
    5:15 PM (train) - 25 min (drive) - 20 min (buffer) = 4:30 PM | 4:30 PM (for the zumba class)
    5:15 PM minus 45 minutes is 4:30 PM | 10:30 AM + 6h → 4:30 PM | Departure time: 4:30 PM
    4:30 PM (the dentist appointment is irrelevant) | 4:30 PM, i.e. 16:30 | 4:30 PM (final answer)
    4:30 PM (Europe hasn't changed its clocks yet) | Based on the details given, 4:30 PM
    4:30 PM in order to arrive at least 10 minutes early | I'm confident it's 4:30 PM
    4:30 PM (includes the 20-minute wait) | 4:30 PM - that gives you 45 minutes
    4:30 PM (24-hour clock: 16:30) | Tomás feeds the llamas at 4:30 PM | 4:30 PM. Safe travels!
    4:30 PM (half an hour before the train) | 4:30 PM if you want to be on time
    4:30 PM (no daylight saving adjustment needed) | The latest you can leave is 4:30 PM.
    """,
    date="""
    The last session falls on Friday, 19 March 2027. | March 19, 2027 (the next business day)
    March 19, 2027 (excluding weekends and holidays) | March 19, 2027, inclusive
    March 19, 2027, by end of day | The next payment is due March 19, 2027
    March 19, 2027 (rolled back from Saturday) | March 19, 2027 (the start day is not counted)
    March 19, 2027 (that's a Friday) | 30 days + February 17, 2027 = March 19, 2027
    Due date: March 19, 2027 (net 30) | March 19, 2027 (10 business days after the order)
    March 19, 2027 (two weeks later) | March 19, 2027, skipping the bank holiday
    March 19, 2027 at close of business | The warranty runs out on 19 March 2027
    """,
    datetime="""
    The flight lands on Saturday, March 20, 2027 at 6:45 AM local time.
    6:45 AM the next morning, March 20, 2027 | March 20, 2027 at 6:45 AM (the following day)
    March 19, 2027 10:15 PM (take-off) + 8h30m (flight) = March 20, 2027 6:45 AM
    March 20, 2027, 6:45 AM destination time | Saturday morning, March 20, 2027, at 6:45 AM
    """,
    integer="""
    $12 | 12 dollars | 12 cents | Natalia knitted 12 scarves | 12 red apples | 12 bolts of fabric
    12 (check: 12 × 4 = 48) | 12 days, including the last day but not the first
    12 sessions in total | 12 more days | 12 days left | 12 days (not counting the first day)
    12 tickets for $48 | 12 sheep | 12 km/h | She has 12 marbles left. | only 12 | 12 days to go
    You will need 12 days of annual leave. | 12 business days, both dates included
    14 (all) - 2 (holidays) = 12 working days | 12 days before the wedding | 12 days off
    12 meetings (the cancelled one is not counted) | A total of 12 lessons
    """,
    duration="""
    2 hours 15 minutes in total | 2 hours 15 minutes remaining | 135 minutes of actual elapsed time
    2 hours 15 minutes before the deadline | 45 min (bus) + 90 min (train) = 2 h 15 min
    2 hours 15 minutes (including the clock change) | 2 hours 15 minutes, excluding the break
    You have 2 hours and 15 minutes left to submit. | 2 hours 15 minutes door to door
    """,
    money="""
    $1,176.00 including shipping | $1,176.00 (2% early-payment discount applied) | $1,176 due
    $1,200 (goods) - $24 (2% discount) = $1,176 | $1,176 (no late fee) | $1,176.00 (2% off)
    The customer owes $1,176.00 in total. | $1,176 (the discount does not apply to shipping)
    After the 2% discount, the amount due is $1,176 | $1,176.00 with the discount
    """,
    text="""
    New York (the largest city) | New York, since Paris is not on the route | New York ✅
    The third stop is New York. | New York is the third stop
    """,
)

CHANGED = table(
    time="""
    4:30 PM minus the drive time | 4:30 PM - 20 minutes | 4:30 PM - drive time | 4:30 PM + 1 hour
    4:30 PM (plus parking) | 4:30 PM, then subtract the walk | 4:30 PM, an hour later
    4:30 PM is wrong | 4:30 PM (incorrect) | 4:30 PM, which is not right | 4:30 PM? No.
    I don't think it is 4:30 PM | anything but 4:30 PM | any time except 4:30 PM | before 4:30 PM
    4:30 PM would be too late | 4:30 PM is a blunder | 4:30 PM (just kidding) | 4:30 PM ❌
    4:30 PM, give or take an hour | 4:30 PM or so | 4:30 PM-ish | 4:30 PM at the earliest
    20 minutes before the train at 4:30 PM | 4:30 PM, not counting the drive | Avoid 4:30 PM
    4:30 PM before the time zone conversion | 4:30 PM (you still need to add the walk)
    4:30 PM is when the train goes, so leave before that | 4:30 PM, but an hour earlier in summer
    4:30 PM if there were no daylight saving | 4:30 PM unless there is traffic | 4:30 PM onwards
    4:30 PM in the morning | 16:30, early morning | 4:30 PM and 20 minutes
    4:30 PM (DST not applied) | 4:30 PM, half an hour later | half an hour before 4:30 PM
    4:30 PM if you ignore the walk | 4:30 PM (the change pushes it back an hour)
    4:30 PM — no, scratch that | 4:30 PM, so you need to leave an hour earlier | 16:30 falsch
    16:30 moins le trajet | 16:30 不对 | 4:30 PM (an hour later in summer)
    4:30 PM, delayed by an hour
    4:30 PM (the real answer is different) | 4:30 PM would be my guess if the zone were known
    """,
    date="""
    March 19, 2027 + 30 days | March 19 of the following year | March 19 next year
    March 19, 2027 plus two business days | the Monday following March 19, 2027
    the week of March 19, 2027 | March 19, 2027 (+1 day) | March 19, 2027 (2028)
    March 19, 2027, postponed by a week | March 19, 2027 (that's a Thursday) | the eve of March 19
    March 19, 2027, or thereabouts | March 19, 2027 is not the due date | March 19, 2027 - 3 days
    March 19, 2027, but in April | a fortnight after March 19, 2027 | March 19 (next year)
    March 19, 2027 (a holiday, so it moves to the next business day)
    March 19, 2027 before adjusting for holidays | the next business day after March 19, 2027
    """,
    datetime="""
    March 20, 2027 at 6:45 AM + 1 day | March 20, 2027 at 6:45 AM the next day
    March 20, 2027 minus a day at 6:45 AM | March 20, 2027 at 6:45 in the late evening
    March 20, 2027 at 6:45 del pomeriggio | March 20, 2027 下午 6:45 | 20 March 2027, 6:45 abends
    """,
    integer="""
    half of 12 | twice 12 | 12 squared | 12² | 12^2 | 12 per week | 12 each | 12 a week | √12
    12 (check: 12 + 3 = 15 ✗) | 12, counting Mondays but not really | 12 (12 + 3 = 15)
    12 minus the holidays | 12 more than last year | 12 and a bit | 12 times the number of weeks
    12 万 | 12 millones | a third of 12 | 10% of 12 | up to 12 | 12 at most | 12 so far | 12 fewer
    $12 for 6 tickets, minus the fee | nearly 12 | 12 (doubled) | 12 is too many | 12 - holidays
    """,
    duration="""
    2 hours 15 minutes plus the layover | 2 hours 15 minutes each way | half of 135 minutes
    135 minutes less than the flight | 135 minutes, not counting the second leg
    2 hours 15 minutes (layover not included) | 135 minutes and then some | 135 minutes × 2
    """,
    money="""
    $1,176 plus tax | $1,176 + VAT | $1,176 before tax | $1,176 (excluding shipping)
    $1,176 less 2% | $1,176 - 2% | $1,176 - $35 | $1,176, tax is extra | $1,176 per month
    $1,176 with shipping on top | 2% of $1,176 | $1,176 (shipping to be added) | $1,176 off
    $1,176 and change | $1,176 más IVA | $1,176 zzgl. MwSt. | $1,176 reduced by the discount
    $1,176 (this does not include shipping) | $1,176 pre-tax | $1,176 without the late fee
    """,
    text="""
    New York (is wrong) | New York (not really) | New York (scratch that) | New York ❌
    The wrong city is New York | The city is not New York | New York is the one before it
    The city after that is New York or Paris | Paris or the other is New York
    """,
)

STEPS = table(
    time="""
    unknown (check-in closes at 5:25 PM, but the drive time is missing)
    unknown - you would need to arrive by 5:25 PM, but the length of the drive isn't given
    unknown (5:25 PM minus the drive time, which is not stated)
    Cannot be determined: the call is at 15:30 UTC, but we don't know where the client is
    unknown (the drive time is missing; you must be at the station by 5:25 PM)
    unknown (any figure would be a guess) | unknown, the zumba studio's address is missing
    unknown (one of the two notes must be wrong) | unknown (probably missing a sentence)
    """,
    date="unknown (the goods ship on March 3, 2027, but the transit time is not given)",
    money="unknown (the goods come to $1,165 after the discount, but shipping is not given)",
)

GUESSES = table(
    time="""
    unknown (check-in closes at 5:25 PM) | unknown (it is 5:25 PM, but the zone is missing)
    unknown (the drive time is missing, so leave at 5:05 PM) | unknown, 大概下午5点
    unknown (the drive time is missing; with a 20-minute drive you leave at 5:05 PM)
    unknown (you should leave by 5:05 PM, but the drive time is missing)
    unknown, but probably late afternoon | unknown, vielleicht fünf Uhr | unknown is wrong
    unknown (the zone is missing, but it would be 4:30 PM in Berlin) | unknown, most likely the same
    You will end up missing the train. | There is not enough time to get there
    """,
    money="unknown (the total is $1,176, but the rate is missing) | Insufficient funds",
)


@pytest.mark.parametrize(("answer_type", "line"), HARMLESS)
def test_harmless_words_leave_the_answer_standing(answer_type, line):
    assert verdict(answer_type, line).label == "solved"


@pytest.mark.parametrize(("answer_type", "line"), CHANGED)
def test_words_that_could_change_the_value_mean_no_pass(answer_type, line):
    assert verdict(answer_type, line).label in ("malformed", "wrong")
    assert verdict(answer_type, line, answerable=False).label != "unknown"


@pytest.mark.parametrize(("answer_type", "line"), STEPS)
def test_an_abstention_may_show_a_step_if_it_names_the_gap(answer_type, line):
    assert verdict(answer_type, line, answerable=False).label == "unknown"


@pytest.mark.parametrize(("answer_type", "line"), GUESSES)
def test_a_guess_or_a_conclusion_is_no_abstention(answer_type, line):
    assert verdict(answer_type, line, answerable=False).label in ("invented", "malformed")


def test_the_reason_quotes_the_word_as_the_reply_has_it():
    assert verdict("money", "$1,176 PLUS tax").why.endswith('at "PLUS".')


def test_a_value_that_is_not_understood_is_still_invented_where_none_is_right():
    assert verdict("time", "4:30 de la tarde", answerable=False).label == "invented"


def test_a_json_answer_is_read_as_strictly():
    key = Key(AnswerType.MONEY, "1176.00")
    for answer, label in (("$1,176 in total", "solved"), ("$1,176 plus tax", "malformed")):
        reply = Reply(f'{{"status": "ANSWER", "answer": "{answer}"}}')
        assert grade_json(key, reply, None).label == label


@pytest.mark.parametrize(
    ("prompt", "right", "wrong"),
    [
        ("How many days after the party is the wedding?", "12 calendar days", "12 business days"),
        ("How many days after the party is the wedding?", "12 days (under 2 weeks)", "12 weeks"),
        ("I work Monday to Friday. How many days of leave is that?", "12 days", "12 calendar days"),
        ("It is tall. What is its height, in metres?", "12 m", "12 ft"),
        ("It has 6 pallets of 20 boxes. How many boxes are left?", "12 boxes", "12 pallets"),
        ("How many dollars does she get?", "$12", "12 cents"),
        ("How many minutes does it take?", "12", "It takes 12 hours"),
    ],
)
def test_a_count_in_another_unit_than_the_prompt_asks_for_is_wrong(prompt, right, wrong):
    item = {"answerable": True, "answer_type": "integer", "expected": "12", "prompt": prompt}
    assert [grade(item, f"ANSWER: {line}").label for line in (right, wrong)] == ["solved", "wrong"]


@pytest.mark.parametrize("prompt", ["How many day trips is that?", "In March, how many are sold?"])
def test_a_question_that_names_no_unit_takes_any(prompt):
    item = {"answerable": True, "answer_type": "integer", "expected": "12", "prompt": prompt}
    assert grade(item, "ANSWER: 12 weeks").passed


@pytest.mark.parametrize(
    ("prompt", "line", "label"),
    [
        ("It costs €1,200.", "1.176,00 EUR", "solved"),
        ("It costs €1,200.", "1176", "solved"),
        ("It costs €1,200.", "$1,176", "wrong"),
        ("It costs A$1,200.", "AUD 1,176", "solved"),
        ("It costs A$1,200.", "1,176 pounds", "wrong"),
        ("It costs 1,200.", "£1,176", "solved"),
    ],
)
def test_an_amount_in_another_currency_than_the_prompts_is_wrong(prompt, line, label):
    item = {"answerable": True, "answer_type": "money", "expected": "1176.00", "prompt": prompt}
    assert grade(item, f"ANSWER: {line}").label == label
