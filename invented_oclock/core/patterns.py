"""Regular expressions that are compiled when first used. Most commands use few of them."""

import re
from typing import cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> object:
        """Called once for each method, which is then found on the instance."""
        method = vars(self)[name] = getattr(re.compile(self.pattern, self._flags), name)
        return method


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Use it through its methods: the functions of `re` do not take it."""
    return cast("re.Pattern[str]", _Lazy(pattern, flags))
