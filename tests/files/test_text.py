import pytest

from invented_oclock.core.errors import BadInput
from invented_oclock.files.text import open_text, read_lines

# Repeated, it puts characters and CRLFs across the edges of the blocks that are read.
LINE = "é\u2028€😀xy"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_lines_are_whole_across_blocks(tmp_path, encoding, end):
    (path := tmp_path / "a").write_bytes(("\ufeff" + (LINE + end) * 20_000).encode(encoding))
    assert list(read_lines(path)) == [LINE + "\n"] * 20_000
    assert open_text(path).read() == (LINE + "\n") * 20_000


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("déjà vu".encode("cp1252"), "not UTF-8"),
        ("abc".encode("utf-16-le"), "not UTF-8"),
        ("abc".encode("utf-32"), "not UTF-8"),
        ("abc€".encode()[:-1], "last line: .*cut short"),
        ("abc".encode("utf-16")[:-1], "last line: .*cut short"),
    ],
)
def test_other_bytes_are_refused(tmp_path, content, said):
    (path := tmp_path / "a").write_bytes(content)
    with pytest.raises(BadInput, match=said):
        list(read_lines(path))
