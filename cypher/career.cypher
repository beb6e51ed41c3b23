// Where has a person studied and worked? Earliest first, and then the undated.
//
// $name (person): the person's id or full name
MATCH (person:Person)
WHERE person.id = $name OR person.name = $name
MATCH (person)-[job:WORKS_AT|STUDIED_AT]->(employer:Organization)
WHERE job.confidence >= $min_confidence
WITH person, job, employer
OPTIONAL MATCH (person)-[death:DIED_ON|DIED_IN]->(:Time|Location)
WHERE death.confidence >= $min_confidence AND death.future IS NULL
WITH job, employer, count(death.id) AS deaths
RETURN job.relation AS relation, employer.name AS organization, job.role AS role,
       job.start AS start, job.`end` AS `end`, job.time AS time,
       CASE WHEN job.future IS NOT NULL OR coalesce(job.start, '0000') > $today THEN 'future'
            WHEN deaths = 0 AND job.ended IS NULL AND $today <= coalesce(job.`end`, $today)
            THEN 'current'
            ELSE 'former' END AS status,
       job.confidence AS confidence, job.quote AS quote, job.document AS document,
       job.page AS page, job.id AS fact
ORDER BY coalesce(start, time, `end`, '9999'), fact
