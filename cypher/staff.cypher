// Who works at an organisation?
//
// $name (organization): the organisation's id or full name
// $include_former (flag, default false): add those who have left or died
MATCH (organization:Organization)
WHERE organization.id = $name OR organization.name = $name
MATCH (organization)<-[job:WORKS_AT]-(person:Person)
WHERE job.confidence >= $min_confidence
  AND job.future IS NULL AND coalesce(job.start, '0000') <= $today
WITH person, job
OPTIONAL MATCH (person)-[death:DIED_ON|DIED_IN]->(:Time|Location)
WHERE death.confidence >= $min_confidence AND death.future IS NULL
WITH person, job, count(death.id) AS deaths
WITH person, job,
     deaths = 0 AND job.ended IS NULL AND $today <= coalesce(job.`end`, $today) AS current
WHERE current OR $include_former
RETURN person.name AS name, person.id AS person_id,
       job.role AS role, job.start AS start, job.`end` AS `end`, current,
       job.confidence AS confidence, job.quote AS quote, job.document AS document,
       job.page AS page, job.id AS fact
ORDER BY name, fact
