// Who works with one of a person's present colleagues, at an employer where the person does not?
//
// $name (person): the person's id or full name
//
// Only jobs that have not ended and were seen at about the same time count,
// and those who already work with the person are left out.
MATCH (person:Person)
WHERE person.id = $name OR person.name = $name
MATCH (person)-[a:WORKS_AT|HOLDS_OFFICE|UNSURE]->(own:Organization|Location)
WHERE a.confidence >= $min_confidence AND a.possible_from <= $today AND $today <= a.current_until
WITH DISTINCT person, own
MATCH (own)<-[b:WORKS_AT|HOLDS_OFFICE|UNSURE]-(colleague:Person)
WHERE $today <= b.current_until
WITH DISTINCT person, colleague
MATCH (colleague)-[c:WORKS_AT|HOLDS_OFFICE|UNSURE]->(employer:Organization|Location)
WHERE $today <= c.current_until
WITH DISTINCT person, employer

// The staff of every employer within reach. Those who share a team with the person are near.
MATCH (employer)<-[d:WORKS_AT|HOLDS_OFFICE|UNSURE]-(peer:Person)
WHERE d.confidence >= $min_confidence AND d.possible_from <= $today AND $today <= d.current_until
  AND d.team IS NOT NULL AND peer.id <> person.id
WITH person, employer, d, peer
MATCH (person)-[a:WORKS_AT|HOLDS_OFFICE|UNSURE]->(own:Organization|Location)
WHERE a.confidence >= $min_confidence AND a.possible_from <= $today AND $today <= a.current_until
WITH peer.id AS id, peer.name AS name,
     max(CASE WHEN own.id = employer.id AND a.team = d.team AND coalesce(a.office <> d.office, true)
                   AND coalesce(a.known_from, '') <= d.likely_until
                   AND coalesce(d.known_from, '') <= a.likely_until THEN 1 ELSE 0 END) AS near,
     collect(DISTINCT {employer: employer.id, team: d.team, office: d.office, fact: d.id,
                       since: coalesce(d.known_from, ''), until: d.likely_until}) AS jobs
UNWIND jobs AS job

// Jobs of one period stand for each other, so only periods are compared, within each team.
WITH job.employer AS employer, job.team AS team, job.office AS office, job.since AS since,
     job.until AS until, near, min(name) AS first, collect(job.fact) AS facts
WITH employer, team,
     collect(CASE WHEN near = 1 THEN {office: office, since: since, until: until, name: first} END) AS ways,
     collect(CASE WHEN near = 0 THEN {office: office, since: since, until: until, facts: facts} END) AS others
UNWIND others AS other
UNWIND ways AS way
WITH other, way
WHERE way.since <= other.until AND other.since <= way.until AND coalesce(way.office <> other.office, true)
WITH other.facts AS facts, min(way.name) AS through
UNWIND facts AS fact
MATCH (peer:Person)-[d:WORKS_AT|HOLDS_OFFICE|UNSURE]->(employer:Organization|Location)
WHERE d.id = fact
RETURN peer.name AS name, employer.name AS organization, through,
       d.quote AS quote, d.document AS document, d.page AS page, fact
ORDER BY name, fact
