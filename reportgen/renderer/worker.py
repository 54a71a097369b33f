"""The child process that runs Graphviz. Its arguments are the folders that hold its fonts.

It answers each pickled (DOT sources, format, resolutions) with a pickled list of pictures,
until its input closes.
"""

import os
import pickle
import sys
from html import escape
from tempfile import NamedTemporaryFile
from typing import BinaryIO

# Fontconfig keeps its cache in the first of these folders that it can write.
_CONFIGURATION = """<fontconfig>{folders}
<cachedir prefix="xdg">reportgen</cachedir><cachedir>{bundled}/__pycache__</cachedir>
<config><rescan><int>0</int></rescan></config>
<match><edit name="family" mode="append_last"><string>Noto Sans</string>
<string>DejaVu Sans</string></edit></match>
<match target="font"><edit name="rgba"><const>none</const></edit>
<edit name="hinting"><bool>false</bool></edit></match>
</fontconfig>"""


def _draw(dot: str, format: str, dpi: float) -> bytes:
    from pygraphviz import AGraph

    graph = AGraph(string=dot)
    graph.graph_attr["dpi"] = dpi
    return bytes(graph.draw(format=format, prog=graph.graph_attr.get("layout") or "dot"))


def _load_fonts(folders: list[str]) -> None:
    listed = "".join(f"<dir>{escape(folder)}</dir>" for folder in folders)
    with NamedTemporaryFile(suffix=".conf") as file:
        file.write(os.fsencode(_CONFIGURATION.format(folders=listed, bundled=escape(folders[0]))))
        file.flush()
        os.environ["FONTCONFIG_FILE"] = file.name
        _draw('graph { a [fontname="Noto Sans SC"] }', "svg", 72)


def _serve(questions: BinaryIO, answers: BinaryIO) -> None:
    while True:
        try:
            dots, format, resolutions = pickle.load(questions)
        except EOFError:
            return
        pictures = [_draw(dot, format, dpi) for dot, dpi in zip(dots, resolutions, strict=True)]
        pickle.dump(pictures, answers)
        answers.flush()


if __name__ == "__main__":
    # Whatever a library prints must stay out of the answers.
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    _load_fonts(sys.argv[1:])
    _serve(sys.stdin.buffer, output)
