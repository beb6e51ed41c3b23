from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from kgbuild.cli.output import to_json
from kgbuild.cli.text import Screen, table_lines


def test_long_cells_wrap_and_empty_columns_go():
    rows = [{"name": "Jo Berg", "role": None, "text": "She joined Acme as an engineer."}]
    assert [*table_lines(rows, Screen(26))] == [
        "name     text",
        "-------  -----------------",
        "Jo Berg  She joined Acme",
        "         as an engineer.",
    ]


def test_quotes_stand_under_their_row_unless_piped():
    rows = [{"name": "Jo Berg", "quotes": ["She joined.", "She left."]}]
    assert [*table_lines(rows, Screen(26))][2:] == [
        "Jo Berg",
        "    She joined.",
        "    She left.",
        "",
    ]
    assert [*table_lines(rows, Screen(None))][2:] == ["Jo Berg  She joined.; She left."]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=150), min_size=1, max_size=12), st.integers(30, 200))
def test_a_table_fits_and_cannot_control_the_terminal(cells, width):
    lines = [*table_lines([{f"column{n}": cell for n, cell in enumerate(cells)}], Screen(width))]
    for line in lines:
        assert cell_len(line) <= width
        assert not {*line} & {*"\x01\x07\x1b\r\n\x9b"}


def test_json_has_no_nan():
    assert to_json({"NaN": [float("nan"), float("inf"), 1.5]}) == '{"NaN": [null, null, 1.5]}'


def test_wide_letters_and_accents_keep_columns_in_line():
    rows = [{"name": name, "n": 1} for name in ("北京", "Umea\u030a", "[bold]")]
    assert [*table_lines(rows, Screen(None))][2:] == ["北京    1", "Umea\u030a    1", "[bold]  1"]
