# Words that refer back, and what they can refer to.
#   he, she: one person of that gender    it: one thing    they: several, or an organisation
#   speaker, speakers: who is quoted      subject: the subject of its clause    there: a place
pronouns:
  he: [he, him, his]
  she: [she, her, hers]
  it: [it, its]
  they: [they, them, their, theirs]
  speaker: [i, me, my]
  speakers: [we, us, our]
  subject: [himself, herself, itself, themselves]
  there: [there]

# Two that were named, or one of them. A noun may follow: "both firms".
groups:
  both: [both, the two, the pair, the couple, the duo]
  former: [the former]
  latter: [the latter]

# Nouns for a person, besides the roles of nouns.yaml and the words under genders.
persons: [person, teenager, youth, stranger, tourist, refugee, migrant, farmer, soldier, policeman,
  pensioner, businessman, entrepreneur, bystander, local, villager, nanny, maid, housekeeper, graduate,
  survivor, poet, painter, novelist, dancer, athlete, sailor, fisherman, miner, tailor, butcher,
  motorist, pedestrian, acquaintance, stylist, hairdresser, bodyguard, whistleblower, newcomer]

genders:
  he: [boy, gentleman, uncle, nephew, widower, grandfather, boyfriend,
    mr, sir, husband, son, father, brother, spokesman, chairman, man, king]
  she: [girl, lady, aunt, niece, widow, grandmother, girlfriend, actress, waitress, businesswoman,
    mrs, ms, miss, dame, wife, daughter, mother, sister, spokeswoman, chairwoman, woman, queen]

definite: [the, this]
# Modifiers that pick out another thing than the one just named.
distinguishing: [other, another, new, rival, former, first, second, third, latter, largest, biggest, only,
  next, last, previous, old, parent, holding, sister, local]

# An organisation whose name or description has a word of one kind is not called by another kind's.
kinds:
  company: [company, firm, business, group, corporation, conglomerate, enterprise, startup, start-up,
    maker, manufacturer, carmaker, automaker, retailer, airline, carrier, insurer, bank, lender, chain,
    giant, subsidiary, consultancy, haulier, shipyard, brewery, inc, ltd, llc, plc, corp, co, ab, gmbh,
    ag, oy, a/s, asa]
  school: [university, college, school, academy]
  hospital: [hospital, clinic]
  body: [agency, authority, regulator, watchdog, ministry, council, commission, centre, center,
    institute, department, office, police, court, tribunal, government, parliament, congress,
    senate, eu, un, nations]
  club: [club, team, fc, if, united, rovers]
  party: [party]
  union: [union, association, federation, society]
  charity: [foundation, charity, trust]
  museum: [museum, library, theatre]
  paper: [newspaper, paper, magazine, broadcaster, times, post, herald, gazette, news, reuters]

# Words that qualify a title, and so are no names.
title_words: [chief, managing, executive, general, deputy, vice, acting, interim, senior,
  financial, operating, commercial, technical, scientific, medical, artistic, sporting, export,
  site, plant, press, investor, relation, personnel, operation, information, investment, regional,
  human, digital, creative, administrative, legal, store, factory]
