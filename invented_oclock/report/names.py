"""Short names that tell a report's conditions apart."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from invented_oclock.core.results import Condition
from invented_oclock.core.sampling import Setting
from invented_oclock.core.words import one_line

_LONG = 22


def name_conditions(conditions: Sequence[Condition]) -> list[str]:
    """The model, and only those of its settings that another condition of that model lacks."""
    models = short_models([each.model for each in conditions])
    usual = usual_budget(conditions)
    names = []
    for each in conditions:
        siblings = [other for other in conditions if other.model == each.model]
        unusual = any(other.max_tokens != usual for other in siblings)
        budget = f" @{each.max_tokens}" if unusual and each.max_tokens else ""
        notes = _differences(each, siblings) + ["derived"] * (each.derived_from is not None)
        names.append(models[each.model] + budget + (f" ({', '.join(notes)})" if notes else ""))
    uses = Counter(names)
    return [
        name if uses[name] == 1 else f"{name} {each.id[:6]}"
        for name, each in zip(names, conditions, strict=True)
    ]


def usual_budget(conditions: Sequence[Condition]) -> int | None:
    """The commonest budget, which a condition's short name leaves out."""
    uses = Counter(each.max_tokens for each in conditions)
    return max(uses, key=lambda budget: (budget is None, uses[budget], budget), default=None)


def short_models(models: Sequence[str]) -> dict[str, str]:
    """Drop a long name's route, unless that makes two models look alike."""
    tails = {model: model.rstrip("/").rpartition("/")[2] for model in models}
    uses = Counter(tails.values())
    return {
        model: one_line(tail if _routed(model) and tail and uses[tail] == 1 else model)
        for model, tail in tails.items()
    }


def describe_setting(name: str, value: Setting) -> str:
    if name == "system":
        digest = hashlib.sha256(str(value).encode(errors="replace")).hexdigest()
        return f"system prompt {digest[:6]}"
    if name == "instructions":
        return one_line(f"instructions v{value}")
    if name == "dialogue" or value is True:
        return one_line(name if value is True else str(value))
    return one_line(f"{name} {value}")


def _routed(model: str) -> bool:
    return len(model) > _LONG and not model.startswith("baseline/")


def _differences(condition: Condition, siblings: list[Condition]) -> list[str]:
    notes = [
        describe_setting(name, value)
        for name, value in sorted(condition.settings.items())
        # Instructions come with a format, so their version matters only beside another version.
        for unset in [value if name == "instructions" else None]
        if any(other.settings.get(name, unset) != value for other in siblings)
    ]
    if any(other.suite != condition.suite for other in siblings):
        notes.append(one_line(condition.suite))
    return notes
