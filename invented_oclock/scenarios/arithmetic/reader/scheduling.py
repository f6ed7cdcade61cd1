"""The wordings of the stories about times of day and calendar days."""

from invented_oclock.scenarios.arithmetic.reader.grammar import ReadClue, StoryGrammar

GRAMMARS = {
    "clinic_trip": StoryGrammar(
        openings=[
            "{who} has a dental appointment on Sunday, and gets there by an express bus from the door and then a walk, with no waiting",
            "To reach a dental appointment on Sunday, {who} boards an express bus right outside home and then walks the rest, with no waiting",
        ],
        questions=[
            "At what time must {who} leave home to arrive exactly on time",
            "What is the latest time at which {who} can leave home and not be late",
        ],
        asked="leave",
        laws=["leave + ride + walk = appointment"],
        facts={
            "appointment": ReadClue(
                "appointment = n",
                "(?:{who}'s appointment is|the dentist expects {who}) <at #time/vague:in the afternoon>",
            ),
            "ride": ReadClue(
                "ride = n",
                "<on every day of the week/narrowed:from Monday to Friday>, the <express/qualifier:local> bus ride takes <# minutes/vague:a good while>",
                "<on every day of the week/narrowed:from Monday to Friday>, the <express/qualifier:local> bus needs <# minutes/vague:a good while> for the trip",
            ),
            "walk_shortfall": ReadClue(
                "ride - walk = n",
                "{who}'s bus ride lasts <# minutes/vague:somewhat> longer than the walk",
                "the walk is <# minutes/vague:somewhat> shorter than {who}'s bus ride",
            ),
            "distractor": ReadClue(
                None, "{who} has breakfast at #time", "the clinic opens at #time"
            ),
        },
    ),
    "pottery_class": StoryGrammar(
        openings=[
            "An arts centre is holding an advanced pottery class in November, and {who} has a place",
            "{who} is going to an advanced pottery class at an arts centre in November",
        ],
        questions=[
            "At what time does {who}'s class end",
            "When does {who}'s class finish",
        ],
        asked="end",
        laws=["start + length = end"],
        facts={
            "opens": ReadClue(
                "opens = n",
                "<all year round/narrowed:from June to August>, the doors of the <arts centre/entity:swimming pool> open <at #time/vague:in the morning>",
                "the <arts centre/entity:swimming pool> opens <at #time/vague:in the morning> <all year round/narrowed:from June to August>",
            ),
            "start_delay": ReadClue(
                "start - opens = n",
                "the arts centre opens <# minutes/vague:some time> before the class begins",
                "the class starts <# minutes/vague:some time> after the arts centre opens",
            ),
            "length": ReadClue(
                "length = n",
                "the <advanced/qualifier:beginners'> <pottery/entity:weaving> class (?:lasts|runs for) <# minutes/vague:a good while>",
            ),
            "distractor": ReadClue(None, "the centre's (?:cafe closes|gift shop shuts) at #time"),
        },
    ),
    "sofa_delivery": StoryGrammar(
        openings=[
            r"{who} orders a leather sofa for a house on an island\. It is made, dispatched and then carried there\. Every calendar day counts",
            r"{who}, who lives on an island, has ordered a leather sofa, which has to be made and then shipped\. Weekends and holidays count as days",
        ],
        questions=[
            "On what date does {who}'s sofa arrive",
            "What is the delivery date of {who}'s sofa",
        ],
        asked="arrives",
        facts={
            "ordered": ReadClue(
                "ordered = n",
                "{who}'s order (?:was placed|went in) <on #date/vague:in the first half of 2027>",
            ),
            "making": ReadClue(
                "dispatched - ordered = n",
                "a <leather/qualifier:fabric> sofa is dispatched <# days/vague:some time> after it is ordered",
                "the maker sends out a <leather/qualifier:fabric> sofa <# days/vague:some time> after the order date",
            ),
            "carriage": ReadClue(
                "arrives - dispatched = n",
                "a shipment reaches <any/narrowed:any mainland> address <#/vague:some> days after it is dispatched",
                "deliveries to <any/narrowed:any mainland> address arrive <#/vague:some> days after dispatch",
            ),
            "distractor": ReadClue(
                None, "the maker's (?:new catalogue comes out|next sale begins) on #date"
            ),
        },
    ),
    "permit_reminder": StoryGrammar(
        openings=[
            r"{who} holds a business parking permit for the north zone\. The deadline for renewing it comes before it expires, and a reminder is sent ahead of that deadline\. Every calendar day counts",
            r"{who} has a business parking permit in the north zone\. First the city sends a reminder, later comes the renewal deadline, and later still the permit expires\. Weekends and holidays count as days",
        ],
        questions=[
            "On what date is {who}'s reminder sent",
            "What date does {who}'s reminder go out",
        ],
        asked="reminder",
        facts={
            "expires": ReadClue(
                "expires = n",
                "{who}'s <parking permit/entity:passport> expires <on #date/vague:in the second half of 2027>",
                "{who}'s <parking permit/entity:passport> is due to expire <on #date/vague:in the second half of 2027>",
            ),
            "notice": ReadClue(
                "expires - deadline = n",
                "a <business/qualifier:resident's> permit expires <# days/vague:some time> after its renewal deadline",
                "the deadline for renewing a <business/qualifier:resident's> permit falls <# days/vague:some time> before its expiry",
            ),
            "warning": ReadClue(
                "deadline - reminder = n",
                "a reminder is sent <#/vague:some> days ahead of the renewal deadline in <every/narrowed:the south> zone",
                "in <every/narrowed:the south> zone, reminders go out <#/vague:some> days before the renewal deadline",
            ),
            "distractor": ReadClue(
                None,
                "{who} bought a van on #date",
                "the permit office moved to a new building on #date",
            ),
        },
    ),
}
