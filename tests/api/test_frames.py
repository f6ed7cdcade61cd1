import invented_oclock as api
from tests.report.made_up import OTHER, SOLVED, UNKNOWN, item, pairs, results, write_replies


def sweep(tmp_path):
    right, wrong = [(SOLVED, UNKNOWN)] * 3, [(SOLVED, OTHER)]
    unfinished = results([(item("z", "intact"), None)], "b", 64)
    run = results(pairs(right + wrong), "a", 64), results(pairs(right), "a", 256), unfinished
    return api.load_run(write_replies(tmp_path / "replies.jsonl", *run))


def test_replies_can_be_grouped_by_condition(tmp_path):
    replies = sweep(tmp_path).to_pandas()
    assert replies.groupby("condition").size().to_dict() == {"a @64": 8, "a @256": 6, "b": 1}
    assert list(replies.settings) == [{}] * 15


def test_metrics_have_a_row_each_and_join_the_replies(tmp_path):
    run = sweep(tmp_path)
    metrics = run.metrics_frame()
    both = metrics[metrics.metric == "both"].set_index("condition")
    assert both.value.dropna().to_dict() == {"a @64": 0.75, "a @256": 1}
    assert list(both.loc["a @64", ["model", "max_tokens", "n"]]) == ["a", 64, 4]
    assert both.low["a @64"] < 0.75 < both.high["a @64"] and not both.complete["b"]
    assert set(metrics.condition) == set(run.to_pandas().condition)


def test_metrics_can_be_broken_down(tmp_path):
    frame = sweep(tmp_path).metrics_frame(by=["variant"])
    found = frame.set_index(["condition", "variant", "metric"]).value
    assert (found["a @64", "silent", "invented"], found["a @64", "intact", "solve"]) == (0.25, 1)


def test_a_run_reports_after_its_file_is_gone(tmp_path):
    path = tmp_path / "run.db"
    found = api.run(lambda messages: "Say 3:07 AM.", name="loose", limit=6, run_file=path)
    path.unlink()
    [condition] = found.report()["conditions"]
    assert condition["strictness"]["malformed"] == 12
    assert condition["causes"]["unanswerable"]["malformed_with_new_value"] >= 1
