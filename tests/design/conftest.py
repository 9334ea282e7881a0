import pytest


@pytest.fixture
def saved(tmp_path):
    """Writes a file and gives its path."""

    def save(content, encoding="utf-8", name="table.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return save
