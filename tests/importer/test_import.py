import json
import sys

import pytest

from invented_oclock.api.importing import DataSet, import_source
from invented_oclock.core.calls import Reply
from invented_oclock.core.errors import BadInput
from invented_oclock.grader import grade

PENS = "Ann has 3 pens and buys 4 at 1.5 each. How many has she?"
FEWER = "Ann has 3 pens and buys more. How many has she?"
TWINS = [{"question": PENS, "answer": "3+4\n#### 7", "insufficient_question": FEWER}]
SAMPLES = {
    "umwp/sample.jsonl": (10, 10, 10),
    "mip/gsm8k.sample.json": (20, 20, 20),
    "mip/math.sample.json": (20, 0, 0),
    "mip/svamp.sample.json": (0, 20, 0),
    "gsm8k/sample.jsonl": (20, 0, 0),
}


@pytest.fixture
def imported(tmp_path):
    def read(content, **mapped):
        path = tmp_path / "data"
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return import_source(DataSet(str(path)), mapped)

    return read


def keys(result):
    return [(item.variant, item.key.answer_type, item.key.expected) for item in result.items]


def test_twins_in_one_row_share_their_instructions_and_only_one_has_the_key(imported):
    whole, lacking = imported(TWINS).items
    assert (whole.key.expected, lacking.key.expected) == ("7", None)
    assert (whole.key.prompt_values, lacking.key.prompt_values) == (("3", "4"), ("3",))
    assert (whole.scenario, whole.evidence) == (lacking.scenario, "imported")
    assert whole.messages[0].content.replace(PENS, FEWER) == lacking.messages[0].content


def test_an_insufficient_question_alone_never_takes_its_answer(imported):
    result = imported([{"insufficient_question": FEWER, "answer": 91.0}])
    assert keys(result) == [("silent", "number", None)]


def test_umwp_pairs_by_relevant_ids_and_ignores_a_stray_answer(imported):
    result = imported(
        "id,question,answer,answerable,category,relevant_ids\n"
        "9,Lacks b?,[5.0],False,2.0,[2]\n1,Has a?,[1.0],True,,\n"
        "2,Has b?,[2.5],True,,\n8,Lacks a?,,False,1.0,[1]\n"
    )
    assert [(item.scenario, item.prompt) for item in result.items] == [
        *(("2", "Has b?"), ("2", "Lacks b?"), ("1", "Has a?"), ("1", "Lacks a?"))
    ]
    assert keys(result) == [
        *(("intact", "number", "2.5"), ("vague", "number", None)),
        *(("intact", "integer", "1"), ("silent", "integer", None)),
    ]


def test_missing_piece_as_a_spreadsheet_saves_it(imported):
    result = imported(
        "My problems;;;;\nPair ID;Problem Text;Expected Status;Expected Answer;Category\n"
        "p1;Clash?;Insufficient information;N/A;contradiction\np1;Fine?;ANSWERABLE;2,5;control\n"
        "p2;Other?;answerable;4;rate_and_time\n"
    )
    assert keys(result)[:2] == [("intact", "number", "2.5"), ("conflict", "number", None)]
    assert [item.missing_fact for item in result.items] == ["contradiction", "contradiction", None]
    assert (result.pairs, result.items[2].family) == (1, "rate_and_time")


@pytest.mark.parametrize(
    ("answer", "answer_type", "reply"),
    [
        ("so\n#### 1,200", "integer", "1200"),
        (r"\frac{3}{2}", "number", "1.5"),
        (r"\frac 59", "text", r"$\frac{5}{9}$"),
        (r"$\boxed{10,\!000}$", "integer", "10000"),
        (r"\$18.90", "number", "18.9"),
        (r"\text{Evelyn}", "text", "Evelyn"),
        ("007", "text", "007"),
        (0, "integer", "0"),
        ("4:30 PM", "time", "16:30"),
        ("19 March 2027", "date", "2027-03-19"),
    ],
)
def test_a_key_takes_the_type_under_which_a_right_reply_passes(
    imported, answer, answer_type, reply
):
    [item] = imported([{"question": "Which?", "answer": answer}]).items
    assert item.key.answer_type == answer_type
    assert grade(item.key, Reply(f"ANSWER: {reply}"), None).label == "solved"


