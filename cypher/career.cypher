// Where has a person studied, worked and held office? Earliest first, and then the undated.
//
// $name (person): the person's id or full name
MATCH (person:Person)
WHERE person.id = $name OR person.name = $name
MATCH (person)-[job:WORKS_AT|HOLDS_OFFICE|STUDIED_AT|UNSURE]->(employer:Organization|Location)
WHERE job.relation IN ['WORKS_AT', 'HOLDS_OFFICE', 'STUDIED_AT'] AND job.confidence >= $min_confidence
RETURN job.relation AS relation, employer.name AS organization, job.role AS role,
       job.office AS office, job.start AS start, job.`end` AS `end`, job.time AS time,
       job.first_seen AS first_seen, job.last_seen AS last_seen,
       CASE WHEN job.possible_from IS NULL OR job.possible_from > $today THEN 'future'
            WHEN $today <= job.current_until THEN 'current'
            ELSE 'former' END AS status,
       job.confidence AS confidence, job.quote AS quote, job.document AS document,
       job.page AS page,
       job.added_by AS added_by, job.id AS fact
ORDER BY coalesce(start, time, first_seen, `end`, '9999'), fact
