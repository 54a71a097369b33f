import pytest

from reportgen.table import read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_long_file_is_decoded_wherever_its_chinese_is(tmp_path, encoding, place):
    parts = ["sunny,high,weak,no\n" * 70_000] * 2
    parts.insert(place, "晴天,湿度很高,风力很弱,不适合\n" * 3)
    text = "outlook,humidity,wind,play\n" + "".join(parts)
    (tmp_path / "t.csv").write_bytes(text.encode(encoding))
    assert (read_text(tmp_path / "t.csv") == text) is True
