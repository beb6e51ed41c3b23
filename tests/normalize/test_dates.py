from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.languages import LANGUAGES, word_lists
from kgbuild.normalize.dates import Period, calendar_of

TODAY = "2024-05-14"  # a Tuesday


@pytest.mark.parametrize(
    ("language", "text", "period"),
    [
        ("en", "on 4 March 2019", Period(time="2019-03-04")),
        ("en", "on March 4th , 2019", Period(time="2019-03-04")),
        ("en", "in Sept. 2014", Period(time="2014-09")),
        ("en", "on 2019-03-04", Period(time="2019-03-04")),
        ("en", "from 2001 to 2004", Period("2001", "2004")),
        ("en", "between 2001 and 2004", Period("2001", "2004")),
        ("en", "from March to June 2019", Period("2019-03", "2019-06")),
        ("en", "1998–2004", Period("1998", "2004")),
        ("en", "2001–04", Period("2001", "2004")),
        ("en", "since last year", Period(start="2023")),
        ("en", "two years ago", Period(time="2022")),
        ("en", "in March last year", Period(time="2023-03")),
        ("en", "in October", Period(time="2023-10")),
        ("en", "on Friday", Period(time="2024-05-10")),
        ("en", "before 2019", Period()),
        ("en", "in the 1990s", Period()),
        ("en", "for ten years", Period()),
        ("en", "on 31 February 2019", Period()),
        ("sv", "den 4 mars 2019", Period(time="2019-03-04")),
        ("sv", "för tre år sedan", Period(time="2021")),
        ("sv", "sedan i fjol", Period(start="2023")),
        ("de", "am 9. Juni 1972", Period(time="1972-06-09")),
        ("de", "am 9.6.1972", Period(time="1972-06-09")),
        ("de", "von 2001 bis 2009", Period("2001", "2009")),
        ("de", "vor zwei Jahren", Period(time="2022")),
        ("de", "vor 2010", Period()),
    ],
)
def test_periods(language, text, period):
    assert calendar_of(language).period(text.split(), TODAY) == period


@settings(derandomize=True)
@given(st.dates(date(1000, 1, 1), date(2099, 12, 31)), st.sampled_from(LANGUAGES))
def test_any_written_date_reads_back(day, language):
    month = word_lists(language, "time")["months"][day.month - 1][0]
    assert calendar_of(language).date([str(day.day), month, str(day.year)], None) == str(day)


WORDS = "from to 0 31 99 2019 9999 may last year years ago friday - . ² ٣ 1.1.2020".split()  # noqa: SIM905


@settings(derandomize=True)
@given(st.lists(st.sampled_from(WORDS)), st.sampled_from([None, "2024", "2024-02", "0001-01-01"]))
def test_any_words_give_real_dates_or_none(words, today):
    period = calendar_of("en").period(words, today)
    for value in filter(None, (period.start, period.end, period.time)):
        assert date.fromisoformat((value + "-01-01")[:10]).isoformat().startswith(value)
