// Which asserted facts does some document negate or deny?
//
// The two may speak of different times, so read both quotes.
MATCH (s:Person|Organization|Location|Event|Object|Time|Concept)-[claim:CLAIMED]-
      (o:Person|Organization|Location|Event|Object|Time|Concept), (s)-[r]->(o)
WHERE r.negated IS NULL AND r.confidence >= $min_confidence
  AND claim.relation = r.relation AND claim.confidence >= $min_confidence
  AND CASE WHEN claim.negated THEN coalesce(claim.modality, 'reported') = 'reported'
           ELSE claim.modality = 'denied' END
  // Relatives come in the order that their role needs.
  AND (claim.subject_id = r.subject_id OR claim.relation = 'RELATIVE_OF')
RETURN s.name AS subject, r.relation AS relation, o.name AS object,
       r.quote AS quote, claim.quote AS denial, r.document AS document,
       claim.document AS denial_document, r.page AS page, claim.page AS denial_page,
       r.id AS fact, claim.id AS denial_fact
ORDER BY subject, fact, denial_fact
