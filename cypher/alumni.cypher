// Who studied where a person studied, at whatever time?
//
// $name (person): the person's id or full name
MATCH (person:Person)
WHERE person.id = $name OR person.name = $name
MATCH (person)-[mine:STUDIED_AT|UNSURE]->(school:Organization)
WHERE mine.relation = 'STUDIED_AT' AND mine.confidence >= $min_confidence AND mine.future IS NULL
WITH DISTINCT person, school
MATCH (school)<-[theirs:STUDIED_AT|UNSURE]-(peer:Person)
WHERE peer.id <> person.id AND theirs.relation = 'STUDIED_AT'
  AND theirs.confidence >= $min_confidence AND theirs.future IS NULL
RETURN peer.name AS alumnus, school.name AS organization,
       theirs.start AS start, theirs.`end` AS `end`, theirs.confidence AS confidence,
       theirs.quote AS quote, theirs.document AS document, theirs.page AS page,
       theirs.added_by AS added_by, theirs.id AS fact
ORDER BY alumnus, fact
