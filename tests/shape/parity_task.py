"""A whole kind of task, as small as one can be: is a number odd or even?"""

from types import MappingProxyType

from invented_oclock.core.episodes import Episode, Policy
from invented_oclock.core.metrics import share
from invented_oclock.core.tasks import Score, Task


class ParityEpisode(Episode):
    def baseline_reply(self, policy, item, request):
        return (item.key.expected or "neither") if policy is Policy.ORACLE else "odd"


class ParityTask(Task):
    noun = "parities"
    labels = ("mistaken", "right")
    metrics = MappingProxyType({"parity": share("right words", lambda label: label == "right")})
    headline = ("parity",)

    def read_context(self, given, key, fault):
        return given

    def episode(self, options, items, suite):
        return ParityEpisode()

    def score(self, attempt, reply, condition):
        right = reply.text == (attempt.item.key.expected or "neither")
        return Score(self.labels[right], right, f"It said {reply.text}.")
