// Who works at an organisation, or holds an office in a country, region or city?
//
// $name (employer): the id or full name of the organisation or place
// $at (year, default ""): those known to have been there in this year
// $include_former (flag, default false): add those who have left or died
MATCH (employer:Organization|Location)
WHERE employer.id = $name OR employer.name = $name
MATCH (employer)<-[job:WORKS_AT|HOLDS_OFFICE|UNSURE]-(person:Person)
WHERE (job.team = 'staff' OR job.relation = 'HOLDS_OFFICE')
  AND job.confidence >= $min_confidence AND job.possible_from <= $today
  AND job.possible_from < $at + '~' AND $at < job.possible_until
WITH person, job, coalesce($today <= job.current_until, false) AS current
WHERE $include_former
   OR current AND (size($at) = 0 OR $at <= $today AND $today < $at + '~' AND $today <= job.likely_until)
   OR size($at) > 0 AND $at <= $today AND job.known_from < $at + '~' AND $at < job.known_until
RETURN person.name AS name, person.id AS person_id,
       job.role AS role, job.office AS office, job.start AS start, job.`end` AS `end`, current,
       job.first_seen AS first_seen, job.last_seen AS last_seen,
       job.confidence AS confidence, job.quote AS quote, job.document AS document,
       job.page AS page,
       job.added_by AS added_by, job.id AS fact
ORDER BY name, fact
