"""The two ways in which a prompt gives no answer."""

from invented_oclock.core.errors import ProofFailed


class UnreadablePrompt(ProofFailed):
    """The prompt says something that the grammar does not account for, or omits a convention."""

    @classmethod
    def at(cls, sentence: str, cause: str) -> "UnreadablePrompt":
        return cls(f'Cannot read "{sentence}": {cause}.')


class Undetermined(ProofFailed):
    """A fact that the answer needs is absent, withheld or in conflict."""

    def __init__(self, fact: str, state: str) -> None:
        super().__init__(fact, state)
        self.fact = fact
        self.state = state

    def __str__(self) -> str:
        return f'The answer needs "{self.fact}", which is {self.state}.'
