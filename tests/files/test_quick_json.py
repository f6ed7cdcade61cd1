import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from invented_oclock.files import quick_json

TEXT = st.text(st.characters() | st.just("\ud83d"), max_size=8)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=8,
)


@given(VALUES, st.booleans())
def test_it_reads_and_writes_the_same_values_as_json(value, escaped):
    text = json.dumps(value, ensure_ascii=escaped)
    assert repr(quick_json.loads(text)) == repr(json.loads(text))
    assert repr(json.loads(quick_json.dumps(value).encode())) == repr(json.loads(text))


@pytest.mark.parametrize(
    "text", ['{"a": 1, "a": 2}', "1e999", "-0", "-0.0", "9" * 400, "[" * 250 + "]" * 250]
)
def test_an_odd_text_reads_as_json_reads_it(text):
    assert repr(quick_json.loads(text)) == repr(json.loads(text))


@pytest.mark.parametrize("text", ['{"a": "cut', '{"a": 1,}', '"\n"', "{} {}", "01", ""])
def test_a_fault_is_one_of_jsons(text):
    with pytest.raises(json.JSONDecodeError):
        quick_json.loads(text)
