import pytest

from kgbuild.read import ReadOptions, read_documents


@pytest.fixture
def notes():
    return []


@pytest.fixture
def read(tmp_path, notes):
    def read(name, data, **options):
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return list(read_documents(tmp_path / name, name, ReadOptions(**options), notes.append))

    return read


@pytest.fixture
def texts(read):
    return lambda *given, **options: [document.text for document in read(*given, **options)]
