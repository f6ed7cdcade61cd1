"""Times of day. A bare clock time is 24-hour. Offsets are set aside, for `zones` to read."""

import re

from invented_oclock.core.patterns import regex
from invented_oclock.grader.mentions import Mention, Scanner, Weight, ends_with

MAY_HOLD_AN_OFFSET = regex(r"[-+±] ?\d")
NAMED_OFFSET = regex(r"\b(?:utc|gmt) ?[-+±] ?\d\d?(?:[:.]?\d\d|\.5)?(?![\d:])")
OFFSET = regex(
    r"(?:(?<=:\d\d)|(?<=[ap]m)|(?<=\.000))(?: ?\(?\+\d\d(?::?\d\d)?| ?-\d{4}|[ (]{1,2}-\d\d:\d\d)"
    r"(?![\d:]| ?(?:[ap]\.?m\b|h\b|hours?\b|hrs?\b|min(?!us)))"
    r"|(?:(?<=t\d\d:\d\d)|(?<=\d:\d\d:\d\d)|(?<=\.000))-\d\d(?::\d\d)?(?![\d:])"
    r"|(?:(?<=1[2-9]:\d\d)|(?<=2\d:\d\d))-0[3-9]:[03]0(?![\d:]| ?[ap]\.?m)"
)
_MERIDIEM = r"[ap](?:\. ?| )?m\b\.?"
_PERIOD = r"morning|afternoon|evening|night|tonight|noon|midday|midnight|lunchtime"
_CLOCK = regex(
    r"(?=\d|half|a q|qu|noon|mid)"  # Only for speed: every way in which the rest can begin.
    r"(?:(?<![\w$€£:])|(?<=\bt))(?<!\d[.,])"
    r"(?:(?P<lead>half|(?:a |1 )?quarter|3 quarters|\d\d?(?P<unit> ?min(?:ute)?s?)?)[ -]"
    r"(?P<way>past|after|to|till|before|of)[ -])?"
    r"(?:(?P<named>noon|mid[ -]?day|mid[ -]?night)\b"
    r"|(?P<hour>\d\d?)"
    r"(?:(?P<mark> ?: ?|\.| ?h ?|[ -](?:oh[ -]|0 )?|)(?P<minute>\d\d|(?<=[ -])\d)"
    r"(?::(?P<second>\d\d)(?P<fraction>\.\d{1,9})?)?)?(?!\d|[:.,]\d)"
    r"(?P<oclock> ?o'? ?clock| ?uhr\b| ?(?:h|hrs?|hours)\b|z\b)?"
    rf"(?:[ -]?\(?(?P<meridiem>{_MERIDIEM}|(?<=:\d\d)[ap]\b)(?:(?<=\(..)\))?)?)"
    rf"(?:,? \(?(?:in the |at |this |that |(?:on )?the (?:next|following|same) |tomorrow |"
    rf"(?:on )?[a-z]{{3,6}}day )?(?P<period>{_PERIOD})\b)?"
)
_ANY_TIME = regex(
    r"\d(?:\d{3}|[ :.-]{1,3}\d| ?(?:h|o|z|uhr)|[ -]?\(?[ap]|-oh)|noon|mid|night|morning|evening"
    r"|lunchtime|(?:past|after|to|till|before|of)[ -]\d"
)
"""A text that states a time holds one of these. Most lines of working do not."""
_PERIOD_BEFORE = regex(r"\b(morning|afternoon|evening|night|tonight|lunchtime),? (?:at )?$")
_NOT_A_TIME = regex(r" ?(?:%|percent|hours?\b|hrs?\b|min(?!us)|days?\b|[€$£])")
_DURATION_AFTER = regex(r" ?(?:m|mins?|minutes?)\b")
_LEADS = {"half": 30, "quarter": 15, "a quarter": 15, "1 quarter": 15, "3 quarters": 45}
HOURS_OF = {
    "morning": range(12),
    "afternoon": range(12, 20),
    "evening": range(16, 24),
    "night": (*range(5), *range(18, 24)),
    "tonight": (*range(5), *range(17, 24)),
    "noon": (12,),
    "midday": (12,),
    "lunchtime": range(11, 15),
    "midnight": (0,),
}
_AT_ODDS = (("p", "morning"), ("a", "afternoon"), ("a", "evening"))
END_OF_DAY = "24:00"


def take_zones(scanner: Scanner) -> None:
    if MAY_HOLD_AN_OFFSET.search(scanner.left):
        if "utc" in scanner.left or "gmt" in scanner.left:
            scanner.take(NAMED_OFFSET)
        scanner.take(OFFSET)


