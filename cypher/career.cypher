// Where has a person studied and worked? Earliest first, and then the undated.
//
// $name (person): the person's id or full name
MATCH (person:Person)
WHERE person.id = $name OR person.name = $name
MATCH (person)-[job:WORKS_AT|STUDIED_AT]->(employer:Organization)
WHERE job.confidence >= $min_confidence
RETURN job.relation AS relation, employer.name AS organization, job.role AS role,
       job.start AS start, job.`end` AS `end`, job.time AS time,
       CASE WHEN job.future IS NOT NULL OR coalesce(job.start, '0000') > $today THEN 'future'
            WHEN job.ended IS NULL AND $today <= coalesce(job.`end`, $today) THEN 'current'
            ELSE 'former' END AS status,
       job.confidence AS confidence, job.quote AS quote, job.document AS document, job.id AS fact
ORDER BY coalesce(start, time, `end`, '9999'), fact
