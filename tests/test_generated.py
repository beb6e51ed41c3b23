from tools.generate import generated


def test_generated_files_are_fresh():
    stale = [path.name for path, text in generated().items() if path.read_text("utf-8") != text]
    assert not stale, "run `make generate`"
