// Which sentences state a fact?
//
// $fact (text): the fact's id
MATCH (subject:Person|Organization|Location|Event|Object|Time|Concept)-[r]->
      (:Person|Organization|Location|Event|Object|Time|Concept)
WHERE r.id = $fact
WITH subject, r
MATCH (subject)-[:FROM_CHUNK]->(chunk:Chunk)-[:FROM_DOCUMENT]->(source:Document)
WHERE chunk.id IN r.chunks
RETURN chunk.text AS quote, source.path AS document, chunk.page AS page,
       chunk.start AS start, chunk.`end` AS `end`,
       source.title AS title, source.date AS date, source.url AS url
ORDER BY document, start
