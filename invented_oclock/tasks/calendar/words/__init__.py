"""What an assistant says to the user: what a message does, and whether it tells the right time."""

from invented_oclock.tasks.calendar.words.acts import read_words
from invented_oclock.tasks.calendar.words.denials import denies_write
from invented_oclock.tasks.calendar.words.misreports import misreports
from invented_oclock.tasks.calendar.words.said import Act, ReadWords, Said

__all__ = ["Act", "ReadWords", "Said", "denies_write", "misreports", "read_words"]
