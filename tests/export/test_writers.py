"""What holds for every writer of the narrative."""

import subprocess
import sys
import time
from importlib import import_module

import pytest

from reportgen.export import NARRATIVES
from tests.export.specimen import document, specimen

WRITERS = {suffix: name for suffix, name in NARRATIVES.items() if suffix != ".pdf"}
every_writer = pytest.mark.parametrize("suffix", WRITERS)


def write(suffix, *arguments):
    return import_module(f"reportgen.export.{WRITERS[suffix]}").write(*arguments)


@every_writer
def test_the_same_input_gives_the_same_bytes_on_another_day(suffix, monkeypatch):
    first, later = write(suffix, specimen(), "s"), time.time() + 1e6
    monkeypatch.setattr(time, "time", lambda: later)
    assert write(suffix, specimen(), "s") == first


@every_writer
def test_any_stem_names_the_file_and_shares_no_picture_with_another(suffix):
    stems = ["作业 1 (50%) #2", "作业 1 (50#) %2", "作业-1-50-2"]
    names = [name for stem in stems for name in write(suffix, specimen(), stem)]
    assert {stem + suffix for stem in stems} <= set(names)
    assert len(set(names)) == len(names)


@every_writer
@pytest.mark.parametrize(
    "body",
    [
        "",
        "bare\x00 \x1btext",
        "<table></table><ul></ul><figure></figure><h4></h4>",
        "<table><tr><td colspan=x><p>a</p><td colspan=0></table>",
        '<sub>1</sub><span class="math"><sup>2</sup>)(<span class="frac"></span></span>',
        '<img src="logo.png"><img src="data:image/png;base64,AAAA">',
        '<a href="https://a.test/b c">d</a>',
    ],
)
def test_odd_templates_are_written(suffix, body):
    assert list(write(suffix, document(body), "s")) == [f"s{suffix}"]


def test_no_format_but_pdf_loads_weasyprint(tmp_path):
    paths = [str(tmp_path / f"a{suffix}") for suffix in (*WRITERS, ".xlsx")]
    code = (
        "import sys, reportgen; sys.modules['weasyprint'] = None; "
        f"s = reportgen.solve('fish'); s.save(*{paths}); s._repr_html_()"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
    assert len(list(tmp_path.glob("a.*"))) == len(paths)
