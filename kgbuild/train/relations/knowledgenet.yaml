# KnowledgeNet's properties, each with its relation. A "^" turns the relation round.
relations:
  EMPLOYEE_OR_MEMBER_OF: WORKS_AT
  POLITICAL_AFFILIATION: MEMBER_OF
  CEO: ^WORKS_AT
  PLACE_OF_RESIDENCE: LIVES_IN
  PLACE_OF_BIRTH: BORN_IN
  NATIONALITY: CITIZEN_OF
  DATE_OF_BIRTH: BORN_ON
  DATE_OF_DEATH: DIED_ON
  EDUCATED_AT: STUDIED_AT
  SPOUSE: SPOUSE_OF
  CHILD_OF: CHILD_OF
  HEADQUARTERS: HEADQUARTERED_IN
  FOUNDED_BY: ^FOUNDED
  DATE_FOUNDED: FOUNDED_ON
# No one property covers these, so a passage that lacks the property may still have the relation.
partly covered: [WORKS_AT, MEMBER_OF]
