// What do two entities both have an asserted fact with?
//
// $name (entity): one entity's id or full name
// $other (entity): the other's
MATCH (a:Person|Organization|Location|Event|Object|Time|Concept)
WHERE a.id = $name OR a.name = $name
MATCH (a)-[first]-(common:Person|Organization|Location|Event|Object|Time|Concept)
WHERE first.negated IS NULL AND first.confidence >= $min_confidence AND common.id <> a.id
WITH a, first, common
MATCH (b:Person|Organization|Location|Event|Object|Time|Concept)
WHERE (b.id = $other OR b.name = $other) AND b.id <> a.id AND b.id <> common.id
WITH first, common, b
MATCH (common)-[second]-(b)
WHERE second.negated IS NULL AND second.confidence >= $min_confidence
RETURN common.name AS shared, first.relation AS relation, second.relation AS other_relation,
       first.quote AS quote, second.quote AS other_quote,
       first.document AS document, second.document AS other_document,
       first.id AS fact, second.id AS other_fact
ORDER BY shared, fact, other_fact
