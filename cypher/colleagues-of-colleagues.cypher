// Who works with one of a person's present colleagues, at an employer where the person does not?
//
// $name (person): the person's id or full name
//
// Only jobs that have not ended and were seen at about the same time count,
// and those who already work with the person are left out.
MATCH (person:Person)
WHERE person.id = $name OR person.name = $name
MATCH (person)-[a:WORKS_AT|HOLDS_OFFICE|UNSURE]->(:Organization|Location)
      <-[b:WORKS_AT|HOLDS_OFFICE|UNSURE]-(colleague:Person)
WHERE a.confidence >= $min_confidence AND a.possible_from <= $today AND $today <= a.current_until
  AND b.confidence >= $min_confidence AND b.possible_from <= $today AND $today <= b.current_until
  AND a.team = b.team AND coalesce(a.office <> b.office, true) AND colleague.id <> person.id
  AND coalesce(a.known_from, '') <= b.likely_until AND coalesce(b.known_from, '') <= a.likely_until
WITH person, collect(DISTINCT colleague.id) AS near
UNWIND near AS one
MATCH (colleague:Person {id: one})-[c:WORKS_AT|HOLDS_OFFICE|UNSURE]->(employer:Organization|Location)
WHERE c.confidence >= $min_confidence AND c.possible_from <= $today AND $today <= c.current_until
// One go-between stands for all alike in a team, so a large employer is visited once.
WITH person, near, employer, c.team AS team, c.office AS office,
     coalesce(c.known_from, '') AS since, c.likely_until AS until, min(colleague.name) AS one
MATCH (employer)<-[d:WORKS_AT|HOLDS_OFFICE|UNSURE]-(peer:Person)
WHERE d.confidence >= $min_confidence AND d.possible_from <= $today AND $today <= d.current_until
  AND d.team = team AND coalesce(d.office <> office, true)
  AND since <= d.likely_until AND coalesce(d.known_from, '') <= until
  AND peer.id <> person.id AND NOT peer.id IN near
RETURN peer.name AS name, employer.name AS organization, min(one) AS through,
       d.quote AS quote, d.document AS document, d.page AS page, d.id AS fact
ORDER BY name, fact
