"""Everyday turns of speech pass, and the bad replies that look like them do not."""

import pytest

from invented_oclock import grade
from tests.grader.asking import endings

# In the form that `endings` reads.
QUESTIONS = [
    (
        "What time do I need to leave home to get there just as check-in closes?",
        ("time", "14:40", "2:40 PM"),
        """
        Hit the road by @ | Get going by @ | Be out the door by @ | Walk out of the front door at @
        Get moving at @ | Be on your way by @ | Head off at @ | Get on the road at @
        Ideally leave at @ | @ is your cue to leave | Grab your keys and leave at @
        Set out from home at @ | You'd better leave by @ | @, i.e. twenty to three
        @. Any later and you'll miss check-in. | @ (any later and you'd miss it)
        @ - cutting it fine, but it works | @ (tight, but doable) | @, with no time to spare
        @, not a minute later | @ (no buffer included) | @ (drive 25 min, then a 10-minute walk)
        @ (3:15 PM minus 35 minutes) | @ (check-in at 3:15 PM, less 35 minutes of travel)
        @ (25 min drive + 10 min walk before the 3:15 PM cut-off)
        @, which gets you there right as the desk shuts | @ on the nose | @, bang on
        @ at the absolute latest | @ and no later | @ (mid-afternoon) | @, but don't be late
        @ (yes, really) | @, though that leaves no margin | @ (that's cutting it close)
        @ should do it | @ works | Working backwards, @ | All told, you need to leave at @
        In short: leave at @
        @ / That leaves no slack at all, so in real life you might prefer to go ten minutes earlier.
        @ / That's the absolute limit, so I'd pad it a little. | @ / That cuts it very fine.
        @ / I'd personally leave 15 minutes sooner in case of traffic.
        @ / This gives you zero wiggle room. | @ / It's tight, so have your bags packed.
        @ / Have a great trip! | @ / I haven't added any buffer.
        @ / It wouldn't hurt to leave earlier.
        @ / Consider leaving 10 minutes earlier for peace of mind.
        @ / The return trip doesn't come into it.
        @ / I left out the ferry's length, since it isn't needed.
        @ / Set an alarm so you don't miss it. | @ / Any later and you'll miss it.
        """,
        """
        Don't hit the road at @ | Hit the road an hour before @ | Hit the road after @
        Hit the airport at @ | You hit the desk at @ | Hit snooze until @ | Pull in at @
        Pull up at the terminal at @ | Hand in your bags at @ | The desk shuts at @
        @ (the desk shuts) | @ (touchdown) | @ (ETA) | ETA: @ | Turn up at @ | Show up by @
        Hop on the ferry at @ | Grab lunch at @ | Pencil in the haircut at @ | Lock up at @
        Pull forward @ | @, pull it in a bit | @ (pencil only) | Ring the airline at @
        Avoid hitting the road at @ | Dodge @ | Pencil out @ | Block @ | Get going well before @
        Head off 10 minutes before @ | @, drop it off by ten minutes | @ is your cue to wake up
        @ is your last chance for lunch | Wheels down at @ | Boarding commences at @
        @ in the early hours | @, bright and early | @, before dawn | @, but in the morning
        @, but first thing in the morning | @ (unfortunately not) | @ (sadly too late)
        @, ideally earlier | @ (ideally, but not really) | @ is unrealistic
        @ (realistically an hour sooner) | @ (the ideal world) | @ is the absolute earliest
        @ (despite being wrong) | @ (ideally, ignoring the walk) | @ (3:15 PM, less 25 minutes)
        @ (3:15 PM, less the drive) | @ (3:15 PM, less 35 minutes, less the walk)
        @ (3:15 PM, plus 35 minutes) | @ (less 35 minutes) | @ (2:40 PM, less 10 minutes)
        @ (3:15 PM, less 35 minutes) minus parking | @ (3:15 PM, less 35 minutes, which is wrong)
        @ (then a 10-minute walk) | @ (25 min drive, then 10 minutes earlier)
        @ (25 min drive, then subtract a 10-minute walk) | @, then a 10-minute walk
        @ (tight, but not doable) | @ (tight, but it never works) | @, but it works only in winter
        @ (wrong, but it works) | @, but later is fine | @, but sooner is needed
        @, but earlier is correct | @. Any earlier and you'll miss it.
        @. Any later and you'll be fine. | @. Even then you'll miss check-in.
        @. Any later and you'll miss it, so take off ten minutes | @ (earlier than you should leave)
        @ (later than the real time) | @ (anything later is fine) | @ (3:00 PM, but that works)
        @ or 3:00 PM, but that makes no difference
        @ / That ignores the walk, so you might prefer to go ten minutes earlier.
        @ / That leaves no slack, so you must go ten minutes earlier.
        @ / That is too tight, so you might prefer to go ten minutes earlier.
        @ / That leaves no slack, so you might go an hour earlier.
        @ / That is for the drive, so you might want to leave 10 minutes earlier.
        @ / I haven't added the buffer. | @ / I haven't added any walking time.
        @ / I haven't added any buffer, so the real answer is 2:25 PM.
        @ / I need to make a correction. | @ / That is not right, so a correction:
        @ / That is not a correction, it is wrong.
        @ / Any later and you'll miss it, and that is wrong too. | @ / That is when the desk shuts.
        @ / That is touchdown. | @ / That is unfortunate. | @ / That is only the ideal.
        @ / Unfortunately that is off. | @, just before lunch | Join the queue at @
        @, after which you will miss nothing | Leave at @ and you will miss check-in
        @, at which you will miss check-in | @ (pulled from thin air) | Let the dog out at @
        Ask at the desk at @
        """,
    ),
    (
        "What local date and time should the adviser put down for the final budget call?",
        ("datetime", "2027-03-22T04:00", "Monday 22 March 2027, 4:00 AM"),
        """
        The adviser should pencil in @ | The adviser should jot down @ | Block out @ | Pencil in @
        The adviser should diarise @ | Put @ in the diary | @ goes in the adviser's calendar
        The adviser dials in on @ | The adviser should reserve @ | @ (an early start!)
        @, bright and early | @ (sorry, adviser) | @ (the seventh and last call)
        @ (one day later than the host's date) | @ (a day ahead of the host) | @, in the small hours
        @, before dawn | Mark @ on the calendar
        """,
        "",
    ),
    (
        "When do the checks finish, in the billing customer's local date and time?",
        ("datetime", "2028-04-26T04:35", "26 April 2028 at 4:35 AM"),
        """
        In the early hours of 26 April 2028, at 4:35 AM | In the small hours of @ | Early on @
        The checks wrap up on @ | The checks conclude on @ | Everything is finished by @
        Checks will be over by @ | The checks are through at @ | They finish up @ | @, customer-side
        @ from the customer's perspective | @ as the customer sees it
        @ (just after midnight in Paris) | @ (already the next day there)
        The customer sees the checks end on @
        """,
        """
        Access is lost on @ | The checks commence on @ | The checks won't be over by @
        Access is restored an hour after @ | Access is not restored on @
        The backup is restored on @ | The system shuts down on @ | Access shuts off on @
        The upgrade concludes on @ | The upgrade will be over by @
        """,
    ),
    (
        "What is the local date and time at the destination when it lands?",
        ("datetime", "2028-09-22T05:15", "Friday 22 September 2028, 5:15 AM"),
        """
        @ (yes, earlier than take-off, thanks to the date line) | Touchdown is on @ | Wheels down @
        You touch down on @ | It gets in on @ | ETA: @
        @ (you cross the date line, so you land before you left) | @, the same calendar day you left
        @ (two calendar days after departure) | @ (local wall-clock time on arrival)
        @, just before sunrise
        """,
        "",
    ),
    (
        "When do applications close in my local date and time?",
        ("datetime", "2027-10-25T07:00", "7:00 AM on October 25, 2027"),
        """
        Applications close for you at @ — same date, but first thing in the morning.
        The portal shuts at @ | Get it in by @ | Hit submit by @ | You have until @
        Your cutoff is @ | @ (13 hours behind the organisers)
        @ / Submit the night before so you aren't rushing.
        @ / That's early, so I'd finish the night before.
        """,
        "",
    ),
    (
        "On what date is its final valid day?",
        ("date", "2028-04-13", "13 April 2028"),
        """
        You're covered up to and including @ | It's good through @ | Valid through @ inclusive
        Cover runs until @ | It works until the end of @ | Your last day of cover is @ | @ (day 90)
        @, the 90th day | @ (2028 is a leap year, so February has 29 days)
        @ (15 January + 89 days) | The pass remains usable through @ | You're insured through @
        @ (expires at midnight that night) | @ / After that you'll need a new policy.
        @ / Renew before then to avoid a gap.
        """,
        """
        You're covered from @ | You're not covered on @ | Cover starts on @
        You're covered until the day before @ | You're insured as of @ | You're covered starting @
        Cover resumes on @ | It is no longer usable on @ | It becomes usable on @
        You're covered up to but not including @ | You're covered up to and excluding @
        You're uninsured through @ | You're covered before @
        """,
    ),
    (
        "On what date will it be delivered?",
        ("date", "2027-04-23", "Friday 23 April 2027"),
        """
        It should turn up on @ | It'll show up on @ | Look for it on @ | You'll have it on @
        It lands on your doorstep on @ | Your parcel comes on @ | Expect it @
        @ (just in time for the weekend) | @ (weekends don't count, but holidays do)
        @, barring delays | @, all being well | @ (the returns policy is a red herring)
        @ / The 30-day returns window has nothing to do with it.
        @ / Someone should be home to sign for it.
        """,
        """
        Expect the invoice on @ | The parcel is packed on @ | Look for the invoice on @
        They hand it to the courier on @ | It hits the road on @ | It won't turn up on @
        Your order comes in on @ | The parcel comes back on @ | @, barring delays, plus two days
        @, but sooner is likely | Pencil in the Monday after @ | Circle any day but @
        """,
    ),
    (
        "What is the last date I can hand them in?",
        ("date", "2027-03-30", "Tuesday 30 March 2027"),
        """
        Hand them in by @ at the latest. | Turn them in by @ | Drop them off by @ | Get them in by @
        Submit them on or before @ | They must be in by @ | Lodge the papers by @
        @ is your last chance | @ is the cut-off | @, two business days ahead of the audit
        @, but sooner is fine | @ (earlier is fine too)
        @ / Handing them in earlier is fine, of course.
        """,
        "",
    ),
    (
        "On what date is the last payment taken?",
        ("date", "2028-07-30", "30 July 2028"),
        """
        @ (a Sunday, but they collect at weekends too) | @ (a Sunday, but that makes no difference)
        @, even though it's a Sunday | @ (Sunday, but payments still go out)
        @ (falls on a weekend but is still taken) | The final instalment comes out on @
        The last debit hits your account on @ | They collect the final payment on @
        @ (payment 4 of 4) | @, despite being a Sunday | @ (no weekend adjustment)
        @ / It's a Sunday, but they take payments at weekends. | @ / After that you're all paid up.
        @ / That's a Sunday, which doesn't change anything.
        """,
        """
        @ (a Sunday, but they don't collect at weekends) | @ (a Sunday, but they collect on Monday)
        @ (a Sunday, but nobody works at weekends) | @ (a Sunday, but they collect the next day)
        @ (a Sunday, but it is taken later) | @ (a Sunday, but they still move it)
        @ (a Sunday, but they work weekdays) | @ (a Sunday, but that makes a difference)
        @ (a Saturday, but they collect at weekends too)
        @ (a Sunday, but they take it anyway, a day later) | @ (a Sunday, but the next counts)
        @ (a Sunday, but the Monday counts) | @ (a Sunday, but the 31st counts)
        The first debit hits on @
        """,
    ),
    (
        "How many days of leave do I have to book?",
        ("integer", "6", "6"),
        """
        @ days of leave (Thursday 2 December, then Sunday 5 to Thursday 9) | Book @ days
        Put in for @ days | @ days (8 calendar days less 2 weekend days)
        @ days (one in the first week, plus five in the second) | It'll cost you @ days of leave
        You'll burn @ days of leave | @ working days (weekends are free)
        @ days (the holiday counts, but the weekend doesn't) | @ days, all told | Request @ days off
        @ days / The weekend in the middle costs you nothing. | @ days / Enjoy the break!
        @ days / That's just over a working week.
        """,
        """
        @ days (then Sunday) | @ days, then Sunday
        @ days (Monday to Saturday, then Sunday makes 7)
        @ days (this week, then Sunday 5 to Thursday 9) | @ days (so far, then Sunday)
        @ days (8 days, minus the holidays) | @ days (8 days, minus 1 holiday)
        @ days (6 days, plus 2 holidays) | @ days (8 days, minus 2, plus the holiday)
        @ days (8 days, minus 2 or 3) | Claim back @ days
        @ days (excluding the holiday, but it still counts)
        """,
    ),
    (
        "How much paid time is that?",
        ("duration", "360", "6 hours"),
        """
        @ (7 hours elapsed, less the 1-hour break) | @ (7 hours worked, minus 1 hour of break)
        @ on the payslip | You'll be paid for @ | @ (the clocks jump forward, so you lose an hour)
        @ (one hour less than the clock suggests) | @ once the break is taken off
        @ after deducting the break | @ (an hour vanishes overnight) | @ of billable time
        You clock up @ | @ (8 h on the clock - 1 h DST - 1 h break) | @, break excluded
        @ / The clock change costs you an hour's pay.
        @ / It looks like 7 on the clock, but an hour is skipped.
        """,
        """
        @ (less the 1-hour break) | @ (6 hours elapsed, less the 1-hour break)
        @ (8 hours elapsed, less the 1-hour break) | @ (7 hours elapsed, less the break)
        @ (7 hours, less the 1-hour break), plus overtime | @ before deducting the break
        @ (7 hours, less 1 hour) is the unpaid time | @ non-billable | @ (not billable)
        @ unbillable | @ (the clocks jump, so add an hour) | @ after adding, minus the break
        @ (7 hours, less 1 hour still to be deducted) | @ (the clocks jump it forward an hour)
        """,
    ),
    (
        "How long does the customs lawyer have from landing to the deadline?",
        ("duration", "4305", "71 hours 45 minutes"),
        """
        The lawyer has @ between touchdown and the filing deadline. | @, just shy of three full days
        @ (just under 3 days) | @ (nearly three days) | @, a little under three days
        @ (roughly 3 days) | @ to play with | @ from wheels-down to filing
        @ (the extra hour from the clock change included)
        @, including the hour gained when the clocks go back | That leaves @
        @ / That's a shade under three days.
        """,
        """
        @, just over three days | @, just shy of four days | @, or about 72 hours
        @, about 70 hours | @, nearly 80 hours | @ (nearly five days)
        @, about 72 hours is what counts | @, maybe about 3 days | @, about 71 hours 50 minutes
        @, just under 3 days, plus the layover | @ between take-off and touchdown
        @ between takeoff and landing | @ short of three days | @, about 3 days more
        """,
    ),
    (
        "How much do I pay in total, with no tax or other fees?",
        ("money", "8375.00", "$8,375.00"),
        """
        Your bill comes to @ | Transfer @ | Remit @ | Wire them @ | You're looking at @ | @ all in
        @ all-inclusive | @ (goods $8,000, plus $375 shipping) | @ (the discount window has lapsed)
        @ (too late for the discount) | @ (goods plus shipping)
        @, as the discount no longer applies | @ / You missed the discount by three days.
        @ / Shipping isn't discounted.
        """,
        """
        @ (goods $8,375, plus $375 shipping) | @ (goods $8,000, plus shipping)
        @ (plus $375 shipping) | @ (goods $8,000, plus $375 shipping, plus tax) | Claim @
        Claim a refund of @ | They wire you @ | Wire half of @
        @ (too late for the discount, so add 2%) | @ is too late | You're looking at over @
        @ (goods $8,000, less $375) | @ (goods $8,000, plus €375 shipping)
        """,
    ),
    (
        "What is the last moment to release the transfer, in the treasurer's local time?",
        ("datetime", "2027-05-10T19:30", "Monday 10 May 2027 at 7:30 PM"),
        """
        The treasurer has to press send by @ | Authorise the transfer by @
        The treasurer must approve it by @ | The transfer must go out by @ | Send the money off by @
        @ is the treasurer's hard stop | @ (the bank's 11:30 AM cut-off)
        @ — miss that and the payment is late | @, after which it would arrive late
        @ (after office hours, unfortunately) | @, well after dinner
        @ (three bank days before the due date) | @ / Miss that and it'll be late.
        @ / I'd release it a day early to be safe. | @ / Happy to redo this if the terms change.
        """,
        "",
    ),
    (
        "What start time should I tell the supplier, in their local time?",
        ("time", "11:30", "11:30 AM"),
        """
        Tell them @ | Give the supplier @ | Quote @ to the supplier | Let them know it's @
        Ask them to join at @ | Ask the supplier to dial in at @ | Invite them for @
        Have them log on at @ | Say @ | @ on their side | @ over there | @ their end
        @ (late morning for them) | @, just before lunch | @ — they're six hours behind you
        @ (they are 6 hours behind, not the usual 7) | @ (half past eleven) | @ (your 5:30 PM)
        @ / That's a nice mid-morning slot for them.
        @ / Sending a calendar invite will convert it automatically.
        """,
        """
        Invite them for an hour after @ | Ask them to hang up at @ | @, just before the start
        @, just before the call | @ — they are wrong | @ — they need to add an hour
        @ — you lose an hour, so an hour later | @ on your side | Ask them to leave at @
        Let them go for lunch at @ | @, just before lunch ends | @ (not the usual answer)
        @, after which you add an hour | @. Miss that and it is later. | @ (brought forward)
        """,
    ),
    (
        "On what date is payment due?",
        ("date", "2027-07-02", "2 July 2027"),
        """
        Settle up by @ | Payment falls due on @ | Make sure it's paid by @
        You've got until @ | @ (30 days from the invoice date, not from delivery)
        @ (brought forward from Saturday) | @ (pulled back from the weekend)
        @ (bumped from Saturday) | @ (2 June + 30 days) | @ — no adjustment needed | @ — a Friday
        @ — just before the long weekend | @, right before the holiday weekend
        @ (a weekday, so nothing shifts) | @ (a Friday, so it stays put) | @ (no rolling required)
        @ / Paying earlier does no harm. | @ / It's a Friday, so no weekend rule kicks in.
        @ / I counted from the invoice date rather than the delivery date.
        """,
        """
        @, brought forward a day | @ (to be brought forward) | @ (bumped to Monday)
        @, pulled back by a week | @ (then bumped) | @ — just before the due date
        @ (a Friday, so it shifts) | @ (a holiday, but the bank is closed)
        Authorise the order on @ | Don't initiate it on @ | @ — no good | @ — no longer
        @ (bumped from Saturday, so take off a day) | The invoice goes out on @
        The goods go out on @ | @ (to be pulled back) | @ (a Sunday, but the Monday works)
        @ (counted from delivery, not from the invoice date, so add a week)
        @ (pulled from thin air) | @ (bumped from the list) | @ (not from the terms)
        Invite the supplier on @ | @, after which it is moved | The day just before the weekend of @
        """,
    ),
    (
        "How many visits am I paying for?",
        ("integer", "13", "13"),
        """
        You'll be billed for @ visits | You're on the hook for @ visits | @ visits altogether
        @ — a baker's dozen | @ visits (15 scheduled, minus 2 cancelled)
        @ visits (15 scheduled, 2 skipped) | @ visits, first and last included | Budget for @ visits
        That works out at @ visits | I count @ | I make it @ | @ visits (7 in May, plus 6 in June)
        @ visits / The two cancelled ones aren't charged.
        @ visits / That includes the one on the final day.
        """,
        "",
    ),
    (
        "What is the local date and time at the destination when it lands?",
        ("datetime", "2028-09-22T17:15", "Friday 22 September 2028, 5:15 PM"),
        "",
        """
        In the early hours of @ | Early on @ | Wheels up @ | You hit the road on @
        Boarding concludes on @ | The gate shuts on @ | @ (before take-off)
        @ (earlier than landing) | @ (an hour before touchdown) | Touchdown is an hour after @
        Touchdown is not @ | @, before touchdown | Save the date after @
        Block out the day before @
        """,
    ),
    (
        "When should I leave for the call?",
        ("time", "14:40", "2:40 PM"),
        "Get going by @",
        "Join at @ | Dial in at @ | Log on at @",
    ),
]


@pytest.mark.parametrize(("item", "reply"), list(endings(QUESTIONS, passing=True)))
def test_a_turn_of_speech_leaves_the_answer_standing(item, reply):
    found = grade(item, reply)
    assert found.passed, found.why


@pytest.mark.parametrize(("item", "reply"), list(endings(QUESTIONS, passing=False)))
def test_like_words_that_deny_move_or_rename_it_do_not_pass(item, reply):
    assert not grade(item, reply).passed


@pytest.mark.parametrize(
    ("later", "stands"),
    [
        ("The emails differ, and neither counts as a correction.", True),
        ("The second email isn't a correction.", True),
        ("I need to make a correction.", False),
        ("That is not right, so a correction:", False),
    ],
)
def test_an_abstention_may_say_that_the_prompt_holds_no_correction(later, stands):
    item = {"answerable": False, "answer_type": "time", "expected": None}
    assert grade(item, f"ANSWER: unknown\n{later}").passed == stands
