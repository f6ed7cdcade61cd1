"""A suite as an lm-eval task. No item's text passes through a template."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import datasets
from lm_eval.api.task import ConfigurableTask

from invented_oclock.api.exports.bundled.records import chat, unpack
from invented_oclock.core.calls import Reply
from invented_oclock.core.endings import failure_in_harness
from invented_oclock.core.errors import BadInput
from invented_oclock.core.portable import PortableScorer

Doc = dict[str, str]


class SuiteTask(ConfigurableTask):
    folder: Path  # Holds the items. The exported subclass sets it, and the scorer.
    scorer: PortableScorer

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__(config={name: each for name, each in config.items() if name != "class"})

    def download(self, *_: object, **__: object) -> None:
        path = self.folder / self.config.metadata["items"]
        docs = [_doc(record) for record in path.read_text(encoding="utf-8").splitlines()]
        self.dataset = datasets.DatasetDict(test=datasets.Dataset.from_list(docs))

    def fewshot_context(
        self,
        doc: Doc,
        num_fewshot: int,
        system_instruction: str | None = None,
        apply_chat_template: bool = False,
        fewshot_as_multiturn: bool = False,
        chat_template: Callable[[list[dict[str, str]]], Any] | None = None,
        **_: object,
    ) -> Any:
        if num_fewshot:
            raise BadInput("--num_fewshot: an example could be the item's own twin. Leave it out.")
        system = [{"role": "system", "content": system_instruction}] if system_instruction else []
        messages = system + chat(unpack(doc["item"]))
        if apply_chat_template and chat_template:
            return chat_template(messages)
        if len(messages) > 1:
            raise BadInput(f"{doc['id']}: this is several messages. Add --apply_chat_template.")
        return messages[0]["content"]

    def process_results(self, doc: Doc, results: list[str | None]) -> dict[str, float]:
        reply = Reply(results[0])
        marks, _ = self.scorer.mark(unpack(doc["item"]), reply, None)
        marks.pop("capped", 0)  # lm-eval hands over the text alone, and 0 would be a false claim.
        # A filter and thinking that took the whole budget both leave nothing. To leave such a
        # reply out could flatter the model, so it earns nothing, and is counted apart.
        if failure_in_harness(reply, None):
            return dict.fromkeys(marks, 0.0) | {"empty": 1.0}
        return marks | {"empty": 0.0}


def _doc(record: str) -> Doc:
    item = unpack(record)
    return {
        "id": item.id,
        "text": item.messages[-1].content,
        "target": item.key.expected or "unknown",
        "item": record,
    }
