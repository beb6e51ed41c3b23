// What do the documents say about an entity, asserted or not?
//
// $name (entity): the entity's id or full name
MATCH (entity:Person|Organization|Location|Event|Object|Time|Concept)
WHERE entity.id = $name OR entity.name = $name
MATCH (entity)-[r]-(other:Person|Organization|Location|Event|Object|Time|Concept)
WHERE r.confidence >= $min_confidence
RETURN DISTINCT
       CASE WHEN r.subject_id = entity.id THEN entity.name ELSE other.name END AS subject,
       r.relation AS relation,
       CASE WHEN r.subject_id = entity.id THEN other.name ELSE entity.name END AS object,
       r.negated IS NULL AS asserted, r.negated AS negated, r.modality AS modality,
       r.role AS role, r.start AS start, r.`end` AS `end`, r.time AS time,
       r.first_seen AS first_seen, r.last_seen AS last_seen,
       r.ended AS ended, r.future AS future, r.office AS office,
       r.amount AS amount, r.currency AS currency, r.share AS share, r.about AS about,
       r.detail AS detail,
       r.confidence AS confidence, r.quote AS quote, r.document AS document, r.page AS page,
       r.added_by AS added_by, r.id AS fact
ORDER BY relation, fact
