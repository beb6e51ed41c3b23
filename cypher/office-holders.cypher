// Who has held an office in a country, region or city, and when? By office, the earliest first.
//
// $name (employer): the place's id or full name
// $office (text, default ""): only this office, in lower-case English, such as "prime minister"
MATCH (place:Location)
WHERE place.id = $name OR place.name = $name
MATCH (place)<-[job:HOLDS_OFFICE|UNSURE]-(person:Person)
WHERE job.relation = 'HOLDS_OFFICE' AND job.confidence >= $min_confidence AND job.possible_from <= $today
  AND (size($office) = 0 OR job.office = lower($office))
RETURN job.office AS office, person.name AS name, job.start AS start, job.`end` AS `end`,
       job.first_seen AS first_seen, job.last_seen AS last_seen,
       coalesce($today <= job.current_until, false) AS current, job.confidence AS confidence,
       job.quote AS quote, job.document AS document, job.page AS page,
       job.added_by AS added_by, job.id AS fact
ORDER BY office, coalesce(start, first_seen, `end`, '9999'), name, fact
