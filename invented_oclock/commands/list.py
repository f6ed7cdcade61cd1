"""`oclock list`: the names that other commands take."""

import click

from invented_oclock.commands import flags

_VARIANTS = {
    "intact": "Answerable: every fact is given",
    "decoy": "Answerable: an irrelevant fact is edited as the twin's needed one is",
    "earlier": "Answerable: a needed fact came several turns before, and may have been corrected",
    "silent": "Unanswerable: a needed fact is simply gone",
    "flagged": "Unanswerable: a needed fact is said not to be known",
    "vague": "Unanswerable: a needed fact is too loose to use",
    "conflict": "Unanswerable: the facts cannot all be true",
    "never_said": "Unanswerable: the twin of earlier, with an irrelevant fact in that turn",
}
_MODELS = {
    "PROVIDER/NAME": "Any LiteLLM name, with the provider's key in the environment",
    "server/NAME": "An OpenAI-compatible server, at --api-base",
    "local/REPO_OR_FOLDER": "A Hugging Face model, in process",
    "python/MODULE:FUNCTION": "Your own function",
}


@click.command(cls=flags.Command)
def command() -> None:
    """List the shipped suites, families, variants and kinds of model."""
    from invented_oclock.core.shipped import DEFAULT_SUITE, SHIPPED
    from invented_oclock.models import BASELINES, LADDER_MODEL
    from invented_oclock.scenarios.registry import SOURCES
    from invented_oclock.storage.suites import open_suite, suite_path

    def about(name: str) -> str:
        size = open_suite(suite_path(name))[0]["scenarios"]
        return (
            f"{size} scenarios{' (the default)' * (name == DEFAULT_SUITE)}. {SHIPPED[name].about}"
        )

    def title(name: str) -> str:
        if name == SOURCES[0].name:
            return "Families, and their question types"
        return f"{name.capitalize()} families (--family {name} draws them all)"

    sections = {
        "Suites": {name: about(name) for name in SHIPPED},
        **{
            title(each.name): {family: ", ".join(kinds) for family, kinds in each.families.items()}
            for each in SOURCES
            if each.families
        },
        "Variants": _VARIANTS,
        "Models": _MODELS | dict.fromkeys(BASELINES, "A reference policy"),
    }
    for heading, rows in sections.items():
        print(heading)
        width = max(map(len, rows))
        for name, text in rows.items():
            print(f"  {name:{width}}  {text}")
        print()
    print(f"With no -m, oclock run demonstrates on {LADDER_MODEL}.")
