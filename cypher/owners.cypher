// Who owns something, and who owns the owners? Each link of the chains, up to four steps away.
//
// $name (entity): the id or full name of what is owned
//
// A link is an ownership that has not ended, or a purchase. A buyer may have sold since, so read
// each link's `relation` and `time`.
MATCH (first:Organization|Location|Object|Event)
WHERE first.id = $name OR first.name = $name
MATCH (first)<-[r1:OWNS|ACQUIRED|UNSURE]-(a)
WHERE r1.confidence >= $min_confidence AND r1.ended IS NULL AND r1.future IS NULL
  AND r1.relation IN ['OWNS', 'ACQUIRED']
OPTIONAL MATCH (a)<-[r2:OWNS|ACQUIRED|UNSURE]-(b)
WHERE r2.confidence >= $min_confidence AND r2.ended IS NULL AND r2.future IS NULL
  AND r2.relation IN ['OWNS', 'ACQUIRED']
OPTIONAL MATCH (b)<-[r3:OWNS|ACQUIRED|UNSURE]-(c)
WHERE r3.confidence >= $min_confidence AND r3.ended IS NULL AND r3.future IS NULL
  AND r3.relation IN ['OWNS', 'ACQUIRED']
UNWIND [0, 1, 2, 3] AS depth
WITH CASE depth WHEN 0 THEN first.id WHEN 1 THEN a.id WHEN 2 THEN b.id ELSE c.id END AS id, depth
WITH id, min(depth) + 1 AS step
MATCH (holder)-[link:OWNS|ACQUIRED|UNSURE]->(held)
WHERE held.id = id
  AND link.confidence >= $min_confidence AND link.ended IS NULL AND link.future IS NULL
  AND link.relation IN ['OWNS', 'ACQUIRED']
RETURN step, holder.name AS owner, link.relation AS relation, held.name AS owned,
       link.share AS share, coalesce(link.time, link.start) AS time, link.confidence AS confidence,
       link.quote AS quote, link.document AS document, link.page AS page,
       link.added_by AS added_by, link.id AS fact
ORDER BY step, owned, owner, fact
