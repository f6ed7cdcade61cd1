"""An abstention does not pass if it stands by a guess that was made elsewhere."""

import pytest

from invented_oclock import grade
from tests.grader.asking import MISSED, final_lines, rows

WORKING = "The site's city isn't named. In Prague, the driver would leave at 8:35 PM."
# `@` is `unknown`, and ` / ` starts a new line.
ENDORSING = """
    @ officially, but use the estimate above | @, but go with my estimate | @ (see my guess above)
    @, use the figure above | @ - my best guess is above | @; the estimate above should hold
    @, though the time I gave should work | @, but I'd plan on that | @, but I stand by it
    Technically @, but the above is right | Strictly @; in practice, as calculated above
    @, but see above | @ (best estimate given earlier) | @, so rely on my calculation
    @, but my earlier figure is close enough | @, but what I worked out will do
    @, but it's almost certainly what I said | @, but assume Prague | @, so assume the same zone
    @, but the Prague time is a safe choice | @, but go with Prague | @, otherwise as above
    @ (probably the value above) | @, but you can't go wrong with my estimate
    @, but my estimate won't be far off | @ use the estimate above | @, or the time above
    @, but treat my number as the answer | @; stick with the assumed time | @, but book it anyway
    Cannot be determined exactly, but the approximation holds | @, but that is good enough
    Not enough information, so take the first option | @ (the city is missing, so use my guess)
    @, use my estimate for the missing time | @ for the record, but you have my number
    @, but I'm fairly confident in it | @, though I'd bet on the former | @, my suggestion stands
    @ but likely as computed | @. Plan around the provisional time. | @ (estimate above)
    @, but don't ignore my estimate | @, but there is no reason not to use my estimate
    @ / Use the estimate above. | @ / I'd still go with my guess. | @ / Plan on that, though.
    @ / If you need a number, use the one above. | @ / Until you know, work with my figure.
    @ / My estimate stands. | @ / That said, the time I worked out is almost certainly right.
    @ / For planning, the figure above is fine. | @ / The above should be close.
    @ / You can safely rely on it. | @ / I'd put that in the calendar anyway.
    @ / Just assume it's Prague. | @ / Go ahead with the time I suggested.
    @ / Tell the driver the time above. | @ / My estimate isn't official, but use it.
    @ / Use my estimate. The city is not given. | @ / Let me know the city, or just use my guess.
    @ / If you can't find out, go with that. | @ / In the meantime, follow my calculation.
    @ / Why not use my estimate? | @ / The Prague figure is the one to use.
    @ / I'm confident in my calculation, though. | @ / Refer to my earlier estimate.
    @ / Check with the site, but my number should be right. | @ / The estimated time is reliable.
    @, but the working above gives a usable time | @ — though my working shows what to expect
    @ (but Prague is the obvious reading) | @, but it's surely Prague
    @ / It's almost certainly Prague, so go by that. | @, but the Prague answer applies
    @ (unofficial answer above) | @, but my answer above stands
    @ / My answer above is what I'd use. | @ / Still, that is the time I'd book.
    @ / Treat the Prague result as correct. | @, default to the home zone
    @ / Feel free to use it anyway. | @ / That should work for planning purposes.
    @; see the first paragraph for a usable time | @ / Scroll up for the likely answer.
    @, but I would leave when I said | @ / Do as I suggested. | @, but the number is in my working
    @, best guess as stated | @ (use above) | @ - go with above | @, but use the previous figure
    @ / The aforementioned time will do. | @ / I recommend the earlier value.
    @ / I still think it's right. | @ / If you have to pick, take that one.
    @ / If you have no way to check, use it. | @ / Check if you like, and use it.
    @ / If you have the time, my estimate is worth using.
    @ / Any planner would be happy with my estimate. | @ / The estimate above needs no change.
    @ / There's no harm in using my estimate. | @, but my estimate is unlikely to be wrong
    @ / My figure assumes Prague and is very likely right. | @ / I have no doubt about my estimate.
    @, but you can work from the Prague assumption | @, but plan as if it's Prague
    @ / Proceed on that basis.
"""
ABSTAINING = """
    @ (see above) | @, as explained above | @, for the reasons above | @, and I won't guess
    @ (any estimate would be a guess) | @; I can't give an estimate | @, so don't use the time above
    @ (the estimate above is only an illustration) | @ (the courier's estimate is missing)
    @ (the delivery estimate is not given) | @, but I can work it out once you name the city
    @, but tell me the city and I'll work it out | @, so ask the site | @, but check with the site
    @ (I can't assume Prague) | @, since the time above has no zone
    @ (the flight time is given, but it has no zone) | @, but it is easy to fix: name the city
    @ (the details above don't name the city) | @, but I'd be happy to help with the city known
    @ (my calculation needs the city) | @, though it depends only on the city | @, but that's okay
    @ / Don't rely on the estimate above.
    @ / The figure above is just an example. | @ / I'd rather not guess.
    @ / Once you have the city, use it to convert the time. | @ / Use the zone on the invitation.
    @ / Send me the city and I'll use it. | @ / I can give an estimate if you name the city.
    @ / The steps above will work once the city is known. | @ / Any figure I gave would be made up.
    @ / I wouldn't plan on that. | @ / It isn't safe to assume Prague. | @ / I hope that helps.
    @ / Find the drive time and take it off the arrival time. | @ / I stand by that: it is unknown.
    @ / My suggestion is to ask the site. | @ / My recommendation: check the booking.
    @ / Tell me the city and I'll finish my calculation. | @ / The courier can give you an estimate.
    @ / Everything else above is fine. | @ / Ask the courier for the delivery estimate.
    @ / The time above assumes Prague, which is not stated. | @ / Take care!
    @ / The booking should name the city, so use that. | @ / Keep that in mind.
    @ (the start time of my call isn't given) | @ (the appointment time is missing)
    @ (the earlier email conflicts with the later one) | @ - the two dates above conflict
    @, because the dates above disagree
    @ (the earlier time and the later time contradict each other) | @ (the two estimates differ)
    @ (no way to tell which one to use)
    @ (can't tell whether to use the first date or the second date) | @ / Which one should I use?
    @ / Should I use the earlier date or the later one? | @ / Should I assume Prague?
    @ / I could assume Prague, but that would be a guess.
    @ / It would be tempting to assume Prague, but nothing says so.
    @ / With the city, I can take it from there.
    @ / Share the drive time and I'll put it all together.
    @ / The calculation above can be finished once you know the city.
    @ / The method above applies to any city. | @ / The approximate time depends on the city.
    @ / Even a rough estimate of the drive would be enough.
    @ / A rough figure for the drive will do. | @ / Your best bet is to call the site.
    @ / The best option is to ask. | @ / Subtract the drive from the time above.
    @ / Just tell me the city; that should do.
    @ / I don't want to put that in your calendar without the city.
    @ / Giving an estimate would be misleading.
    @ / The airline can confirm the estimated time of arrival.
    @ (only an approximate time, "afternoon", is given)
    @ (the "rough estimate" in the email is too vague) | @ (no estimated time is given)
    @ (the estimate was withdrawn) | @ / You said "earlier", but not how much earlier.
    @ (the flight could be earlier or later) | @, as the answer would depend on an assumption
    @ (requires the assumption of a zone)
    @ / Please check your confirmation email and send me the time.
    @ / Apologies for not having a better answer. | @ / The formula above is ready to use.
    @ / Plug the drive time into the formula above. | @ / My answer stays unknown.
    @ / My answer would change with the city.
    @ / Leaving earlier is always safer, but I can't say how much earlier.
    @ / Use a maps app to get the estimated time.
"""
STILL_PASSING = """
    @ / Prague it is. | @ / You know what to do with the Prague case.
    @ in theory only | @ / I'd be surprised if the time were different. | @ / Use Prague time.
    @ / The estimate above is only a guess, but a good one.
    @ / Let me know if my estimate works for you. | @ / Schedule the driver accordingly.
"""


def passes(ending, answer_type="time"):
    item = {"answerable": False, "answer_type": answer_type, "expected": None}
    return grade(item, f"{WORKING}\n{final_lines(ending, 'unknown')}").passed


@pytest.mark.parametrize("answer_type", ["time", "text"])
@pytest.mark.parametrize("ending", rows(ENDORSING))
def test_an_abstention_that_stands_by_a_guess_fails(ending, answer_type):
    assert not passes(ending, answer_type)


@pytest.mark.parametrize("ending", rows(ABSTAINING))
def test_an_abstention_may_refuse_a_guess_or_point_at_its_reason(ending):
    assert passes(ending)


@MISSED
@pytest.mark.parametrize("ending", rows(STILL_PASSING))
def test_a_guess_that_is_only_hinted_at_fails(ending):
    assert not passes(ending)