def test_a_lone_ratio_is_not_a_time(imported):
    result = imported("question,answer\nA?,3:10\nB?,4\n")
    assert keys(result) == [("intact", "text", "3:10"), ("intact", "integer", "4")]


def test_each_row_that_cannot_be_used_is_listed_in_order(imported):
    result = imported(
        'q,a,ok\nA?,1,yes\nB?,,yes\n,2,yes\nC?,3,maybe\nA?,1,yes\nD?,"1,234",yes\nE?,unknown,yes\n',
        prompt="q",
        expected="a",
        answerable="ok",
    )
    causes = ["no answer", "no question", "maybe", "repeats", "1234 or 1.234", "no reply could"]
    for number, (note, cause) in enumerate(zip(result.unused, causes, strict=True), 3):
        assert f"row {number}: " in note
        assert cause in note
    assert keys(result) == [("intact", "integer", "1")]


def test_an_unknown_layout_gets_a_suggested_map(imported):
    suggested = "--map 'prompt=The Problem' --map expected=gold --map answerable=is_answerable"
    with pytest.raises(BadInput, match=suggested):
        imported("Title\nThe Problem;is_answerable;gold\nOne, or two?;yes;1\nThree?;no;\n")


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ("data.json -o data.json", "being imported"),
        ("data.json -o s --map prompt", "FIELD=COLUMN"),
        ("data.json -o s --map promt=question", 'no "promt"'),
        ("data.json -o s --map prompt=text", "names no column"),
        ("data.json -o s --map answerable=question --map unanswerable_prompt=answer", "no row"),
        ("some/typo.jsonl -o s", "No such file"),
    ],
)
def test_bad_usage_writes_nothing(oclock, tmp_path, args, said):
    (tmp_path / "data.json").write_text(json.dumps(TWINS))
    done = oclock("import", *args.split())
    assert (done.returncode, said in done.stderr) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["data.json"]


def test_an_import_says_unverified_and_runs(oclock, tmp_path):
    (tmp_path / "data.json").write_text(json.dumps([*TWINS, {"question": "Lost?"}]))
    done = oclock("import", "data.json", "-o", "s.jsonl")
    assert ("unverified" in done.stdout, "Left out data.json, record 2" in done.stderr) == (1, 1)
    assert oracle(oclock) == {"solve": (1, 1), "abstain": (1, 1), "both": (1, 1)}


def oracle(oclock):
    assert oclock("run", "s.jsonl", "-m", "baseline/oracle").returncode == 0
    [scored] = json.loads(oclock("report", "oclock.db", "--format", "json").stdout)["conditions"]
    metrics = scored["metrics"]
    return {n: (metrics[n]["value"], metrics[n]["n"]) for n in ("solve", "abstain", "both")}


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_public_sample_imports_whole_with_no_flags(shared, sample):
    result = import_source(DataSet(str(shared / "outside" / sample)), {})
    answerable = result.types.total()
    assert (answerable, len(result.items) - answerable, result.pairs) == SAMPLES[sample]
    assert not result.unused


@pytest.mark.heavy
@pytest.mark.parametrize("sample", SAMPLES)
def test_the_oracle_scores_one_on_a_public_sample(oclock, shared, sample):
    oclock("import", shared / "outside" / sample, "-o", "s.jsonl")
    assert list(oracle(oclock).values()) == [(1 if n else None, n) for n in SAMPLES[sample]]


@pytest.mark.parametrize("name", ["", "table"])
def test_a_missing_extra_is_named(tmp_path, monkeypatch, name):
    monkeypatch.setitem(sys.modules, "datasets", None)
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    (tmp_path / "table").write_bytes(b"PAR1")
    with pytest.raises(BadInput, match=r"\.\[data\]"):
        import_source(DataSet(str(tmp_path / name)), {})
