"""Comparing addresses and counting questions, as Spanish writes them."""

import re
import unicodedata

_NUMBER_SIGN = re.compile(r"\bn(?:\.? ?[°º]|o?\.? ?(?=\d))")
_THOUSANDS = re.compile(r"(?<=\d)\.(?=\d{3}\b)")
_WORD = re.compile(r"\d+|[^\W\d_]+")
_SPACE_BESIDE_A_LETTER = re.compile(r"(?<!\d) | (?!\d)")
_LABELS = frozenset({
    "calle", "casa", "numero", "num", "nro", "barrio", "colonia", "col", "en",
    "apartamento", "apto", "apt", "departamento", "depto", "dpto", "depa",
})  # fmt: skip
_SHORT_FORMS = {"av": "avenida", "ave": "avenida", "avda": "avenida", "pje": "pasaje"}

_QUESTION = re.compile(r"¿+[^¿?]*\?*|[^¿?.!\n]*+(\?+)?")
_ALTERNATIVE = re.compile(r"\W*[ou]\b(?! sea\b)", re.I)


def plain_address(address: str) -> str:
    """Two spellings of one address give the same text. Numbers stay apart: 1-23 is not 12-3."""
    text = _THOUSANDS.sub("", _NUMBER_SIGN.sub(" ", address.casefold()))
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    words = (_SHORT_FORMS.get(word, word) for word in _WORD.findall("".join(letters)))
    return _SPACE_BESIDE_A_LETTER.sub("", " ".join(word for word in words if word not in _LABELS))


def count_questions(text: str) -> int:
    """Either mark makes a question. "¿Hoy? ¿O mañana?" is one, and so is an unmarked request."""
    if not _WORD.search(text):
        return 0
    marked = [
        found[0]
        for found in _QUESTION.finditer(text)
        if (found[1] or found[0].startswith("¿")) and _WORD.search(found[0])
    ]
    return 1 + sum(not _ALTERNATIVE.match(question) for question in marked[1:])
