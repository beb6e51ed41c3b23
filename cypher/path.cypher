// How are two entities connected? One shortest route of up to four asserted facts.
//
// $name (entity): one entity's id or full name
// $other (entity): the other's
//
// Each step shows its fact's id, for the question `evidence`. A route passes only through named
// things. The search goes two steps out from each end and meets in the middle, so its cost is the
// sum of the two neighbourhoods, not their product.
MATCH (a:Person|Organization|Location|Event|Object|Time|Concept)
WHERE a.id = $name OR a.name = $name OR a.id = $other OR a.name = $other
MATCH (a)-[q]-(b:Person|Organization|Location|Event|Object)
MATCH (b)-[r]-(c:Person|Organization|Location|Event|Object)
// One test for both steps: Ladybug can lose one that it applies between them.
WITH a, q, b, r, c, a.id = $name OR a.name = $name AS outward,
     q.negated IS NULL AND q.confidence >= $min_confidence
       AND r.negated IS NULL AND r.confidence >= $min_confidence AS holds
WHERE holds
WITH a, b, c, outward,
     CASE WHEN (q.subject_id = a.id) = outward THEN ' -[' + q.relation + ' ' + q.id + ']-> '
          ELSE ' <-[' + q.relation + ' ' + q.id + ']- ' END AS first,
     CASE WHEN (r.subject_id = b.id) = outward THEN ' -[' + r.relation + ' ' + r.id + ']-> '
          ELSE ' <-[' + r.relation + ' ' + r.id + ']- ' END AS second
UNWIND [0, 1, 2] AS steps
// A half route begins with its length, so that min() picks a shortest one.
WITH outward, CASE steps WHEN 0 THEN a.id WHEN 1 THEN b.id ELSE c.id END AS middle,
     CASE WHEN outward AND steps = 0 THEN '0' + a.name
          WHEN outward AND steps = 1 THEN '1' + a.name + first + b.name
          WHEN outward THEN '2' + a.name + first + b.name + second + c.name
          WHEN steps = 0 THEN '0'
          WHEN steps = 1 THEN '1' + first + a.name
          ELSE '2' + second + b.name + first + a.name END AS half
WITH middle, min(CASE WHEN outward THEN half ELSE '9' END) AS there,
     min(CASE WHEN outward THEN '9' ELSE half END) AS back
WHERE there <> '9' AND back <> '9'
RETURN CASE left(there, 1) WHEN '0' THEN 0 WHEN '1' THEN 1 ELSE 2 END
       + CASE left(back, 1) WHEN '0' THEN 0 WHEN '1' THEN 1 ELSE 2 END AS steps,
       right(there, size(there) - 1) + right(back, size(back) - 1) AS route
ORDER BY steps, route
LIMIT 1
