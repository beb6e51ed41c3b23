# How the graph's terms are named in RDF. docs/rdf.md explains them.

namespaces:
  kg: "urn:kgbuild:ontology#"
  dcterms: "http://purl.org/dc/terms/"
  oa: "http://www.w3.org/ns/oa#"
  owl: "http://www.w3.org/2002/07/owl#"
  prov: "http://www.w3.org/ns/prov#"
  rdf: "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
  rdfs: "http://www.w3.org/2000/01/rdf-schema#"
  schema: "https://schema.org/"
  skos: "http://www.w3.org/2004/02/skos/core#"
  xsd: "http://www.w3.org/2001/XMLSchema#"

# The types that schema.org has a class for.
schema.org:
  Person: Person
  Organization: Organization
  Location: Place
  Event: Event

# A plain triple has no date, so a state that is over has a property of its own.
past:
  WORKS_AT: kg:workedAt
  COLLEAGUE_OF: kg:formerColleagueOf
  STUDIED_AT: kg:studiedAt
  MEMBER_OF: kg:formerMemberOf
  OWNS: kg:owned
  LIVES_IN: kg:livedIn
  SPOUSE_OF: kg:formerSpouseOf
  HOLDS_OFFICE: kg:heldOffice
  ADVISES: kg:advised

# Registers whose identifiers name the thing itself: the form of an identifier, and its IRI.
registers:
  wikidata: ['Q\d+', 'http://www.wikidata.org/entity/{}']
  qid: ['Q\d+', 'http://www.wikidata.org/entity/{}']
  geonames: ['\d+', 'https://sws.geonames.org/{}/']
  ror: ['0[a-z0-9]{8}', 'https://ror.org/{}']
  orcid: ['(?:\d{4}-){3}\d{3}[\dX]', 'https://orcid.org/{}']
  viaf: ['\d+', 'http://viaf.org/viaf/{}']
  isni: ['\d{15}[\dX]', 'https://isni.org/isni/{}']
