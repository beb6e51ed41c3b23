"""What is made of given predictions, on frozen parses."""

import re

from kgbuild.normalize.relations.candidates import Topic
from kgbuild.normalize.relations.head import PHASES, STATUSES, Prediction
from kgbuild.types.document import Document
from tests.statements import pipeline


def predicting(text, relation, first, second, forward=True, language="en", **given):
    """The statements if the head finds one relation between the ends that have these words.

    `given` has probabilities by the name of a phase or status, and patterns by that of a qualifier.
    """

    def words(end):
        return end.chain.group.name if isinstance(end, Topic) else text[end.start : end.end]

    def tag(node):
        for name, pattern in given.items():
            for found in re.finditer(pattern, text) if isinstance(pattern, str) else ():
                if found.start() < node.end and node.start < found.end():
                    return name
        return ""

    def head(proposals):
        for tree, pair in ((p.tree, pair) for p in proposals for pair in p.pairs):
            if first in words(pair.first) and second in words(pair.second):
                phases = {phase: given.get(phase, 0.0) for phase in PHASES}
                statuses = {status: given.get(status, 0.0) for status in STATUSES[1:]}
                statuses["asserted"] = 1 - sum(statuses.values())
                tags = [tag(node) for node in tree.nodes]
                chance = given.get("probability", 0.99)
                yield Prediction(tree, pair, relation, forward, chance, phases, statuses, tags)

    frozen = pipeline(frozen=True)
    annotation = frozen.annotate(Document("test", text, language, date="2024-05-14"))
    return frozen.normalizer(annotation).findings(head)


def job(text, **given):
    findings = predicting(text, "WORKS_AT", "Maja", "Norvik", **given)
    return next((each for each in findings.statements if each.relation == "WORKS_AT"), None)


def test_a_fact_has_its_qualifiers_and_its_marked_words():
    text = "Maja Lindell has joined Norvik Marine as an engineer in 2019."
    found = job(text, starts=0.9, role="engineer", start="2019")
    assert found.qualifiers == {"role": "engineer", "start": "2019", "began": True}
    assert [(text[start:end], part) for start, end, part in found.evidence.marks] == [
        ("Maja Lindell", "subject"),
        ("has joined", "predicate"),
        ("Norvik Marine", "object"),
        ("engineer", "qualifier"),
        ("2019", "qualifier"),
    ]


def test_the_date_of_a_change_follows_the_phase():
    text = "Maja Lindell left Norvik Marine last year."
    assert job(text, ends=0.9, time="last year").qualifiers == {"end": "2023", "ended": True}


def test_since_outweighs_a_guess_that_the_job_is_over():
    text = "Maja Lindell has worked at Norvik Marine since 2015."
    assert job(text, former=0.7, start="2015").qualifiers == {"start": "2015"}


def test_a_fact_is_asserted_only_if_both_the_rules_and_the_head_say_so():
    assert job("Maja Lindell does not work at Norvik Marine.").status.negated
    assert job("Maja Lindell works at Norvik Marine.", alleged=0.5).status.modality == "reported"
    assert job("Maja Lindell works at Norvik Marine.").status.asserted


def test_not_leaving_is_no_denial_of_the_job():
    assert job("Maja Lindell did not leave Norvik Marine.", ends=0.9) is None


def test_an_even_chance_is_not_enough():
    assert job("Maja Lindell works at Norvik Marine.", probability=0.5) is None


def test_an_implied_end_says_what_it_was_inferred_from():
    text = "Norway will raise its taxes. Finance Minister Maja Lindell is pleased."
    findings = predicting(text, "HOLDS_OFFICE", "Maja", "Norway", role="Finance Minister")
    (office,) = [each for each in findings.statements if each.relation.isupper()]
    assert office.qualifiers == {"role": "Finance Minister", "office": "finance minister"}
    (link,) = office.evidence.links
    assert (link.mention, link.referent, link.kind) == ("Finance Minister", "Norway", "inference")


def test_a_country_has_its_english_name_and_the_word_as_an_alias():
    text = "US-Präsident Tom Aske sprach."
    findings = predicting(text, "HOLDS_OFFICE", "US", "Tom", False, "de", role="Präsident")
    (office,) = findings.statements
    country = findings.referents[office.object]
    assert (country.name, country.aliases) == ("United States", ("US",))
    assert office.qualifiers == {"role": "Präsident", "office": "president"}


def test_a_nationality_that_no_fact_uses_is_no_entity():
    findings = predicting("Maja Lindell likes Swedish bread.", "MET", "Maja", "nobody")
    assert "Sweden" not in {referent.name for referent in findings.referents}


def test_a_sum_is_kept_and_the_open_fact_is_not_repeated():
    text = "Halden Group bought Norvik Marine for $40 million."
    (deal,) = predicting(text, "ACQUIRED", "Halden", "Norvik", amount=".40 million").statements
    assert deal.qualifiers == {"amount": "40000000", "currency": "USD"}


def test_ends_of_the_wrong_types_give_no_fact():
    findings = predicting("Maja Lindell met Tom Aske.", "WORKS_AT", "Maja", "Tom")
    assert [each.relation for each in findings.statements] == ["meet"]


def test_each_company_has_its_own_share():
    text = "Halden Group owns 30 percent of Beta Bank and 60 percent of Norvik Marine."
    findings = predicting(text, "OWNS", "Halden", "Norvik", share="[36]0 percent")
    assert [s.qualifiers for s in findings.statements if s.relation == "OWNS"] == [{"share": "60"}]


def test_each_office_has_its_own_period():
    text = "Jo Berg was Sweden's finance minister from 2006 to 2010 and premier from 2014 to 2018."
    tagged = {"role": "finance minister|premier", "start": "2006|2014", "end": "2010|2018"}
    findings = predicting(text, "HOLDS_OFFICE", "Jo", "Sweden", **tagged)
    offices = [s.qualifiers for s in findings.statements if s.relation == "HOLDS_OFFICE"]
    assert [(q["office"], q["start"], q["end"]) for q in offices] == [
        ("finance minister", "2006", "2010"),
        ("premier", "2014", "2018"),
    ]


def test_an_old_marriage_need_not_be_over():
    text = "Jo Berg married Ann Ek in 1962."
    (marriage,) = predicting(text, "SPOUSE_OF", "Jo", "Ann", starts=0.9, start="1962").statements
    assert marriage.qualifiers == {"start": "1962", "began": True}


def test_marks_allow_for_a_soft_hyphen():
    text = "Der Nor\u00advik-Chef Tom Aske sagte nichts."
    findings = predicting(text, "WORKS_AT", "vik", "Tom", False, "de", role="Chef")
    marks = findings.statements[0].evidence.marks
    assert [text[start:end] for start, end, _ in marks] == ["Nor\u00advik", "Chef", "Tom Aske"]
