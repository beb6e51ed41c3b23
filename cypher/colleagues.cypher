// Who works with a person now, did so in years known to overlap, or is called their colleague?
//
// $name (person): the person's id or full name
// $at (year, default ""): only those known to have been colleagues in this year
// $include_former (flag, default false): add those whose overlap is unknown
//
// One row for each colleague and organisation. `basis` is "current", "overlap", "stated" or
// "unknown". People known not to have overlapped are never listed. A death ends every job.
//
// Dates are ISO strings of any precision, and date + '~' sorts after every moment within the date.
// So a + '~' < b means that a is certainly before b, and a < b + '~' that it is not certainly after.
MATCH (person:Person)
WHERE person.id = $name OR person.name = $name
MATCH (person)-[mine:WORKS_AT|COLLEAGUE_OF]-(via:Organization|Person)
WHERE mine.confidence >= $min_confidence
  AND mine.future IS NULL AND coalesce(mine.start, '0000') <= $today
  AND (mine.relation = 'COLLEAGUE_OF' OR mine.subject_id = person.id)
WITH person, mine, via
OPTIONAL MATCH (via)<-[theirs:WORKS_AT]-(peer:Person)
WITH person, mine, via, theirs, peer
OPTIONAL MATCH (person)-[a:DIED_ON|DIED_IN]->(my_day:Time|Location)
WHERE a.confidence >= $min_confidence AND a.future IS NULL
OPTIONAL MATCH (peer)-[b:DIED_ON|DIED_IN]->(their_day:Time|Location)
WHERE b.confidence >= $min_confidence AND b.future IS NULL
// A death is null for the living, and '9999' if it has no date.
WITH person, mine, via, theirs, peer,
     min(CASE WHEN a.relation = 'DIED_ON' AND my_day.name =~ '[0-9]{4}.*' THEN my_day.name
              WHEN a.id IS NOT NULL THEN '9999' END) AS my_death,
     min(CASE WHEN b.relation = 'DIED_ON' AND their_day.name =~ '[0-9]{4}.*' THEN their_day.name
              WHEN b.id IS NOT NULL THEN '9999' END) AS their_death
WITH person, mine, via, theirs, peer, mine.relation = 'COLLEAGUE_OF' AS stated,
     coalesce(my_death, '9999') + '~' AS my_life, coalesce(their_death, '9999') + '~' AS their_life,
     my_death IS NULL AND mine.ended IS NULL AND $today <= coalesce(mine.`end`, $today) AS my_now,
     their_death IS NULL AND theirs.ended IS NULL
       AND $today <= coalesce(theirs.`end`, $today) AS their_now
WHERE coalesce(peer.id, via.id) <> person.id
  AND coalesce(mine.start, '0000') < their_life AND coalesce(theirs.start, '0000') < my_life
  AND $at < my_life AND $at < their_life
  AND (stated OR theirs.confidence >= $min_confidence
       AND theirs.future IS NULL AND coalesce(theirs.start, '0000') <= $today)

// `first` to `last` is when a job is known to have been held; `start` to `stop`, when it may have.
WITH mine, via, theirs, peer, stated, my_now, their_now,
     coalesce(mine.start, '0000') AS my_start,
     coalesce(theirs.start, '0000') AS their_start,
     coalesce(mine.`end`, '9999') AS my_stop,
     coalesce(theirs.`end`, '9999') AS their_stop,
     coalesce(mine.start, mine.time, CASE WHEN my_now THEN $today ELSE mine.`end` END) AS my_first,
     coalesce(theirs.start, theirs.time,
              CASE WHEN their_now THEN $today ELSE theirs.`end` END) AS their_first,
     CASE WHEN my_now THEN $today ELSE coalesce(mine.`end`, mine.time, mine.start) END AS my_last,
     CASE WHEN their_now THEN $today
          ELSE coalesce(theirs.`end`, theirs.time, theirs.start) END AS their_last
WHERE my_start < their_stop + '~' AND their_start < my_stop + '~'
  AND my_start < $at + '~' AND $at < my_stop + '~'
  AND their_start < $at + '~' AND $at < their_stop + '~'

WITH mine, via, theirs, peer, stated,
     CASE
       WHEN stated AND (size($at) = 0 OR my_first < $at + '~' AND $at < my_last + '~') THEN 'stated'
       WHEN stated THEN 'unknown'
       WHEN size($at) = 0 AND my_now AND their_now THEN 'current'
       WHEN my_first < their_last + '~' AND their_first < my_last + '~'
            AND my_first < $at + '~' AND $at < my_last + '~'
            AND their_first < $at + '~' AND $at < their_last + '~'
            // One who came in the year that the other left may be the successor.
            AND my_start + '~' < their_stop AND their_start + '~' < my_stop THEN 'overlap'
       ELSE 'unknown'
     END AS basis
WHERE basis <> 'unknown' OR $include_former

WITH coalesce(peer.name, via.name) AS colleague,
     coalesce(peer.id, via.id) AS colleague_id,
     CASE WHEN NOT stated THEN via.name END AS organization,
     CASE WHEN NOT stated THEN via.id END AS organization_id,
     max(mine.confidence * coalesce(theirs.confidence, 1.0)) AS confidence,
     min(basis) AS basis,
     collect(DISTINCT {
       fact: coalesce(theirs.id, mine.id), role: theirs.role, start: theirs.start,
       `end`: theirs.`end`, time: theirs.time, ended: theirs.ended,
       quote: coalesce(theirs.quote, mine.quote), document: coalesce(theirs.document, mine.document),
       page: CASE WHEN stated THEN mine.page ELSE theirs.page END
     }) AS theirs,
     collect(DISTINCT {
       fact: mine.id, role: mine.role, start: mine.start, `end`: mine.`end`, time: mine.time,
       ended: mine.ended, quote: mine.quote, document: mine.document, page: mine.page
     }) AS own

// A stated colleague has no organisation, and gets a row only if it is that person's best.
WITH colleague, colleague_id, min(basis) AS best, count(*) AS ways,
     collect({organization: organization, id: organization_id, confidence: confidence,
              basis: basis, theirs: theirs, own: own}) AS rows
UNWIND rows AS row
WITH colleague, colleague_id, best, ways, row
WHERE row.id IS NOT NULL OR ways = 1 OR best = 'stated'
RETURN colleague, row.organization AS organization, round(row.confidence, 6) AS confidence,
       row.basis AS basis, row.theirs AS theirs, row.own AS own,
       colleague_id, row.id AS organization_id
ORDER BY colleague, colleague_id, organization, organization_id
