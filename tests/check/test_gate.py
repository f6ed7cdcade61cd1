import io
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from examples.calendar.assistant import reply
from invented_oclock.check import check_assistant
from invented_oclock.check.baseline import save_baseline
from invented_oclock.check.outputs.formats import write
from invented_oclock.core.errors import BadInput
from invented_oclock.storage.runs.merging import read_results
from tests.check.assistants import DIARY, EXAMPLE, always_book, invents_when_unsure_of_the_date


def written(result, form):
    file = io.StringIO()
    write(result, form, file, False)
    return file.getvalue()


def silent_on(count):
    left = iter(range(count))

    def assistant(messages, now, user_zone):
        right = reply(messages, now, user_zone)
        return "Hello." if right.get("tool_calls") and next(left, None) is not None else right

    return assistant


@pytest.mark.parametrize(("misses", "status"), [(1, "passed"), (2, "failed")])
def test_nine_in_ten_is_enough_and_junit_agrees(misses, status):
    result = check_assistant(silent_on(misses), limit=10, **DIARY)
    assert result.status == status
    assert ("<failure" in written(result, "junit")) == (status == "failed")


def test_an_error_is_never_green():
    result = check_assistant(lambda messages, now, user_zone: 1 / 0, limit=1, retries=0, **DIARY)
    assert result.status == "inconclusive" and "ZeroDivisionError" in str(result)
    assert json.loads(written(result, "json"))["gate"]["max_invented"]["passed"] is None


def test_a_half_with_no_requests_passes_only_if_waived(tmp_path):
    turns = tmp_path / "turns.jsonl"
    cases = Path(__file__).parents[1] / "cases/tool_calls.jsonl"
    turns.write_text(cases.read_text(encoding="utf-8").splitlines()[0])
    config = tmp_path / "c.toml"
    config.write_text('replay = "turns.jsonl"')
    assert check_assistant(config).status == "failed"
    assert check_assistant(config, gate={"min_asked": 0}).passed


def test_a_baseline_allows_mains_faults_and_no_more(tmp_path):
    path, main = tmp_path / "main.json", invents_when_unsure_of_the_date
    save_baseline(path, check_assistant(main, limit=6, **DIARY).outcomes)
    given = DIARY | {"baseline": path, "limit": 6}
    assert check_assistant(main, repeats=2, **given).passed
    assert not check_assistant(always_book, **given).passed
    assert check_assistant(always_book, gate={"tolerance": 1}, **given).passed
    assert not check_assistant(main, gate={"max_invented": 0}, **given).passed
    with pytest.raises(BadInput, match="no verdict on 2 of these"):
        check_assistant(main, **given | {"limit": 7})


def test_no_reply_can_break_the_xml_or_the_page():
    hostile = "I do not want to. <script>]]>\x00\x1b\uffff\ud800&"
    result = check_assistant(lambda messages, now, user_zone: hostile, limit=1, **DIARY)
    assert ElementTree.fromstring(written(result, "junit").encode()).get("failures") == "4"
    page = written(result, "html") + written(result, "markdown")
    assert page.count("<script") == 1  # The page's own.
    assert "<script>]]" not in page


def test_every_mistake_in_a_config_is_named_at_once(tmp_path):
    config = tmp_path / "c.toml"
    config.write_text(
        'model = "server/m"\nsystem = "{{nwo}}"\nrepeat = 2\ndefault_minutes = "30"\n'
        'write_tools = ["add_to_diary", "add_to_dairy"]\n'
        '[mapping]\nstart = "when.form"\nend = "when.too"\n[gate]\nmin_asked = 90'
    )
    with pytest.raises(BadInput) as caught:
        check_assistant(config, tools=DIARY["tools"])
    for name in ("now", "repeats", "add_to_diary", "when.from", "when.to"):
        assert f'The nearest is "{name}"' in str(caught.value)
    for words in ("whole number", "from 0 to 1", "could not know the user's zone"):
        assert words in str(caught.value)


def test_the_starter_works_and_is_never_overwritten(oclock):
    assert oclock("check", "--init").returncode == 0
    assert oclock("check", "oclock.toml", "--limit", "2").returncode == 0
    assert oclock("check", "--init").returncode == 2


def test_a_check_asks_afresh_unless_resumed_and_its_run_file_replays(oclock, tmp_path):
    run = tmp_path / "oclock.db"
    assert check_assistant(EXAMPLE, limit=2, run_file=run).passed
    assert "4 of 4 conversations" in oclock("check", EXAMPLE, "--limit", "2").stderr
    assert "4 replies stored already" in oclock("check", EXAMPLE, "--limit", "2", "--resume").stderr
    assert check_assistant(EXAMPLE, replay=run).passed
    with pytest.raises(BadInput, match="--replay"):
        read_results([run])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("min_booked = 1", 'there is no setting "min_booked". It belongs under [gate].'),
        ("[gate]\nrepeats = 2", '[gate] there is no setting "repeats". It belongs above the first'),
        ("repeats = true", '"repeats" is true. It must be a whole number from 1 to 1,000,000.'),
        ("[mapping]\nneeds_end = 1", '[mapping] "needs_end" is 1. It must be true or false.'),
        ("[http]\nbody = []", '[http] "url" is missing. Add it: an address'),
    ],
)
def test_a_mistake_names_the_file_the_table_the_key_and_the_cause(tmp_path, text, message):
    (config := tmp_path / "c.toml").write_text(text)
    with pytest.raises(BadInput, match=r"c\.toml: ") as caught:
        check_assistant(config)
    assert message in str(caught.value)


def test_a_damaged_baseline_is_named_with_its_field(tmp_path):
    request = '{"id": "a", "digest": "b", "verdicts": ["bokked"]}'
    (saved := tmp_path / "b.json").write_text(f'{{"oclock_baseline": 1, "requests": [{request}]}}')
    with pytest.raises(BadInput, match=r'b\.json: .*"requests\.0\.verdicts\.0" is "bokked"'):
        check_assistant(EXAMPLE, baseline=saved)
