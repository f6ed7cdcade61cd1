"""Words that mean the same, or nothing, when a reply is set beside its question."""

import re

from invented_oclock.core.patterns import regex
from invented_oclock.grader.vocabulary import COPULAS, DETERMINERS, PREPOSITIONS, word_set


def _meanings(**words: str) -> dict[str, re.Pattern[str]]:
    return {name: regex(rf"\b(?:{each})\b") for name, each in words.items()}


# Roles: what happens at a time, or to an amount. A word may have two.
EVENTS = _meanings(
    leave=r"leav(?:e|es|ing)|depart\w*|(?:set|head|take)\w* (?:off|out)|(?:be|go|goes) out|takeoff"
    r"|start\w* (?:the )?(?:driv|walk|trip|journey)\w*|pick ?up|taxi|cab|(?:on|hits?) the road"
    r"|gets? (?:going|moving)|be on (?:your|their) way|out (?:of )?the (?:front )?door"
    r"|sends?|sent|ships?|shipped|dispatch\w*",
    arrive=r"arriv\w+|reach\w*|land(?:s|ed|ing)?|deliver\w*|receiv\w+|receipt|touch\w* ?down"
    r"|gets? (?:there|to)|be (?:there|at)|wheels down|eta|^(?:turn|show) up"
    r"|(?:it|parcel|package) (?:will |should )?(?:(?:turn|show)s? up|be with you|comes?(?= on A))",
    start=r"start(?:s|ed|ing)?|begin\w*|commenc\w+|opens?|kicks? ?off",
    go_on=r"(?<!access )(?<!service )(?<!access will )(?:resum|restart|continu|paus)(?:e?s?|ed|ing)"
    r"|still (?:running|going)|under ?way",
    end=r"end(?:s|ed|ing)?|finish\w*|complet\w+|done|ready|processed|wraps? up"
    r"|clos(?:es?|ing)|expir\w+",
    deadline=r"deadline|due|cut ?off|clos(?:es?|ing)|shuts?(?! down| off)|expir\w+|submit|sends?"
    r"|hand|file|release|pay|lodge|upload|(?:turn|get|drop) (?:it|them) (?:in|off)|last chance"
    r"|transfer (?:must |should )?go(?:es)? out|^settle up",
)
DEALINGS = _meanings(
    pay=r"pay\w*|paid|owe\w*|owing|due|costs?|spen[dt]s?|price|bill|invoice|balance|^remit|^wire",
    save=r"sav(?:es?|ed|ings?)|discount|refund",
    unpaid=r"unpaid|break",
)
# Words by which a reply may name what the question names.
SYNONYMS = _meanings(
    last=r"last|final|ends?|finish\w*",
    earn=r"earn\w*|makes?|gets?|receives?|takings|revenue|income|profit|brings? in|share",
    remain=r"left|remain\w*|stays?|still|unsold|change|more|aboard|board|stock|holds?",
    time_off=r"leave|vacation|holiday|pto|off",
    age=r"old|aged?",
    height=r"height|high|altitude|ground",
    valid=r"valid\w*|expir\w+|good|ends?|use|runs? out"
    r"|(?:covered|insured|usable|cover (?:runs|lasts))(?= +(?:up to (?:and +)?)?A)",
    payment=r"payments?|instal+ments?|transfer|paid|pay",
    call=r"call|meeting|event|start time|it now start",
    join=r"start time|call starts?|join|log on|dial in|invite them",
    access=r"access|restor\w+|resum\w+|back|again",
    restored=r"checks finish|(?:access|service) (?:is |will be )?(?:restored|resumes)",
    meeting=r"meetings?|sessions?|lessons?|class(?:es)?|visits?|times",
    work=r"paid|billable|work\w*",
    elapse=r"how many days|pass(?:es)?|elaps\w+|have|left|remain\w*|available",
)
NAME_NOTHING = (DETERMINERS | PREPOSITIONS | COPULAS) | word_set(
    """
    i me we you he she they them him it there here who what which when where how many much long and
    or but so as also just now then still only not am do does did will would should must can could
    may might shall had need needs got go going aim plan try expect put down mark note tell say see
    take takes think believe sure confident confidence guess estimate calculation calculate work
    works out up answer result solution conclusion final correct right exact actual real best sharp
    dot precise prompt approx maybe perhaps therefore thus hence overall altogether together grand
    net full whole very latest earliest later same own new local time date moment clock zone hour
    format value figure number count total sum amount duration length name inclusive standard
    daylight summer winter morning afternoon evening night noon midnight pm day next following
    previous today tomorrow business working calendar well ok okay yes please given details facts
    information due show shows read reads though however wall military over more each early
    gap difference apart span distance cover covers terms small wee look looking want better
    pencil jot diarise diarize diary block reserve circle nose cue ask let know
    """
)
UNITS = word_set(
    """
    seconds minutes mins hours hrs days weekdays workdays weeks months years cm km kg m metres
    meters kilometres kilometers miles litres liters dollars cents euros pounds usd eur gbp aud cad
    nzd us people persons items units things pieces times occurrences points
    """
)
