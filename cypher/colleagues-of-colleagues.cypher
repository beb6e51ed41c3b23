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
WITH person.id AS self, collect({employer: own.id, team: a.team, office: a.office,
                                 since: coalesce(a.known_from, ''), until: a.likely_until}) AS mine

// Every employer within reach. Each step is taken once, however many ways lead to it.
UNWIND mine AS a
MATCH (:Organization|Location {id: a.employer})<-[b:WORKS_AT|HOLDS_OFFICE|UNSURE]-(colleague:Person)
WHERE $today <= b.current_until
WITH DISTINCT self, mine, colleague
MATCH (colleague)-[c:WORKS_AT|HOLDS_OFFICE|UNSURE]->(employer:Organization|Location)
WHERE $today <= c.current_until
WITH DISTINCT self, mine, employer

// Their staff. Those who are in a team with the person are near.
MATCH (employer)<-[d:WORKS_AT|HOLDS_OFFICE|UNSURE]-(peer:Person)
WHERE d.confidence >= $min_confidence AND d.possible_from <= $today AND $today <= d.current_until
  AND d.team IS NOT NULL AND peer.id <> self
UNWIND mine AS a
WITH peer.id AS id, peer.name AS name,
     max(CASE WHEN a.employer = employer.id AND a.team = d.team
                   AND coalesce(a.office <> d.office, true) AND a.since <= d.likely_until
                   AND coalesce(d.known_from, '') <= a.until THEN 1 ELSE 0 END) AS near,
     collect(DISTINCT {
       employer: employer.id, team: d.team, office: d.office,
       since: coalesce(d.known_from, ''), until: d.likely_until,
       row: {name: peer.name, organization: employer.name,
             quote: d.quote, document: d.document, page: d.page, added_by: d.added_by, fact: d.id}
     }) AS jobs
UNWIND jobs AS job

// Within each team, the periods of the near are compared with those of the others.
WITH job.employer AS employer, job.team AS team, job.office AS office, job.since AS since,
     job.until AS until, near, min(name) AS first, collect(job.row) AS rows
WITH employer, team,
     collect(CASE near WHEN 1 THEN {office: office, since: since, until: until, name: first} END) AS ways,
     collect(CASE near WHEN 0 THEN {office: office, since: since, until: until, rows: rows} END) AS others
UNWIND others AS other
UNWIND ways AS way
WITH other, way
WHERE way.since <= other.until AND other.since <= way.until
  AND coalesce(way.office <> other.office, true)
WITH other.rows AS rows, min(way.name) AS through
UNWIND rows AS row
RETURN row.name AS name, row.organization AS organization, through,
       row.quote AS quote, row.document AS document, row.page AS page,
       row.added_by AS added_by, row.fact AS fact
ORDER BY name, fact
