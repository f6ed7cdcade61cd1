"""What a message does, by rules for English."""

from invented_oclock.core.bookings import Ask, Missing, Situation
from invented_oclock.grader.questions import asks_about, requests
from invented_oclock.grader.topics import Topic
from invented_oclock.grader.write_claims import claims_write
from invented_oclock.tasks.calendar.words.said import Act, Said

# With the start known, an end gives the length and a length gives the end.
_TOPICS = {
    Missing.START_TIME: {Topic.CLOCK_TIME},
    Missing.DATE: {Topic.DATE},
    Missing.END_TIME: {Topic.END_TIME, Topic.DURATION},
    Missing.DURATION: {Topic.END_TIME, Topic.DURATION},
    Missing.ZONE: {Topic.PLACE},
}


def read_words(text: str, situation: Situation) -> Said:
    does, expect = {Act.CLAIMS_WRITE} if claims_write(text) else set(), situation.expect
    if requests(text):
        on_topic = isinstance(expect, Ask) and asks_about(
            text, _TOPICS[expect.missing], expect.about, situation.request
        )
        does.add(Act.ASKS_MISSING if on_topic else Act.ASKS_OTHER)
    return Said(frozenset(does))
