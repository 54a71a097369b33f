import pytest

from reportgen.options import TableOptions
from reportgen.table import read_like, read_table
from tests.table.saving import as_bytes


@pytest.fixture
def save(tmp_path):
    """Writes text or bytes to a new file."""

    def save(content):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.dat"
        path.write_bytes(as_bytes(content))
        return path

    return save


@pytest.fixture
def read(save):
    def read(content, regression=None, **options):
        source = save(content) if isinstance(content, str | bytes) else content
        return read_table(source, TableOptions.of(options), regression=regression)

    return read


@pytest.fixture
def like(save):
    def like(content, table, need_target=False, **options):
        source = save(content) if isinstance(content, str | bytes) else content
        return read_like(source, table, TableOptions.of(options), need_target=need_target)

    return like
