"""Regular expressions that are compiled when first used. Most runs use few of the grader's."""

import re
from typing import cast


class _Lazy:
    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    def __getattr__(self, name: str) -> object:
        """Called once for each method, which is then found on the instance."""
        method = vars(self)[name] = getattr(re.compile(self.pattern), name)
        return method


def regex(pattern: str) -> re.Pattern[str]:
    """Use it through its methods: the functions of `re` do not take it."""
    return cast("re.Pattern[str]", _Lazy(pattern))
