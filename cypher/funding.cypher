// Who funded someone, and whom did they fund? The earliest first, and then the undated.
//
// $name (entity): the id or full name of the giver or the receiver
MATCH (giver:Person|Organization|Location)-[gift:FUNDED|UNSURE]->(receiver)
WHERE (giver.id = $name OR giver.name = $name OR receiver.id = $name OR receiver.name = $name)
  AND gift.relation = 'FUNDED' AND gift.confidence >= $min_confidence
RETURN giver.name AS funder, receiver.name AS funded, gift.amount AS amount,
       gift.currency AS currency, gift.time AS time, coalesce(gift.future, false) AS future,
       gift.confidence AS confidence, gift.quote AS quote, gift.document AS document,
       gift.page AS page,
       gift.added_by AS added_by, gift.id AS fact
ORDER BY coalesce(time, '9999'), fact
