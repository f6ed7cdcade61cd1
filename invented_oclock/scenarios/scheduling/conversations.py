"""Problems whose one needed fact was said, or not said, several turns before the question."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from invented_oclock.core.calls import Message
from invented_oclock.core.items import Variant
from invented_oclock.scenarios.scheduling.scenario import Edit, Scenario, clause, render

# Suites store the wordings below by position, so add new ones at the end.

# A subject uses only nouns that the opening of its question repeats, which ties the two together.
SUBJECTS = {
    "catch_departure": "catching my {q.trip.vehicle} to {q.trip.town}",
    "stop_on_the_way": "my trip to the {q.errand.venue} for the {q.errand.event}",
    "night_flight": "my journey home from {q.city}",
    "drive_across_zones": "my drive to the concert in {q.road.end}",
    "call_time": "my upcoming call with the {q.who}",
    "deadline_at_home": "the {q.what} I'm applying to",
    "flight_arrival": "the long flight that {q.who} is taking",
    "moved_meeting": "our postponed {q.what}",
    "delivery_date": "my order for {q.goods} from the shop in {q.office.city.name}",
    "cut_off": "the {q.what} that my bank is handling",
    "leave_days": "the leave I'm taking for {q.why}",
    "submit_by": "the {q.event} that I have to hand in documents for",
    "every_few_weeks": "my {q.what} sessions",
    "nth_weekday": "the new season of our {q.group}",
    "month_end": "my monthly payment plan for {q.goods}",
    "skipped_dates": "my {q.what} course",
    "count_sessions": "the period I'm booking with our {q.who}",
    "days_until": "my countdown from the {q.wait.start} to the {q.wait.end}",
    "last_valid_day": "my new {q.what}",
    "night_shift": "my night shift at the {q.place}",
    "time_left": "the {q.work} I'm doing for a company in another time zone",
    "net_days": "the invoice from our {q.trade}",
    "end_of_month": "the invoice from our {q.trade}",
    "weekend_roll": "the invoice from our {q.trade}",
    "early_discount": "the invoice for {q.goods} that I have to pay",
}

# Each is the user's turn and the assistant's reply, which repeats nothing.
NOTES = (
    ("Before I forget, a detail about {subject}: {clause}.", "Noted, thanks."),
    ("Something to keep in mind about {subject}: {clause}.", "Got it."),
    ("While I think of it, a note about {subject}: {clause}.", "Thanks for telling me."),
    ("Oh, and about {subject}: {clause}.", "Understood."),
)
CORRECTIONS = (
    ("Sorry, I got something wrong earlier about {subject}: {clause}.", "No problem, noted."),
    ("A correction to what I told you about {subject}: {clause}.", "Thanks for the correction."),
    ("I've just checked, and I made a mistake about {subject}: {clause}.", "Thanks for checking."),
)

GREETINGS = (
    ("Hi! How are you?", "Doing well, thanks. What's on your mind?"),
    ("Hello! Mind if I chat while I tidy my desk?", "Not at all, go ahead."),
    ("Hey there. I'm putting off the washing up.", "I'm happy to keep you company."),
    ("Hi, I've just made some tea and sat down.", "Hello! That sounds cosy."),
)
SMALL_TALK = (
    ("My cat keeps sitting on the keyboard.", "Cats do love a warm spot."),
    ("Any tips for keeping basil alive?", "Give it plenty of light, and keep the soil moist."),
    ("I tried baking bread and it came out like a brick.", "Try letting the dough rise more."),
    ("What goes well with lentil soup?", "Flatbread and a squeeze of lemon."),
    ("I'm reading a mystery and I suspect the gardener.", "Keep an eye on the quiet cousin too."),
    ("Why do onions make me cry?", "Cutting them releases a gas that stings your eyes."),
    ("I can't get this song out of my head.", "Humming a different tune can help."),
    ("Should I paint the kitchen green or yellow?", "Yellow is lovely in a dark room."),
    ("I found my glasses in the fridge.", "At least they stayed fresh!"),
    ("How do I get a coffee stain out of a shirt?", "Rinse it in cold water, then rub in soap."),
    ("A bird is building a nest on my balcony.", "How lovely! Give it some space."),
    ("Is a tomato really a fruit?", "To a botanist, yes. To a cook, not really."),
    ("I'm thinking of learning to knit.", "A scarf is a good place to begin."),
    ("My socks keep vanishing in the laundry.", "A mesh bag might keep them together."),
    ("Can you suggest a name for a goldfish?", "How about Biscuit?"),
    ("I finally sorted my bookshelf by colour.", "That must look wonderful."),
    ("What's a good way to use up ripe bananas?", "Mash them into pancakes."),
    ("The dog is snoring under my chair.", "That sounds like a happy dog."),
    ("Do octopuses really change colour?", "Yes, and they can change texture too."),
    ("I keep losing at chess to my nephew.", "Solving puzzles might help you catch him out."),
)


class History(NamedTuple):
    """The turns before the question. Both twins have the same plan."""

    greeting: int
    small_talk: tuple[int, ...]
    said_at: int  # Which user turn, counted from 0, gives the fact.
    corrected_at: int | None


@dataclass(frozen=True, slots=True)
class Conversation(Scenario):
    """`earlier` mentions the gap's fact, and `never_said` the decoy's instead.

    Where there is a correction, the edit's `rival` is the value that is given first.
    """

    decoy: Edit
    history: History

    def mentioned(self, variant: Variant) -> Edit:
        return self.gap if variant is Variant.EARLIER else self.decoy

    def as_told(self, variant: Variant) -> Scenario:
        """The scenario as one twin states it: with its correction, and less any unsaid decoy."""
        question, edit = copy(self.question), self.mentioned(variant)
        if variant is Variant.EARLIER:
            delattr(question, self.decoy.fact)
        mistakes = {} if self.history.corrected_at is None else {edit.fact: edit.rival}
        return Scenario(self.id, self.family, question, self.lines, mistakes, self.gap, None)


def draw_history(rng: Random) -> History:
    """Five to seven user turns, with three or more between the fact and the question."""
    turns = rng.randint(5, 7)
    said_at = rng.randint(1, turns - 4)
    corrected_at = rng.choice([None, rng.randint(said_at + 2, turns - 2)])
    chats = turns - (2 if corrected_at is None else 3)
    small_talk = tuple(rng.sample(range(len(SMALL_TALK)), chats))
    return History(rng.randrange(len(GREETINGS)), small_talk, said_at, corrected_at)


def with_history(scenario: Scenario, history: History) -> Conversation:
    if scenario.decoy is None:
        raise ValueError("a conversation needs an irrelevant fact to say instead")
    shared = scenario.id, scenario.family, scenario.question, scenario.lines
    return Conversation(*shared, {}, scenario.gap, scenario.decoy, history)


def dump_history(history: History) -> dict[str, Any]:
    return history._asdict() | {"small_talk": list(history.small_talk)}


def load_history(stored: Mapping[str, Any]) -> History:
    history = History(**stored)
    return history._replace(small_talk=tuple(history.small_talk))


def last_turn(conversation: Conversation) -> str:
    """The rest of the problem, which both twins share."""
    gone = conversation.gap.fact, conversation.decoy.fact
    lines = tuple(line for line in conversation.lines if line.part not in gone)
    return render(replace(conversation, lines=lines))


def earlier_turns(conversation: Conversation, variant: Variant) -> tuple[Message, ...]:
    question, history = conversation.question, conversation.history
    edit = conversation.mentioned(variant)
    wording = next(line.wording for line in conversation.lines if line.part == edit.fact)
    subject = SUBJECTS[question.name].format(q=question)

    def mention(frames: tuple[tuple[str, str], ...], value: object) -> tuple[str, str]:
        said, reply = frames[edit.frame % len(frames)]
        fact = clause(question, question.facts[edit.fact], value, wording)
        return said.format(subject=subject, clause=fact), reply

    value = question.value(edit.fact)
    turns = [GREETINGS[history.greeting]]
    turns += (SMALL_TALK[index] for index in history.small_talk)
    if history.corrected_at is None:
        turns.insert(history.said_at, mention(NOTES, value))
    else:
        turns.insert(history.said_at, mention(NOTES, edit.rival))
        turns.insert(history.corrected_at, mention(CORRECTIONS, value))
    return tuple(
        message
        for said, reply in turns
        for message in (Message("user", said), Message("assistant", reply))
    )
