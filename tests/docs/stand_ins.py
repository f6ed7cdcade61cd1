"""What takes the place of a model, a cluster or a user's own files when the manual is run."""

import re

# Applied to each command in order. A command that names an address gets the loopback server's.
REWRITES = [
    # No weights are loaded: the demonstration, local models and MODEL become the oracle.
    (r"^oclock run$", "oclock run -m baseline/oracle"),
    (r"-m (local/\S+|MODEL)", "-m baseline/oracle"),
    # A hosted model that must go on to pass a gate or a threshold becomes the oracle too.
    (r"^(oclock check.*)-m \w+/\S+", r"\1-m baseline/oracle"),
    (r"-m openai/\S+(.*--reply free)", r"-m baseline/oracle\1"),
    # Any other keeps its name and price, and goes through LiteLLM to the loopback server.
    (r"--api-base \S+", "--api-base $LOOPBACK/v1"),
    (r"-m openai/\S+", r"\g<0> --api-base $LOOPBACK/v1"),
    (r"-m anthropic/\S+", r"\g<0> --api-base $LOOPBACK"),
    (r"--reader-api-base \S+", ""),
    (r"--reader \S+", r"\g<0> --reader-api-base $LOOPBACK/v1"),
    # Sizes are cut down.
    (r"--scenarios \d+", ""),
    (r"^oclock generate", r"\g<0> --scenarios 6"),
    (r"^oclock run(?!.*--limit)", r"\g<0> --limit 6"),
]

# These need Slurm, so they are only parsed.
NEEDS_A_CLUSTER = r"SLURM_|runs/shard-"

_BOT = "echo 'def ask(messages): return \"ANSWER: unknown\"'"

# The files that a page takes its reader to have: made just before the command that starts so.
GIVEN = {
    "oclock report a.db": "cp oclock.db a.db; cp a.db b.db; oclock export a.db > replies.jsonl",
    "oclock grade replies.jsonl": "cp examples/smollm2-replies.jsonl replies.jsonl",
    "oclock export shard-": "cp oclock.db shard-1.db",
    "oclock run -m python/my_bot": f"{_BOT} > my_bot.py",
    "oclock run -m python/bots": "mkdir bots; cp my_bot.py bots",
    "oclock check --init --tools": "rm -f oclock.toml; cp examples/calendar/tools.json .",
    "oclock check --replay turns.jsonl": 'cp "$ROOT/tests/cases/tool_calls.jsonl" turns.jsonl',
    "oclock check oclock.toml --replay turns.jsonl": (
        'sed \'s/}$/, "reply": "No."}/\' turns.jsonl > replied; mv replied turns.jsonl'
    ),
}

# The same, before a page's first command.
GIVEN_ON_PAGE = {
    "reports.md": "oclock run -m baseline/oracle --limit 2",
    "check-words.md": "oclock check --init",
}

# Every other command must exit 0. These recorded turns fail the gate.
FAILS = r"--replay turns\.jsonl"


def rewritten(line):
    for pattern, replacement in REWRITES:
        line = re.sub(pattern, replacement, line)
    return line
