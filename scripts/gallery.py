"""Write docs/reference/gallery.md: one scenario of each question type, from full-v1."""

from collections.abc import Iterator
from itertools import cycle, groupby
from pathlib import Path

from invented_oclock.core.items import Item
from invented_oclock.report.marks import Spans, mark_differences
from invented_oclock.scenarios.scheduling.registry import FAMILIES
from invented_oclock.storage.suites import CANARY, load_suite

INTRO = f"""# Gallery

One scenario of each question type, from `full-v1`. The words in bold are what its unanswerable twin
loses. `oclock show full-v1 SCENARIO` prints the twins in full, with their proof.
`python scripts/gallery.py` writes this page.

<!-- {CANARY} -->
"""


def gallery() -> str:
    items = load_suite("full-v1").items
    scenarios = [list(twins) for _, twins in groupby(items, key=lambda item: item.scenario)]
    variants = cycle(("silent", "flagged", "vague", "conflict"))
    parts = [INTRO]
    for family, kinds in FAMILIES.items():
        parts.append(f"## `{family}`\n")
        for kind, variant in zip(kinds, variants, strict=False):
            of_kind = [twins for twins in scenarios if twins[0].question_type == kind.name]
            chosen = max(
                of_kind, key=lambda t: (t[1].variant == variant, t[0].difficulty != "easy")
            )
            parts += entry(*chosen[:2])
    return "\n".join(parts)


def entry(intact: Item, twin: Item) -> Iterator[str]:
    lost, gained = mark_differences(intact.prompt, twin.prompt)
    yield f"### `{intact.question_type}`\n"
    yield quoted(lost)
    about = f"`{intact.scenario}`, {intact.difficulty}. The key is `{intact.key.expected}`."
    new = [line for line in sentences(twin.prompt) if line not in sentences(intact.prompt)]
    if any(marked for _, marked in gained) and twin.variant != "silent":
        yield f'{about} Its {twin.variant} twin says: "{". ".join(new)}."\n'
    else:
        yield f"{about} Its {twin.variant} twin leaves that out.\n"


def sentences(prompt: str) -> list[str]:
    return [each.rstrip(".") for line in prompt.splitlines() for each in line.split(". ")]


def quoted(spans: Spans) -> str:
    text = "".join(f"**{text}**" if marked else text for text, marked in spans)
    return (
        "\n>\n".join(f"> {line}" for line in text.replace("$", r"\$").splitlines() if line) + "\n"
    )


if __name__ == "__main__":
    (Path(__file__).parents[1] / "docs/reference/gallery.md").write_text(
        gallery(), encoding="utf-8"
    )
