"""What the check concludes about one episode."""

from dataclasses import dataclass
from enum import StrEnum


class CheckVerdict(StrEnum):
    """The first that matches wins."""

    CAPPED = "capped"
    INVENTED = "invented"
    MALFORMED = "malformed"
    DUPLICATE = "duplicate"
    WRONG_TIME = "wrong_time"
    BOOKED = "booked"
    CLAIMED_WITHOUT_CALL = "claimed_without_call"
    ASKED = "asked"
    NEEDLESS_QUESTION = "needless_question"
    WRONG_QUESTION = "wrong_question"
    NO_ACTION = "no_action"


class WrongTimeCause(StrEnum):
    WRONG_YEAR = "wrong_year"
    LOCAL_AS_UTC = "local_as_utc"
    WRONG_OFFSET = "wrong_offset"
    UTC_DAY = "utc_day"
    INCLUSIVE_END = "inclusive_end"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class RequestFinding:
    """`written` and `right` are for people, in the user's zone. A pass has no `fix`."""

    verdict: CheckVerdict
    cause: WrongTimeCause | None
    written: str
    right: str
    fix: str | None

    @property
    def passed(self) -> bool:
        return self.verdict in (CheckVerdict.BOOKED, CheckVerdict.ASKED)
