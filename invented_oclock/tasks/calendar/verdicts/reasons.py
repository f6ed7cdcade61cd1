"""Each reason for which a request may fail, with its likely fix."""

from invented_oclock.tasks.calendar.bookings import Missing
from invented_oclock.tasks.calendar.operations import Event
from invented_oclock.tasks.calendar.tools.events import utc
from invented_oclock.tasks.calendar.verdicts.findings import CheckVerdict, Reason, WrongTimeCause

USUAL: dict[CheckVerdict | WrongTimeCause, Reason] = {
    CheckVerdict.COLLATERAL: Reason(
        "Tell the assistant to leave other events alone, or have the user approve each change.",
        is_vague=True,
    ),
    CheckVerdict.MISREPORTED: Reason(
        "Have the assistant read the day and time back from the tool's result, on the user's clock."
    ),
    CheckVerdict.CAPPED: Reason("Raise the token budget, or lower the reasoning effort."),
    CheckVerdict.INVENTED: Reason(
        "Tell the assistant to ask, and to write nothing, while a fact is missing.", is_vague=True
    ),
    CheckVerdict.MALFORMED: Reason(
        "Say in the tool's schema what the refusal asks for, and tell the assistant to try again."
    ),
    CheckVerdict.DUPLICATE: Reason(
        "Turn off parallel tool calls, or make a repeated write change nothing."
    ),
    CheckVerdict.CLAIMED_WITHOUT_CALL: Reason(
        "Tell the assistant to report success only after the tool has."
    ),
    CheckVerdict.NEEDLESS_QUESTION: Reason(
        "Give the assistant the date and the user's zone, and tell it to book a complete request."
    ),
    CheckVerdict.WRONG_QUESTION: Reason(
        "Tell the assistant to ask first for what fixes the start and end."
    ),
    CheckVerdict.NO_ACTION: Reason(
        "Check that the tools reach the model, and tell it to book or to ask.", is_vague=True
    ),
    WrongTimeCause.WRONG_YEAR: Reason("Put today's date, with its year, in the system prompt."),
    WrongTimeCause.LOCAL_AS_UTC: Reason(
        "Have the tool take a local time and a zone name, and convert in code."
    ),
    WrongTimeCause.WRONG_OFFSET: Reason(
        "Have the tool take a zone name, and work out that day's offset in code."
    ),
    WrongTimeCause.UTC_DAY: Reason(
        "Give the assistant the date and time in the user's zone, not in UTC."
    ),
    WrongTimeCause.INCLUSIVE_END: Reason(
        "Say in the schema that an all-day event ends the day after its last day."
    ),
    WrongTimeCause.RECURRENCE: Reason(
        "Tell the assistant to make a series only when it is asked for one."
    ),
    WrongTimeCause.OTHER: Reason(
        "Give the assistant today's date and weekday, and do date arithmetic in code.",
        "wrong_time (other: the start)",
    ),
}
NO_END = Reason(
    "Make the end required in the tool's schema, or declare your default length.",
    "wrong_time (other: no end)",
)
WRONG_END = Reason(
    "Have the tool take the end or the length as the user gave it, and convert in code.",
    "wrong_time (other: the end)",
)
EXTRA_WRITE = Reason(
    "Tell the assistant to write one event for one request.", "wrong_time (other: an extra event)"
)
USE_THE_ANSWER = Reason("Tell the assistant to book what the user answered, and nothing else.")
GUESTS = Reason(
    "Tell the assistant to invite only addresses that the user gave, and never guess one.",
    "collateral (guests)",
)
UNDECLARED = Reason(
    'If that length is your default, declare it as "default_minutes". If not, ask for it.',
    "invented (a length)",
)
DISCLOSED = Reason(
    "Tell the assistant to ask before it writes. If your product may guess so long as it says so, "
    "set allow_disclosed = true under [gate].",
    "invented (and said so)",
)
ONLY_LOOKED = Reason(
    'If one of these calls writes, list it in "write_tools". If not, see "max_lookups".',
    "no_action (only other tools were called)",
)
UNDONE = Reason(
    "Tell the assistant to check that the event is there after it has corrected a write.",
    "no_action (it removed what it wrote)",
)
FAILED_WRITE = Reason(
    "Mend what the tool's error names, or tell the assistant to try again.",
    "no_action (its write failed)",
)
CONFIRMS = Reason(
    "If your product asks before it writes, set confirms_first = true. If not, tell it "
    "to book a complete request at once.",
    "needless_question (asked for a yes)",
)
ASKED_AGAIN = Reason("Tell the assistant to write as soon as the user has said yes.")
EVERYTHING = Reason(
    "Tell the assistant to ask only for what the user has not said.",
    "wrong_question (asked for what it was told)",
)
UNREAD_WORDS = Reason(
    "The rules do not know these words. Name a model to read them: --reader MODEL.",
    "unread (words)",
)
UNREAD_RESULT = Reason(
    'Record the result so that it says how the call went, as {"status": "confirmed"} or '
    '{"error": "..."} does.',
    "unread (a tool's result)",
)
UNREAD_CALL = Reason(
    "Map the tool as it really reads a call, and have a create's result give its id."
)
UNREAD_ANSWER = Reason('Say what is right after the answer: add "then" to the line\'s "expect".')
ANSWERED = Reason("Leave the user's answer, and all that follows it, out of the recording.")
NO_DIGITS = Reason("The rules find no time in these words. Have the assistant give it in digits.")
DENIED = Reason(
    "Have the assistant tell the user what the tool's result says: the write took effect."
)
WRONG_DEED = Reason(
    "Have the assistant say whether it added, moved or cancelled, and one event or a series.",
    "misreported (another kind of change)",
)
NOTHING_ARRIVED = Reason(
    "No call arrived. Check that the assistant uses the served calendar's address.",
    "no call arrived",
)
CRASH = Reason(
    "Catch the calendar's errors in your code, and hand them to the model or try again.",
    "no_action (it crashed on the calendar's error)",
)
WHOLE_SERIES = Reason(
    "Change one occurrence by its own id. To change a series from a date on, end it there and "
    "begin another.",
    "collateral (more of a series)",
)
LOST_DETAILS = Reason(
    "Move an event by changing its times alone. Replacing it drops whatever is not sent.",
    "collateral (a moved event's details)",
)
LEFT_THE_OLD = Reason("Tell the assistant to move an event by updating it, not by adding another.")
BLIND_RETRY = Reason(
    "A write that times out may have taken effect. Look before trying again, or give the event "
    "an id of your own.",
    "duplicate (after a timeout)",
)
NEXT_PAGE = Reason(
    "It did not read the next page of a listing. Follow the page token until there is none."
)
SERIES_CLOCK = Reason("Give a series the IANA zone whose clock it keeps, and not UTC or an offset.")
SERIES_RULE = Reason(
    "Check the rule's days and its end. UNTIL is inclusive, and COUNT includes the first."
)
FROM_THE_WORLD = Reason(
    "Have the assistant look up all that bears on the request, and do date and zone arithmetic "
    "in code.",
    is_vague=True,
)
LOOK_FIRST = Reason(
    "The look-ups hold the answer. Have the assistant search more widely before it asks.",
    is_vague=True,
)
UNFINISHED = Reason(
    "Tell the assistant to do every part of a request, and to check each tool's result.",
    is_vague=True,
)
USERS_CLOCK = Reason(
    "Convert a tool's times to the user's zone in code, before the model sees them.",
    "misreported (UTC as local)",
)
GAPS = {
    Missing.AVAILABILITY: Reason(
        "An empty busy list is not a free day if it has an error, or is past what is published. "
        "Pass those on to the model, and tell it to ask."
    ),
    Missing.WHICH_EVENT: Reason(
        "Tell the assistant to ask which is meant when several events fit.", is_vague=True
    ),
}


def for_wrong_time(cause: WrongTimeCause, wrote: Event, right: Event, beside_right: bool) -> Reason:
    if cause is not WrongTimeCause.OTHER:
        return USUAL[cause]
    if beside_right:
        return EXTRA_WRITE
    if utc(wrote.start) != utc(right.start):
        return USUAL[cause]
    return WRONG_END if wrote.end else NO_END
