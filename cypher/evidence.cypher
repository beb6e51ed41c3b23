// Which sentences state a fact?
//
// $fact (text): the fact's id
MATCH (:Person|Organization|Location|Event|Object|Time|Concept)-[r]->
      (:Person|Organization|Location|Event|Object|Time|Concept)
WHERE r.id = $fact
UNWIND r.chunks AS id
MATCH (chunk:Chunk {id: id})-[:FROM_DOCUMENT]->(source:Document)
RETURN chunk.text AS quote, source.path AS document, chunk.page AS page,
       chunk.start AS start, chunk.`end` AS `end`,
       source.title AS title, source.date AS date, source.url AS url
ORDER BY document, start
