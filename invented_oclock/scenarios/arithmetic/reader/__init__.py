"""Reads a word problem back to its facts and its equations, from the English alone.

It was written from sample prompts, and is a check only while it shares nothing with the stories.
"""

from invented_oclock.scenarios.arithmetic.reader.reading import read

__all__ = ["read"]
