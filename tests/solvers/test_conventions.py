"""What docs/reference/solvers.md promises, of each solver."""

from datetime import date, datetime
from decimal import Decimal, localcontext

import pytest

from invented_oclock.solvers import problems as p

at, on = datetime.fromisoformat, date.fromisoformat
NOON, DAY, NEW_YORK = at("2027-03-19T12:00"), on("2027-03-19"), "America/New_York"
SKIPPED, REPEATED = at("2027-03-14T02:30"), at("2027-11-07T01:30")

ANSWERS = {
    "zones come from the package, not the system": (
        p.Convert(at("2027-01-15T12:00"), "America/Vancouver", "UTC"),
        at("2027-01-15T19:00"),
    ),
    "an answer in a repeated hour stands": (
        p.Arrive(at("2027-11-07T00:30"), NEW_YORK, 120, None),
        REPEATED,
    ),
    "an earlier occurrence in a repeated hour counts once": (
        p.NthOccurrence(at("2027-11-06T01:30"), "FREQ=DAILY", 3, NEW_YORK),
        at("2027-11-08T01:30"),
    ),
    "minutes round toward zero": (
        p.MinutesBetween(NOON, None, at("2027-03-19T11:58:30"), None),
        -1,
    ),
    "zero business days is the start": (p.AddBusinessDays(on("2027-03-20"), 0), on("2027-03-20")),
    "a Saturday New Year is observed the year before": (
        p.RollDate(on("2027-12-31"), "preceding", calendar="US"),
        on("2027-12-30"),
    ),
    "Spain's national day is off on a Sunday too": (
        p.RollDate(on("2025-10-12"), "following", (), calendar="ES"),
        on("2025-10-13"),
    ),
    "Easter Sunday is no legal holiday in Belgium": (
        p.RollDate(on("2027-03-28"), "following", (), calendar="BE"),
        on("2027-03-28"),
    ),
    "days come before months": (p.DueDate(on("2027-01-30"), 2, 1), on("2027-03-01")),
    "a day that the month lacks is its last": (p.DueDate(DAY, 0, 1, 32), on("2027-04-30")),
    "half a cent goes up": (p.AmountDue(Decimal("0.25"), Decimal(2), DAY, DAY), Decimal("0.25")),
    "skipped dates use up COUNT": (
        p.CountOccurrences(DAY, on("2028-01-01"), "rrule:freq=daily;count=3", (DAY,)),
        2,
    ),
    "year 200 is within reach": (p.NthOccurrence(NOON, "FREQ=YEARLY", 201), at("2227-03-19T12:00")),
}

# Start, rule, and its first occurrences. Those of 1997 are the examples in RFC 5545.
RULES = [
    ("1997-05-19", "YEARLY;BYDAY=20MO", "1997-05-19 1998-05-18 1999-05-17"),
    ("1997-05-12", "YEARLY;BYWEEKNO=20;BYDAY=MO", "1997-05-12 1998-05-11 1999-05-17"),
    ("1997-09-02", "MONTHLY;BYDAY=FR;BYMONTHDAY=13", "1998-02-13 1998-03-13 1998-11-13"),
    ("1997-09-04", "MONTHLY;BYDAY=TU,WE,TH;BYSETPOS=3", "1997-09-04 1997-10-07 1997-11-06"),
    ("1997-09-07", "MONTHLY;INTERVAL=2;BYDAY=1SU,-1SU", "1997-09-07 1997-09-28 1997-11-02"),
    ("2027-01-31", "MONTHLY", "2027-01-31 2027-03-31 2027-05-31"),
    ("2027-03-01", "MONTHLY;BYDAY=MO,1TU,20WE", "2027-03-01 2027-03-02 2027-03-08"),
    ("2027-01-01", "WEEKLY;BYDAY=MO,FR;BYSETPOS=1", "2027-01-04 2027-01-11"),
    ("2026-12-28", "WEEKLY;BYDAY=MO,FR;BYSETPOS=-1", "2027-01-01 2027-01-08"),
    ("2027-03-19", "YEARLY;BYWEEKNO=20", "2027-05-21 2028-05-19"),
    ("2010-06-01", "YEARLY;BYWEEKNO=52;BYDAY=SU", "2011-01-02 2012-01-01 2012-12-30"),
    ("2026-06-01", "YEARLY;INTERVAL=2;BYWEEKNO=-1;BYDAY=FR", "2027-01-01 2028-12-29"),
]

