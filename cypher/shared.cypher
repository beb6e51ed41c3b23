// What do two entities both have an asserted fact with?
//
// $name (entity): one entity's id or full name
// $other (entity): the other's
MATCH (a:Person|Organization|Location|Event|Object|Time|Concept)
WHERE a.id = $name OR a.name = $name
MATCH (a)-[first]-(common:Person|Organization|Location|Event|Object|Time|Concept)
MATCH (common)-[second]-(b:Person|Organization|Location|Event|Object|Time|Concept)
WHERE b.id = $other OR b.name = $other
// One test for both steps: Ladybug can lose one that it applies between them.
WITH first, common, second,
     first.negated IS NULL AND first.confidence >= $min_confidence
       AND second.negated IS NULL AND second.confidence >= $min_confidence
       AND a.id <> b.id AND common.id <> a.id AND common.id <> b.id AS holds
WHERE holds
RETURN common.name AS shared, first.relation AS relation, second.relation AS other_relation,
       first.quote AS quote, second.quote AS other_quote,
       first.document AS document, second.document AS other_document,
       first.page AS page, second.page AS other_page,
       first.id AS fact, second.id AS other_fact
ORDER BY shared, fact, other_fact
