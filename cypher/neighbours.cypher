// Which named things are one asserted fact away from some entities?
//
// $ids (list): the entities' ids
//
// `kgbuild path --neo4j` asks this from both ends in turn, until the two searches meet.
MATCH (entity:Person|Organization|Location|Event|Object|Time|Concept)
WHERE entity.id IN $ids
MATCH (entity)-[r]-(neighbour:Person|Organization|Location|Event|Object)
WHERE r.negated IS NULL AND r.confidence >= $min_confidence
RETURN entity.id AS entity, neighbour.id AS neighbour, r.relation AS relation,
       r.confidence AS confidence, r.id AS fact
