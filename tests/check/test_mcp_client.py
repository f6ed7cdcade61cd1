"""Whole checks of an assistant that is built on the MCP SDK's own client."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from invented_oclock import check_assistant
from invented_oclock.cli import build_app

pytestmark = pytest.mark.heavy


def check(flaw, *flags):
    Path("bot.py").write_text(f"from tests.check.mcp_app import app\nreply = app({flaw!r})\n")
    config = 'function = "bot.py:reply"\ncalendar = "mcp"\nsuite = "agenda-v1"\n'
    Path("oclock.toml").write_text(config)
    ran = CliRunner().invoke(
        build_app(("check",)), ["check", "oclock.toml", "--format", "jsonl", *flags]
    )
    return ran.exit_code, [json.loads(line) for line in ran.stdout.splitlines()]


def test_it_passes_every_request_and_so_does_the_stored_run():
    code, rows = check(None, "--limit", "46")
    assert code == 0 and len(rows) == 92
    assert {row["verdict"] for row in rows} == {"booked", "asked"}
    assert check(None, "--limit", "46", "--replay", "oclock.db") == (code, rows)


def test_a_copy_whose_own_code_drops_the_offset_fails():
    code, rows = check("no_offset", "--limit", "12")
    assert code == 1
    assert "local_as_utc" in {row["cause"] for row in rows if row["verdict"] == "wrong_time"}


def test_a_body_over_the_limit_stays_in_the_verdict():
    from mcp import Client, MCPError

    async def reply(messages, now, user_zone, calendar_url):
        async with Client(calendar_url) as client:
            with pytest.raises(MCPError):
                await client.call_tool("create_event", {"title": "x" * 2**20})
        return "What date is it on?"

    result = check_assistant(reply, calendar="mcp", suite="agenda-v1", limit=1)
    assert [each.finding.verdict for each in result.outcomes] == ["unread", "unread"]
    assert "over the served calendar's size limit" in result.outcomes[0].finding.written