def take_times(scanner: Scanner, asked: bool) -> list[Mention]:
    """Where a time was `asked`, forms that are otherwise numbers count too: `4.30`, `16h`."""
    if not _ANY_TIME.search(scanner.left):
        return []
    found = []
    at = 0
    while match := _CLOCK.search(scanner.left, at):
        at = match.end()
        if match["lead"] and not _leads(match, scanner):
            at = match.end("way")
        elif _is_time(match, scanner, asked):
            found.append(match)
        elif match["minute"]:
            at = match.end("hour")
    scanner.blank(found)
    return [Mention(*match.span(), _read(match), _weight(match)) for match in found]


def _weight(match: re.Match[str]) -> Weight:
    """`past midnight`, `an 8.50 fare` and `a 2h30 drive` need not state a time."""
    sure = match["meridiem"] or match["period"] or match["oclock"] or ":" in match[0]
    return Weight.FULL if sure else Weight.SIDE


def _leads(match: re.Match[str], scanner: Scanner) -> bool:
    """`ten to five` is a time. `4 to 5 PM` is a range, and `15 minutes before 8:25` a sum."""
    lead, way = match["lead"], match["way"]
    if lead in _LEADS:
        return way != "of" and not (lead == "half" and way != "past")
    if way in ("past", "to", "till") and match["unit"]:
        return match["mark"] != ":"
    in_words = match.start() in scanner.spelled and lead in ("5", "10", "20", "25")
    return way == "past" or (way in ("to", "till", "after") and in_words and not match["minute"])


def _is_time(match: re.Match[str], scanner: Scanner, asked: bool) -> bool:
    mark, suffix = (match["mark"] or "").strip(), (match["oclock"] or "").strip()
    in_words = match.start("hour") in scanner.spelled
    if match["minute"] and match["mark"][:1] in (" ", "-") and mark not in (":", "h"):
        if not in_words and (mark or len(match["minute"]) < 2 or not match["meridiem"]):
            return False
        return bool(asked or match["meridiem"])
    if match["named"] or match["meridiem"] or "clock" in suffix:
        return True
    if mark == ":":
        return not match["mark"].endswith(" ") or match["mark"] == " : " or asked
    if not asked or _NOT_A_TIME.match(scanner.left, match.end()):
        return False
    if match["lead"] or match["period"] or suffix == "uhr":
        return suffix not in ("hr", "hrs", "hours") or bool(match["minute"])
    if not match["minute"]:
        alone = len(match[0]) >= len(scanner.text.rstrip("."))
        return (suffix == "h" and alone) or _period_before(match) is not None
    if mark == "h":
        return not _DURATION_AFTER.match(scanner.left, match.end())
    if mark == ".":
        return suffix != "hours"
    return _is_military(match, scanner)


def _is_military(match: re.Match[str], scanner: Scanner) -> bool:
    """`0740` and `1630 hrs` are times, but `2027` may be a year."""
    if len(match["hour"]) < 2:
        return False
    alone = match.start() < 40 and scanner.left[: match.start()].strip("\x00 ,") in ("", "at", "t")
    return bool(match["oclock"]) or match["hour"][0] == "0" or (alone and match["hour"] != "20")


def _period_before(match: re.Match[str]) -> str | None:
    found = ends_with(_PERIOD_BEFORE, match.string, match.start(), 16)
    return found[1] if found else None


def _read(match: re.Match[str]) -> str | None:
    hour = _hour(match)
    minute, second = int(match["minute"] or 0), int(match["second"] or 0)
    if hour is None or minute > 59 or second > 59:
        return None
    if hour == 24 and not match["lead"]:
        return None if minute or second else END_OF_DAY
    minutes = hour * 60 + minute
    if lead := match["lead"]:
        shift = _LEADS.get(lead) or int(lead.removesuffix(match["unit"] or ""))
        minutes += shift if match["way"] in ("past", "after") else -shift
    clock = f"{minutes // 60 % 24:02}:{minutes % 60:02}"
    return f"{clock}:{second:02}" if second else clock


def _hour(match: re.Match[str]) -> int | None:
    if named := match["named"]:
        return 0 if named.endswith("night") else 12
    hour = int(match["hour"])
    if meridiem := match["meridiem"]:
        if (hour, meridiem[0], match["period"]) in ((12, "a", "noon"), (12, "p", "midnight")):
            return None
        if (meridiem[0], match["period"]) in _AT_ODDS:
            return None
        if meridiem[0] == "a":
            return hour % 12 if hour <= 12 else None
        return hour % 12 + 12 if 0 < hour < 24 else None
    period = match["period"] or _period_before(match)
    if period is None or hour > 12 or match["hour"][0] == "0":
        return hour if hour <= 24 else None
    return next((each for each in (hour % 12, hour % 12 + 12) if each in HOURS_OF[period]), None)
