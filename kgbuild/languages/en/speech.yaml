# Verbs that report someone's words, besides those under `governors: speech` in grammar.yaml.
verbs: >
  claim allege suggest insist argue assert maintain testify deny vow pledge promise joke complain
  recommend predict estimate describe call ask urge demand reiterate repeat recount post indicate
  counter contend caution proclaim shout quip lament accuse praise criticise criticize denounce
  dismiss label brand threaten speculate opine clarify elaborate assure remind affirm cite
complementizers: that
