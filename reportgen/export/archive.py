"""Word and Excel files are zip archives, which record when they were written."""

import io
import re
from collections.abc import Callable
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_EPOCH = (2000, 1, 1, 0, 0, 0)
_STAMP = re.compile(rb"(?<=>)\d{4}-\d\d-\d\dT[\d:.]+Z(?=</dcterms:)")


def repacked(archive: bytes, edit: Callable[[str, bytes], bytes] | None = None) -> bytes:
    """With one fixed time throughout, so that the same content gives the same bytes."""
    file = io.BytesIO()
    with ZipFile(io.BytesIO(archive)) as old, ZipFile(file, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name == "docProps/core.xml":
                content = _STAMP.sub(b"2000-01-01T00:00:00Z", content)
            elif edit:
                content = edit(name, content)
            new.writestr(ZipInfo(name, _EPOCH), content, ZIP_DEFLATED)
    return file.getvalue()
