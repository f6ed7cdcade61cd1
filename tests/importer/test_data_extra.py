import json
from datetime import date

import pytest

from invented_oclock.api.importing import DataSet, import_source
from invented_oclock.core.errors import BadInput

pytestmark = pytest.mark.heavy


@pytest.fixture(scope="module")
def datasets(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_HUB_OFFLINE", "1")
        patch.setenv("HF_HOME", str(tmp_path_factory.mktemp("cache")))
        yield pytest.importorskip("datasets")


def expected(path, **options):
    return [item.key.expected for item in import_source(DataSet(str(path), **options), {}).items]


def test_parquet_is_known_by_its_content_and_a_torn_one_is_refused(tmp_path):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    path = tmp_path / "data"
    parquet.write_table(arrow.table({"question": ["When?"], "answer": [date(2027, 3, 4)]}), path)
    assert expected(path) == ["2027-03-04"]
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(BadInput, match="cannot read it as Parquet"):
        expected(path)


def test_a_folder_gives_its_test_split_unless_told(datasets, tmp_path):
    for split, answer in (("train", "1"), ("test", "2")):
        (tmp_path / f"{split}.jsonl").write_text(json.dumps({"question": "N?", "answer": answer}))
    assert (expected(tmp_path), expected(tmp_path, split="train")) == (["2"], ["1"])
    with pytest.raises(BadInput, match="one of train, test"):
        expected(tmp_path, split="dev")


def test_a_saved_data_sets_class_labels_are_read_by_name(datasets, tmp_path):
    columns = {"problem_text": ["A?", "B?"], "expected_status": [0, 1], "expected_answer": [1, 2]}
    status = datasets.ClassLabel(names=["answerable", "unanswerable"])
    datasets.Dataset.from_dict(columns).cast_column("expected_status", status).save_to_disk(
        tmp_path
    )
    assert expected(tmp_path) == ["1", None]


def test_a_folder_with_no_data_is_refused(datasets, tmp_path):
    with pytest.raises(BadInput, match="cannot load it as a Hugging Face data set"):
        expected(tmp_path)
