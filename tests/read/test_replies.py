"""An older message that a mail quotes is a document with its own date."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.read.replies import messages_in
from tests.read.samples import mail

NEW, OLD = "Thanks, that is news to me.", "Kip Sandor joined Merrow Glass last year."
OUTLOOK = (
    "From: Jo <jo@example.org>\nSent: Monday, February 4, 2019 10:00 AM\nTo: Al\nSubject: 2021"
)


@pytest.mark.parametrize(
    ("below", "date"),
    [
        (f"On Mon, Feb 4, 2019 at 10:00 AM Jo <jo@example.org> wrote:\n> {OLD}", "2019-02-04"),
        (f"On 4 Feb 2019, at 10:00, Jo <\njo@example.org> wrote:\n\n> {OLD}", "2019-02-04"),
        (f"Den mån 4 feb. 2019 kl 10:00 skrev Jo <jo@example.org>:\n> {OLD}", "2019-02-04"),
        (f"mån 4 feb. 2019 kl. 10:00 skrev Jo <\njo@example.org>:\n> {OLD}", "2019-02-04"),
        (f"Am 04.02.2019 um 10:00 schrieb Jo:\n> {OLD}", "2019-02-04"),
        (f"> On 4 Feb 2019, at 10:00, Jo wrote:\n>\n> {OLD}", "2019-02-04"),
        (f"On 04/02/2019 10:00, Jo wrote:\n{OLD}", "2019"),
        (f"-----Original Message-----\n{OUTLOOK}\n\n{OLD}", "2019-02-04"),
        (f"{OUTLOOK}\n\n{OLD}", "2019-02-04"),
        (f"Von: Jo\nGesendet: Montag, 4. März 2019 10:00\nAn: Al\n\n{OLD}", "2019-03-04"),
        (f"---------- Forwarded message ---------\n{OLD}", None),
        (f"> {OLD}", None),
    ],
)
def test_a_quoted_message_never_takes_the_outer_date(read, below, date):
    found = [(d.name, d.date, d.text) for d in read("a.eml", bytes(mail(f"{NEW}\n\n{below}")))]
    assert found == [("a.eml", "2024-03-13", NEW), ("a.eml#quoted-1", date, OLD)]


def test_a_thread_in_html(read):
    oldest = f"<p>On 4 Feb 2019, at 9:00, Jo wrote:</p><blockquote>{OLD}</blockquote>"
    older = f"<div>On 1 May 2021, at 9:00, Al wrote:<br></div><blockquote><p>Oh?</p>{oldest}"
    message = mail(f"<p>{NEW}</p>{older}</blockquote><p>Bye.</p>", subtype="html")
    found = [(d.date, d.text) for d in read("a.eml", bytes(message))]
    assert found == [("2024-03-13", f"{NEW}\n\nBye."), ("2021-05-01", "Oh?"), ("2019-02-04", OLD)]


def test_answers_between_quoted_lines():
    text = "On 4 Feb 2019, Jo wrote:\n> One?\nYes.\n> Two?\nNo."
    assert [*messages_in(text, "2024")] == [("Yes.\n\nNo.", "2024"), ("One?\n\nTwo?", "2019-02-04")]


def test_the_senders_own_words_stay():
    text = "In 2019 Kip Sandor wrote:\nthree books.\nFrom: the editor\nTo: all of you"
    assert [*messages_in(text, "2024")] == [(text, "2024")]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.tuples(st.integers(0, 3), st.sampled_from([NEW, OLD, "", OUTLOOK]))))
def test_no_sentence_is_lost_or_repeated(lines):
    text = "\n".join("> " * depth + row for depth, line in lines for row in line.split("\n"))
    found = "\n".join(message.text for message in messages_in(text, None))
    assert (found.count(NEW), found.count(OLD)) == (text.count(NEW), text.count(OLD))
