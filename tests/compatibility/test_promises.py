import json
from pathlib import Path

import pytest

from invented_oclock.core.errors import ExitCode
from tests.compatibility import surface

PROMISES = {
    path.parent.name: json.loads(path.read_bytes())
    for path in sorted(Path(__file__).parent.glob("release_*/promised.json"))
}
OF_EACH_RELEASE = pytest.mark.parametrize("promised", PROMISES.values(), ids=PROMISES)


def lost(promised, found):
    assert promised
    return sorted(set(promised) - set(found))


@OF_EACH_RELEASE
def test_every_public_name_parameter_and_default_is_still_there(promised):
    assert not lost(promised["api"], surface.api_names())


@OF_EACH_RELEASE
def test_no_public_function_has_gained_a_required_parameter(promised):
    added = set(surface.api_names()) - set(promised["api"])
    required = [each for each in added if each.endswith("is required)")]
    assert not [each for each in required if each.partition("(")[0] in promised["api"]]


@OF_EACH_RELEASE
def test_every_command_flag_and_choice_is_still_there(promised):
    assert not lost(promised["flags"], surface.flags())


@pytest.mark.parametrize(
    ("name", "command"), [(name, each) for name in PROMISES for each in PROMISES[name]["fields"]]
)
def test_every_json_field_is_still_there_with_its_type(name, command, releases):
    assert not lost(PROMISES[name]["fields"][command], surface.fields(command))


def test_each_exit_code_keeps_its_meaning():
    codes = {"DONE": 0, "FAILED": 1, "BAD_INPUT": 2, "INCOMPLETE": 3, "BUG": 70, "INTERRUPTED": 130}
    assert {name: ExitCode[name] for name in codes} == codes
