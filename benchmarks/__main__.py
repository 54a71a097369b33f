import os
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import peers, wide

os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])
with TemporaryDirectory() as folder, chdir(folder):
    (wide if sys.argv[1:] == ["wide"] else peers).run()
