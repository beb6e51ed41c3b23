// Who was at one employer at the same time as a person, or is called their colleague?
//
// $name (person): the person's id or full name
// $at (year, default ""): only those known to have been colleagues in this year
// $include_former (flag, default false): add those whose overlap is unknown
//
// One row for each colleague and employer. `basis` is "current", "overlap", "stated" or "unknown".
// "current" says that neither is known to have left, as of each job's `last_seen`.
// UNSURE edges count only if $min_confidence is lowered. Only jobs and offices have a team.
// docs/cypher.md explains the bounds of a period. Every day of a year sorts between the year and
// the year with '~' after it, so an empty $at lets every period pass.
MATCH (person:Person)
WHERE person.id = $name OR person.name = $name
MATCH (person)-[mine:WORKS_AT|HOLDS_OFFICE|COLLEAGUE_OF|UNSURE]-(via:Organization|Location|Person)
WHERE mine.confidence >= $min_confidence AND mine.possible_from <= $today
  AND mine.possible_from < $at + '~' AND $at < mine.possible_until
  AND (mine.team IS NOT NULL AND mine.subject_id = person.id OR mine.relation = 'COLLEAGUE_OF')
WITH person, mine, via, mine.team IS NULL AS stated
MATCH (via)-[theirs:WORKS_AT|HOLDS_OFFICE|COLLEAGUE_OF|UNSURE]-(peer:Person)
WHERE theirs.confidence >= $min_confidence AND theirs.possible_from <= $today
  AND theirs.possible_from < $at + '~' AND $at < theirs.possible_until
  AND mine.possible_from <= theirs.possible_until AND theirs.possible_from <= mine.possible_until
  // "Her colleague" is one fact for both sides. Two holders of one office follow each other.
  AND CASE WHEN stated THEN theirs.id = mine.id
           ELSE theirs.team = mine.team AND theirs.subject_id = peer.id AND peer.id <> person.id
                AND coalesce(mine.office <> theirs.office, true) END
WITH mine, via, theirs, peer, stated,
     $today <= mine.current_until AND $today <= theirs.current_until
       AND (size($at) = 0 OR $at <= $today AND $today < $at + '~'
            AND $today <= mine.likely_until AND $today <= theirs.likely_until) AS now,
     $at <= $today AND mine.known_from < $at + '~' AND $at < mine.known_until
       AND theirs.known_from < $at + '~' AND $at < theirs.known_until AS known
WITH mine, via, theirs, peer, stated,
     CASE WHEN stated AND (size($at) = 0 OR now OR known) THEN 'stated'
          WHEN mine.known_from > theirs.likely_until
               OR theirs.known_from > mine.likely_until THEN 'unknown'
          WHEN now THEN 'current'
          WHEN known THEN 'overlap'
          ELSE 'unknown' END AS basis
WHERE basis <> 'unknown' OR $include_former

// The rest shapes the rows. A stated colleague gets one only where the jobs show less.
WITH CASE WHEN stated THEN via.name ELSE peer.name END AS colleague,
     CASE WHEN stated THEN via.id ELSE peer.id END AS colleague_id,
     CASE WHEN NOT stated THEN via.name END AS organization,
     CASE WHEN NOT stated THEN via.id END AS organization_id,
     max(CASE WHEN stated THEN mine.confidence ELSE mine.confidence * theirs.confidence END) AS sure,
     min(basis) AS basis,
     collect(DISTINCT {
       fact: theirs.id, role: theirs.role, office: theirs.office, start: theirs.start,
       `end`: theirs.`end`, time: theirs.time, ended: theirs.ended, last_seen: theirs.last_seen,
       quote: theirs.quote, document: theirs.document, page: theirs.page, added_by: theirs.added_by
     }) AS theirs,
     collect(DISTINCT {
       fact: mine.id, role: mine.role, office: mine.office, start: mine.start,
       `end`: mine.`end`, time: mine.time, ended: mine.ended, last_seen: mine.last_seen,
       quote: mine.quote, document: mine.document, page: mine.page, added_by: mine.added_by
     }) AS own
WITH colleague, colleague_id, min(basis) AS best, count(*) AS ways,
     collect({organization: organization, id: organization_id, confidence: sure,
              basis: basis, theirs: theirs, own: own}) AS rows
UNWIND rows AS row
WITH colleague, colleague_id, best, ways, row
WHERE row.id IS NOT NULL OR ways = 1 OR best = 'stated'
RETURN colleague, row.organization AS organization, round(row.confidence, 6) AS confidence,
       row.basis AS basis, row.theirs AS theirs, row.own AS own,
       colleague_id, row.id AS organization_id
ORDER BY colleague, colleague_id, organization, organization_id
