"""Dates and times of other languages, respelled so that the English readers can compare them."""

import re

# Spanish, Portuguese, French, Italian, German and Dutch.
_NAMES = {
    "january": "enero janeiro janvier gennaio januar januari",
    "february": "febrero fevereiro février febbraio februar februari",
    "march": "marzo março mars märz maart",
    "april": "abril avril aprile april",
    "may": "mayo maio mai maggio mei",
    "june": "junio junho juin giugno juni",
    "july": "julio julho juillet luglio juli",
    "august": "agosto août augustus august",
    "september": "septiembre setembro septembre settembre september",
    "october": "octubre outubro octobre ottobre oktober",
    "november": "noviembre novembro novembre november",
    "december": "diciembre dezembro décembre dicembre dezember december",
    "monday": "lunes segunda-feira lundi lunedì montag maandag",
    "tuesday": "martes terça-feira mardi martedì dienstag dinsdag",
    "wednesday": "miércoles quarta-feira mercredi mercoledì mittwoch woensdag",
    "thursday": "jueves quinta-feira jeudi giovedì donnerstag donderdag",
    "friday": "viernes sexta-feira vendredi venerdì freitag vrijdag",
    "saturday": "sábado samedi sabato samstag zaterdag",
    "sunday": "domingo dimanche domenica sonntag zondag",
}
_ENGLISH = {name: english for english, names in _NAMES.items() for name in names.split()}
_NAME = re.compile(
    rf"(?:(?<=\d)(?:\.|er|º|o)? (?:de )?|\b)({'|'.join(_ENGLISH)})\b(?: de(?= \d{{4}}))?"
)
_EAST_ASIAN_DATE = re.compile(r"(?:(\d{4}) ?[年년] ?)?(1[0-2]|0?[1-9]) ?[月월] ?(\d\d?) ?[日일号]")
_EAST_ASIAN_TIME = re.compile(r"(\d\d?) ?[点點時시](?![間간])(?: ?(\d\d?) ?[分분]?|(半| ?반))?")
_WHOLE_HOUR = re.compile(r"\b(1[3-9]|2[0-3]) ?(?:h|uur)\b(?! ?\d)")
_UNSPACED = re.compile(r"(?<=[^\W\d_a-zß-ž])(?=\d)|(?<=\d)(?=[^\W\d_a-zß-ž])")
# Short English names that are other words elsewhere: "mon rendez-vous", "el mar".
_FALSE_FRIENDS = re.compile(r"\b(?:mon|sat|sun|mar|am(?= \d)|den|dem)\b")
_TO = re.compile(
    r"(?<=[\dh]) (?:uhr )?"
    r"(?:a(?: las)?|hasta las|à|às|alle|bis|tot) (?=\d\d?[:h])|(?<=\d) ?(?:到|至"
    r"|から|〜) ?"
)


def with_english_dates(text: str) -> str:
    text = _FALSE_FRIENDS.sub("", text)
    text = _NAME.sub(lambda found: f" {_ENGLISH[found[1]]}", text)
    text = _EAST_ASIAN_DATE.sub(
        lambda found: f" {list(_NAMES)[int(found[2]) - 1]} {found[3]} {found[1] or ''}, ", text
    )
    text = _EAST_ASIAN_TIME.sub(
        lambda found: f" {found[1]}:{int(found[2] or 30 * bool(found[3])):02} ", text
    )
    text = " ".join(_UNSPACED.sub(" ", _WHOLE_HOUR.sub(r"\1:00", text)).split())
    return _TO.sub(" - ", text)