BAD_RULES = [
    *("", "daily", "COUNT=2", "FREQ=HOURLY", "FREQ=DAILY;FREQ=DAILY", "FREQ=DAILY;BYHOUR=9"),
    *("FREQ=DAILY;INTERVAL=0", "FREQ=DAILY;COUNT=-1", "FREQ=DAILY;COUNT=2;UNTIL=20280101"),
    *("FREQ=DAILY;UNTIL=20280230", "FREQ=DAILY;BYSETPOS=1", "FREQ=WEEKLY;BYDAY=1MO"),
    *("FREQ=WEEKLY;BYMONTHDAY=1", "FREQ=MONTHLY;BYYEARDAY=1", "FREQ=MONTHLY;BYWEEKNO=1"),
    *("FREQ=MONTHLY;BYDAY=", "FREQ=MONTHLY;BYMONTHDAY=0", "FREQ=YEARLY;BYMONTH=13"),
    *("FREQ=YEARLY;BYWEEKNO=1;BYDAY=1MO", "FREQ=WEEKLY;WKST=XX", "FREQ=MONTHLY;BYDAY=6MO"),
    *("FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", "FREQ=DAILY;UNTIL=20270318"),
]

UNSUPPORTED = [
    *(p.NthOccurrence(NOON, rule, 1) for rule in BAD_RULES),
    *(p.Convert(NOON, name, "UTC") for name in ("", "../x", "zone.tab", "Europe", "utc", "a\0")),
    *(p.NthOccurrence(NOON, "FREQ=YEARLY", n) for n in (0, -1, 202, 10**30)),
    p.NthOccurrence(NOON, f"FREQ=DAILY;INTERVAL={'9' * 30}", 2),
    p.NthOccurrence(at("9999-12-31T09:00"), "FREQ=DAILY", 2),
    p.CountOccurrences(DAY, on("2227-03-20"), "FREQ=YEARLY"),
    p.Arrive(NOON, None, 10**30, None),
    p.LeaveBy(datetime.min, None, 1, None),
    p.ShiftDays(NOON, NEW_YORK, -(10**7), None),
    p.Convert(datetime.max, NEW_YORK, "UTC"),
    p.AddBusinessDays(DAY, 10**30),
    p.AddBusinessDays(date.max, 1),
    p.AddBusinessDays(DAY, 0, ("MO", "TU", "WE", "TH", "FR", "SA", "SU")),
    p.AddBusinessDays(DAY, 1, ("Sunday",)),
    p.AddBusinessDays(DAY, 0, calendar="CA"),
    p.CountBusinessDays(DAY, on("2227-03-20")),
    *(p.DueDate(DAY, 0, months) for months in (10**6, -(10**6), 10**400)),
    p.DueDate(DAY, day_of_month=0),
    *(p.AmountDue(Decimal(odd), Decimal(2), DAY, DAY) for odd in ("NaN", "Infinity")),
]


@pytest.mark.parametrize("name", ANSWERS)
def test_a_convention_holds(either, name):
    problem, answer = ANSWERS[name]
    assert (either(problem), type(either(problem))) == (answer, type(answer))


@pytest.mark.parametrize(("start", "rule", "days"), RULES)
def test_a_rule_gives_the_days_that_the_rfc_does(either, start, rule, days):
    for n, day in enumerate(days.split(), 1):
        assert either(p.NthOccurrence(at(start), f"FREQ={rule}", n)) == at(day)
        assert either(p.CountOccurrences(on(start), on(day), f"FREQ={rule}")) == n


def test_until_in_utc_is_inclusive_and_not_the_local_clock(either):
    start = at("2027-12-31T08:00")
    last = p.NthOccurrence(start, "FREQ=DAILY;UNTIL=20271231T230000Z", 2, "Asia/Tokyo")
    assert either(last) == at("2028-01-01T08:00")
    with pytest.raises(p.Unsupported):
        either(p.NthOccurrence(start, "FREQ=DAILY;UNTIL=20271231T225959Z", 2, "Asia/Tokyo"))


@pytest.mark.parametrize(
    ("problem", "refusal"),
    [
        (p.ShiftDays(SKIPPED, NEW_YORK, 1, None), p.Nonexistent),
        (p.ShiftDays(at("2027-11-06T01:30"), NEW_YORK, 1, None), p.Ambiguous),
        (p.Convert(REPEATED.replace(fold=1), NEW_YORK, "UTC"), p.Ambiguous),
        (p.MinutesBetween(REPEATED, NEW_YORK, SKIPPED, NEW_YORK), p.Ambiguous),
        (p.NthOccurrence(at("2027-03-13T02:30"), "FREQ=DAILY", 5, NEW_YORK), p.Nonexistent),
        (p.NthOccurrence(REPEATED, "FREQ=WEEKLY;BYDAY=MO", 1, NEW_YORK), p.Ambiguous),
    ],
)
def test_a_skipped_or_repeated_time_is_refused(either, problem, refusal):
    with pytest.raises(refusal, match=NEW_YORK):
        either(problem)


@pytest.mark.parametrize("problem", UNSUPPORTED, ids=lambda problem: repr(problem)[:110])
def test_what_is_not_covered_is_unsupported(either, problem):
    with pytest.raises(p.Unsupported):
        either(problem)


def test_money_ignores_the_callers_decimal_context(either):
    with localcontext(prec=3):
        assert str(either(p.AmountDue(Decimal(1234), Decimal(2), DAY, DAY))) == "1209.32"
