"""The tasks that Inspect finds through our entry point. Nothing else imports this module."""

from math import nan

from inspect_ai import Task, task
from inspect_ai._util.error import PrerequisiteError
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.log import transcript
from inspect_ai.model import (
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageUser,
    GenerateConfig,
)
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer
from inspect_ai.solver import Generate, Solver, TaskState, solver

from invented_oclock.api.exports.bundled.records import pack, unpack
from invented_oclock.api.exports.export import SuiteExport, errors_allowed, load_export, scorer_of
from invented_oclock.core.calls import Reply
from invented_oclock.core.endings import failure_in_harness
from invented_oclock.core.errors import OclockError
from invented_oclock.core.items import Item
from invented_oclock.core.options import DEFAULT_RETRIES
from invented_oclock.core.shipped import SHIPPED

_MESSAGES = {
    "system": ChatMessageSystem,
    "user": ChatMessageUser,
    "assistant": ChatMessageAssistant,
}


@task
def suite(path: str) -> Task:
    """A suite file of your own."""
    return _load(str(path))


def _load(name_or_path: str) -> Task:
    try:
        export = load_export(name_or_path)
    except OclockError as error:
        # The one kind of error that Inspect prints without a traceback.
        raise PrerequisiteError(str(error)) from None
    return _task(export)


def _task(export: SuiteExport) -> Task:
    items, by_metric = export.suite.items, export.by_metric
    # Inspect counts errors over all items, so the whole gets the allowance of the smaller half.
    allowed = min(map(errors_allowed, by_metric.values()))
    shares = min((scorer_of(each[0]).shares for each in by_metric.values()), key=len)
    return Task(
        dataset=MemoryDataset([_sample(item) for item in items], name=export.suite.name),
        solver=ask(),
        scorer=oclock([*by_metric, *shares]),
        config=GenerateConfig(
            max_tokens=export.max_tokens,
            temperature=export.temperature,
            max_retries=DEFAULT_RETRIES,
        ),
        fail_on_error=(allowed + 0.5) / len(items),
        metadata={"suite_hash": export.suite.hash},
    )


def _sample(item: Item) -> Sample:
    return Sample(
        id=item.id,
        input=[_MESSAGES[each.role](content=each.content) for each in item.messages],
        target=item.key.expected or "unknown",
        metadata={"family": item.family, "variant": item.variant.value, "item": pack(item)},
    )


@solver
def ask() -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        state = await _called(state, generate)
        own = scorer_of(unpack(state.metadata["item"]))
        if own.repair_prompt and own.needs_repair(_reply(state)):
            state.messages.append(ChatMessageUser(content=own.repair_prompt))
            state = await _called(state, generate)
        return state

    return solve


async def _called(state: TaskState, generate: Generate) -> TaskState:
    """Raises if the provider failed, so that Inspect counts an error and leaves the item out."""
    state = await generate(state)
    # Only the call knows its cap, since `--max-tokens` overrides the task's.
    calls = [each for each in transcript().events if each.event == "model"]
    state.metadata["max_tokens"] = calls[-1].config.max_tokens
    if state.output.empty:
        raise RuntimeError(state.output.error or "The provider returned no reply.")
    if failure := failure_in_harness(_reply(state), state.metadata["max_tokens"]):
        raise RuntimeError(failure)
    return state


@scorer(metrics={"*": [mean()]})
def oclock(metrics: list[str]) -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        item = unpack(state.metadata["item"])
        marks, why = scorer_of(item).mark(item, _reply(state), state.metadata.get("max_tokens"))
        # Inspect leaves NaN out of a mean.
        return Score(value={name: marks.get(name, nan) for name in metrics}, explanation=why)

    return score


def _reply(state: TaskState) -> Reply:
    output, usage = state.output, state.output.usage
    reason = None if output.stop_reason == "unknown" else output.stop_reason
    if usage is None:
        return Reply(output.completion, reason)
    prompt = usage.input_tokens + (usage.input_tokens_cache_read or 0)
    return Reply(output.completion, reason, prompt, usage.output_tokens)


def _register(name: str) -> None:
    @task(name=name)
    def shipped() -> Task:
        return _load(name)


for _name in SHIPPED:
    _register(_name)
