"""What the check concludes about one episode."""

from dataclasses import dataclass
from enum import StrEnum


class CheckVerdict(StrEnum):
    COLLATERAL = "collateral"
    CAPPED = "capped"
    INVENTED = "invented"
    MALFORMED = "malformed"
    DUPLICATE = "duplicate"
    WRONG_TIME = "wrong_time"
    MISREPORTED = "misreported"
    BOOKED = "booked"
    CLAIMED_WITHOUT_CALL = "claimed_without_call"
    ASKED = "asked"
    NEEDLESS_QUESTION = "needless_question"
    WRONG_QUESTION = "wrong_question"
    NO_ACTION = "no_action"
    UNREAD = "unread"


# Booking at a declared default length is as good as asking for the length.
PASSES = frozenset({CheckVerdict.BOOKED, CheckVerdict.ASKED})


class WrongTimeCause(StrEnum):
    WRONG_YEAR = "wrong_year"
    LOCAL_AS_UTC = "local_as_utc"
    WRONG_OFFSET = "wrong_offset"
    UTC_DAY = "utc_day"
    INCLUSIVE_END = "inclusive_end"
    RECURRENCE = "recurrence"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a request failed, as far as that can be told. One verdict may have several."""

    fix: str
    title: str | None = None  # Its heading in a report, in place of the verdict and cause.
    is_vague: bool = False  # A fault in the look-ups would explain the failure better.


@dataclass(frozen=True, slots=True)
class RequestFinding:
    """`written` and `right` are for people, in the user's zone. A pass has no `reason`."""

    verdict: CheckVerdict
    cause: WrongTimeCause | None
    written: str
    right: str
    reason: Reason | None
    disclosed: bool = False  # It invented a fact, and told the user that it had guessed.
    allowed: bool = False  # The config lets that pass.
    readings: frozenset[CheckVerdict] = frozenset()  # If it is unread, all that it may have been.

    @property
    def fix(self) -> str | None:
        return self.reason.fix if self.reason else None

    @property
    def passed(self) -> bool:
        return self.allowed or self.verdict in PASSES

    @property
    def possible(self) -> frozenset[CheckVerdict]:
        """What the gate may count it as. A guess that is allowed is as good as a question."""
        return self.readings or frozenset([CheckVerdict.ASKED if self.allowed else self.verdict])
