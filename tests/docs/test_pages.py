import json
import re

import pytest
from click.testing import CliRunner

from invented_oclock.cli import COMMANDS, build_app
from invented_oclock.storage.suites import load_suite
from scripts.reference import reference
from tests.docs.pages import PAGES, ROOT, anchors, arguments, links, shell_lines

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
README = ROOT / "README.md"


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = (page.parent / path).resolve() if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.fixture(scope="module")
def commands():
    return build_app().commands


@each_page
def test_every_relative_link_and_anchor_resolves(page):
    assert [link for link in links(page) if not resolves(page, link)] == []


def test_the_readme_links_to_every_page():
    assert set(PAGES[1:]) <= {ROOT / link.partition("#")[0] for link in links(README)}


def test_every_page_that_the_code_names_exists():
    folders = ("invented_oclock", "scripts", "benchmarks", "tests")
    sources = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    named = {name for path in sources for name in re.findall(r"docs/[\w/-]+\.md", text_of(path))}
    assert "docs/reference/reports.md" in named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_every_documented_command_parses(commands):
    calls = [arguments(line) for page in PAGES for line in shell_lines(page)]
    calls = [call for call in calls if call]
    assert len(calls) > 50
    for name, *rest in calls:
        commands[name].make_context(name, rest)


@each_page
def test_every_flag_in_a_quoted_command_exists(page, commands):
    for name, rest in re.findall(r"`oclock (\w+)([^`]*)`", page.read_text(encoding="utf-8")):
        if name != "COMMAND":
            known = {flag for each in commands[name].params for flag in each.opts}
            assert set(re.findall(r"\s(--?[a-z][\w-]*)", rest)) <= known, f"oclock {name}{rest}"


def test_the_reference_is_up_to_date():
    assert text_of("docs/reference/commands.md") == reference(), "run: python scripts/reference.py"


@pytest.mark.parametrize("name", COMMANDS)
def test_the_reference_matches_help(name):
    app = build_app((name,))
    shown = CliRunner().invoke(app, [name, "--help"], env={"COLUMNS": "200"}).output
    shown = re.sub(r"\x1b\[[\d;]*m", "", shown)
    section = (
        text_of("docs/reference/commands.md").split(f"## `oclock {name}`")[1].split("\n## ")[0]
    )
    flag = r"(?<![\w-])--?[a-z][\w-]*"
    assert set(re.findall(flag, section)) | {"--help"} == set(re.findall(flag, shown))
    assert section.strip().splitlines()[0].split(" See [")[0] in " ".join(shown.split())


def test_the_architecture_lists_every_package_and_no_other():
    rows = re.findall(r"^\|([^|]*)\|", text_of("docs/architecture.md"), re.M)
    packages = {path.parent.name for path in ROOT.glob("invented_oclock/*/__init__.py")}
    assert set(re.findall(r"`(\w+)/`", "".join(rows))) == packages


def test_the_readmes_made_up_time_is_a_real_reply():
    shown = re.findall(r"^\| (.*\?) \| (.*) \|$", text_of("README.md"), re.M)
    rows = map(json.loads, text_of("examples/ladder-replies.jsonl").splitlines())
    real = {(each["prompt"], each["response"]) for each in rows if "1.7B" in each["model"]}
    assert len(shown) == 2 and {(asked, f"ANSWER: {said}") for asked, said in shown} <= real


def test_the_readmes_twins_are_those_of_the_suite():
    quoted = " ".join(re.findall(r"^> (.*)", text_of("README.md"), re.M))
    items = {item.id: item for item in load_suite("core-v1").items}
    assert quoted.replace("**", "") == items["leave_by-001-intact"].prompt
    assert re.sub(r"\*\*.*\*\* ", "", quoted) == items["leave_by-001-silent"].prompt
    assert f"its key is {items['leave_by-001-intact'].key.expected}" in text_of("README.md")
