// Who works with one of a person's present colleagues, at an organisation where the person does not?
//
// $name (person): the person's id or full name
//
// Only present jobs of the living count, and those who already work with the person are left out.
MATCH (person:Person)
WHERE person.id = $name OR person.name = $name
MATCH (person)-[a:WORKS_AT]->(:Organization)<-[b:WORKS_AT]-(colleague:Person)
WHERE a.confidence >= $min_confidence AND a.future IS NULL AND a.ended IS NULL
  AND coalesce(a.start, '0000') <= $today AND $today <= coalesce(a.`end`, $today)
  AND b.confidence >= $min_confidence AND b.future IS NULL AND b.ended IS NULL
  AND coalesce(b.start, '0000') <= $today AND $today <= coalesce(b.`end`, $today)
  AND colleague.id <> person.id
WITH DISTINCT person, colleague
WHERE NOT EXISTS {
    MATCH (person)-[death:DIED_ON|DIED_IN]->(:Time|Location)
    WHERE death.confidence >= $min_confidence AND death.future IS NULL
  } AND NOT EXISTS {
    MATCH (colleague)-[death:DIED_ON|DIED_IN]->(:Time|Location)
    WHERE death.confidence >= $min_confidence AND death.future IS NULL
  }
MATCH (colleague)-[c:WORKS_AT]->(employer:Organization)
WHERE c.confidence >= $min_confidence AND c.future IS NULL AND c.ended IS NULL
  AND coalesce(c.start, '0000') <= $today AND $today <= coalesce(c.`end`, $today)
// One go-between stands for all at an organisation, so a hub is visited once.
WITH person, employer, min(colleague.name) AS through
MATCH (employer)<-[d:WORKS_AT]-(peer:Person)
WHERE d.confidence >= $min_confidence AND d.future IS NULL AND d.ended IS NULL
  AND coalesce(d.start, '0000') <= $today AND $today <= coalesce(d.`end`, $today)
  AND peer.id <> person.id
  AND NOT EXISTS {
    MATCH (peer)-[death:DIED_ON|DIED_IN]->(:Time|Location)
    WHERE death.confidence >= $min_confidence AND death.future IS NULL
  } AND NOT EXISTS {
    MATCH (peer)-[e:WORKS_AT]->(:Organization)<-[f:WORKS_AT]-(person)
    WHERE e.confidence >= $min_confidence AND e.future IS NULL AND e.ended IS NULL
      AND coalesce(e.start, '0000') <= $today AND $today <= coalesce(e.`end`, $today)
      AND f.confidence >= $min_confidence AND f.future IS NULL AND f.ended IS NULL
      AND coalesce(f.start, '0000') <= $today AND $today <= coalesce(f.`end`, $today)
  }
RETURN peer.name AS name, employer.name AS organization, through,
       d.quote AS quote, d.document AS document, d.page AS page, d.id AS fact
ORDER BY name, fact
