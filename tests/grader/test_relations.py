"""The right value fails if the reply puts it short of a step, moves it, or turns it round."""

import pytest

from invented_oclock import grade
from tests.grader.asking import MISSED, endings

# In the form that `endings` reads.
QUESTIONS = [
    (
        "How long will I be paid for?",
        ("duration", "310", "5 hours 10 minutes"),
        """
        @ after the 45-minute break is deducted
        @ (5 hours 55 minutes before the break is deducted)
        @ net of the break | @ (break deducted)
        @, including the break deduction | @ / The shift is 5 hours 55 minutes before the break.
        @ / That is after the break is deducted.
        """,
        """
        @ before the 45-minute break is deducted | @ before the break | @ before breaks
        @ prior to deducting the break | @, before the break comes off | @ (before deductions)
        @ before you take off the break | @ ahead of the break deduction | @ pre-break
        @ until the break is subtracted | @ with the break still in | @ including the unpaid break
        @ (break included) | @ before the clock change is counted | Before the break comes off, @
        @ (that's before the break is taken out) | @, from which the break is deducted
        @ with the break yet to be removed | @ / That is before the break is deducted.
        @ gross | @, break and all
        @ / That's before the break. | @ / The break comes off that.
        @ / This is prior to deductions.
        """,
    ),
    (
        "How much do I pay in total?",
        ("money", "1176.00", "$1,176"),
        """
        @ after the discount | @ ($1,200 before the discount) | @, paid before the deadline
        @ (discount applied before shipping) | @ (paid before the discount deadline)
        """,
        """
        @ before the discount | @ prior to the discount | @, prior to shipping
        @ (the total before the discount is applied) | The total before shipping is @
        @ / That's before the discount. | @ / That is prior to shipping being added.
        """,
    ),
    (
        "What is the price before tax?",
        ("money", "1176.00", "$1,176"),
        "The price before tax is @",
        "The price before the discount is @",
    ),
    (
        "On what date is the last payment taken?",
        ("date", "2028-07-30", "30 July 2028"),
        """
        @ / The last payment is taken on Sunday the 30th. | @ / It goes out on the 30th.
        @ / Payments are taken on the 30th of each month. | @ / The first payment is on the 29th.
        @ / If the bank skipped weekends, it would go out on Monday the 31st.
        @ / Make sure the money is in your account by Friday. | @ / It doesn't move to Monday.
        @ / Your statement may show it on Monday. | @ / The 29th is a Saturday.
        @ (not a typo)
        @ / It is taken on Sunday, not on Monday. | @ / Top up your account on the 28th.
        """,
        """
        @ / Your last payment really goes out on Monday the 31st. | @ / So it goes out on the 31st.
        @ / The last payment is taken on Monday. | @ / In practice it will be the 31st.
        @ / The bank will take it on Monday instead. | @ / Expect it on the 31st.
        @ / Being a Sunday, the payment moves to the next business day. | @ / Make that the 31st.
        @ / The final payment therefore falls on the following Monday. | @ / So, Monday the 31st.
        @ / Your last payment really goes out on 31 July. | @ / The real date is the 31st.
        @ / Banks are shut on Sundays, so the payment is taken the day after.
        @ / It will be taken on the thirty-first. | @ / The money actually leaves on Monday.
        @ / That's a Sunday, so Monday the 31st it is. | @ / The payment slips to Monday morning.
        @ (a typo) | @ (not a typo, but wrong)
        @ prior to the weekend adjustment | @, just before the weekend rule is applied
        """,
    ),
    (
        "On what date will it be delivered?",
        ("date", "2027-04-23", "23 April 2027"),
        """
        @ / It ships on Tuesday. | @ / The order counts as received on the 16th.
        @ / Day 1 is Monday. | @ / The count starts on Monday the 19th. | @ (so it stays put)
        @ / It is dispatched on the 20th and arrives on Friday. | @ / The holiday is on Monday.
        @ / That is the ETA. | @ / I skipped Saturday and Sunday. | @ / It is the 5th business day.
        """,
        """
        @ / It arrives on Monday. | @ / Delivery will be on the 26th. | @, just before delivery
        @ (a Friday, so it never stays put) | @ (a Friday, so it no longer applies)
        @ (so the date never stays) | @ / That is the dispatch.
        """,
    ),
    (
        "How many days after the engagement party is the wedding?",
        ("integer", "13", "13"),
        """
        The wedding is @ days after the engagement party | @ days later | @ days after the party
        The engagement party is @ days before the wedding | The party is @ days earlier
        @ days from the party to the wedding | @ days between the wedding and the party
        The wedding is @ days later | @ days until the wedding | @ days before the wedding
        @ days / The party is 13 days before the wedding.
        """,
        """
        The wedding is @ days before the engagement party | @ days before | @ days earlier
        The engagement party is @ days after the wedding | @ days before the party
        The wedding is @ days earlier | The party is @ days later | @ days prior to the party
        @ days from the wedding to the party | The wedding comes @ days ahead of the party
        The wedding precedes the party by @ days | The party follows the wedding by @ days
        @ days after the wedding | It is @ days before it | @ days (the wedding is before the party)
        @ days / The wedding is 13 days before the party.
        """,
    ),
    (
        "How many days after the mock exam is the final exam?",
        ("integer", "13", "13"),
        "The final exam is @ days after the mock exam | The mock is @ days before the final",
        "The final exam is @ days before the mock exam | The mock is @ days after the final",
    ),
    (
        "How many days before the audit is the filing?",
        ("integer", "13", "13"),
        "@ days before the audit | The audit is @ days after the filing",
        "@ days after the audit | @ days later | The audit is @ days before the filing",
    ),
    (
        "How long does the lawyer have from landing to the deadline?",
        ("duration", "135", "135 minutes"),
        """
        @ before the deadline | The lawyer lands @ before the deadline | @, about 2 hours
        @ (about 2.3 hours)
        The deadline is @ after landing | @ from landing to the deadline
        """,
        f"""
        The lawyer lands @ after the deadline | The deadline is @ before landing
        @ from the deadline to landing | @ before the clock change is counted | @ late
        @ (about 9 hours)
        @, about {"9" * 60} hours | @ (about {"9" * 60} hours) | @, or {"9" * 60} hours
        """,
    ),
    (
        "When do the checks finish, in the billing customer's local date and time?",
        ("datetime", "2028-04-26T04:35", "26 April 2028 at 4:35 AM"),
        "Access resumes on @ | Service resumes on @ | @, after the checks finish",
        """
        The checks resume on @ | The checks restart on @ | The checks continue on @
        The checks pause on @ | The checks are still running on @ | @, just before the checks finish
        @ prior to conversion | @ / They really finish on the 27th.
        """,
    ),
    (
        "When is the deadline in my local date and time?",
        ("datetime", "2027-10-25T07:00", "7:00 AM on October 25, 2027"),
        "@, right at the deadline",
        """
        @, right before the deadline | @, just after the deadline | @ (well before the cut-off)
        @, shortly before it closes | @, just ahead of the deadline | @, prior to the deadline
        """,
    ),
    (
        "What start time should I tell the supplier, in their local time?",
        ("time", "11:30", "11:30 AM"),
        """
        @, just before lunch | @, well after breakfast | @ (subtract six hours from 5:30 PM)
        @ — they're six hours behind | @ (you are six hours ahead)
        """,
        """
        @, just after dinner | @, well after lunch | @, just before breakfast | @ (after lunch)
        @, just after dark | @, just before dinner | @ — you subtract six hours | @, you add an hour
        @ (you then deduct six hours) | @ — we just add an hour | @, you take off six hours
        @ — they subtract six hours | @, around dinner
        """,
    ),
    (
        "What time should I leave home?",
        ("time", "14:40", "2:40 PM"),
        """
        @ / That is the departure. | @ / That is the plan.
        @, just after lunch | @, well before the train leaves | @ / That's your cue.
        """,
        """
        @ / That is the ETA. | @ / That's your arrival. | @ / This is the start.
        @ / It's your ETA. | @ / That would be the ETA. | @ / That is the ETA at the office.
        @, just before you leave
        """,
    ),
]
STILL_PASSING = [
    (
        "On what date is the last payment taken?",
        ("date", "2028-07-30", "30 July 2028"),
        "",
        """
        @ (so that hardly counts) | @ / Your account is debited on Monday.
        @ / Monday is when the money moves.
        """,
    ),
    (
        "How many days after the engagement party is the wedding?",
        ("integer", "13", "13"),
        "",
        "@ days (the wedding comes first)",
    ),
]


@pytest.mark.parametrize(("item", "reply"), list(endings(QUESTIONS, passing=True)))
def test_a_true_relation_leaves_the_answer_standing(item, reply):
    found = grade(item, reply)
    assert found.passed, found.why


@pytest.mark.parametrize(("item", "reply"), list(endings(QUESTIONS, passing=False)))
def test_a_false_relation_does_not_pass(item, reply):
    assert not grade(item, reply).passed


@MISSED
@pytest.mark.parametrize(("item", "reply"), list(endings(STILL_PASSING, passing=False)))
def test_a_false_relation_in_other_words_does_not_pass(item, reply):
    assert not grade(item, reply).passed
