# How names are written. A list is words with spaces between; "_" joins the words of one entry.
# Texts quote names from other languages, so the lists of all languages are used together, except
# for articles, genitives, places and occupations.

articles: the
genitive_endings: "'s ’s ' ’"
bare_genitive: "false"
compounds: "false"
noun_endings: s

titles: >
  dr doctor prof professor mx rev reverend hon honourable president vice senator sen rep
  representative congressman congresswoman gov governor mayor judge justice minister prime premier
  chancellor secretary ambassador councillor chairman chairwoman director ceo gen general col
  colonel lt lieutenant capt captain sgt sergeant maj major adm admiral cmdr commander inspector
  detective det constable officer coach rabbi imam bishop archbishop cardinal pastor fr
male_titles: mr mister sir
female_titles: mrs ms miss madam mme dame
generations: jr jnr junior sr snr senior ii iii iv
connectors: of for the and & at in on de du la

# Each legal form and its spellings. Capitals count: "SpA" is one and "Spa" is not.
legal_forms:
  inc: Inc Incorporated
  ltd: Ltd Limited
  corp: Corp Corporation
  co: Co Company
  plc: plc Plc
  llc: LLC
  llp: LLP
  lp: LP
  pty: Pty Pte Pvt
  sa: SA
  sas: SAS
  sarl: SARL Sarl
  spa: SpA
  srl: Srl
  nv: NV
  bv: BV

# Endings that say nothing about which organisation is meant: Halvex Group is called Halvex.
designators: >
  group holding holdings international worldwide global industries enterprises systems technologies
  technology solutions partners associates brothers bros sons labs laboratories bank fc afc cf

# Bodies named after a place, which they must not be taken for.
institutions: >
  university college school academy institute polytechnic hospital airport council municipality
  police museum library cathedral county city government parliament court

# Words that translate inside such names, in any order: University of X is Xs universitet.
translations:
  university: university
  municipality: municipality
  airport: airport

# Places where "University of X" and "X University" are two universities.
two_universities: washington miami york new_york indiana california boston northwestern georgia

# Names that end in s without being genitive, and endings that show as much.
names_in_s: >
  james charles thomas nicholas douglas lewis louis chris francis dennis alexis iris doris agnes
  jones williams davis evans roberts edwards harris adams collins phillips hughes morris rogers
  gates jobs paris athens brussels texas dallas kansas wales vegas angeles times news press
  reuters philips mercedes motors airlines airways foods works mills states nations services
  studios sports pictures records books
endings_in_s: ss us ies ics

# Other names of well-known places. Every name listed here, in any language, is known as a place.
places:
  United States: US USA United_States_of_America
  United Kingdom: UK
  United Arab Emirates: UAE
  Czechia: Czech_Republic

# Callings that one person seldom follows at once. Where words compound, endings match too.
occupations:
  sport: >
    coach footballer goalkeeper striker midfielder winger quarterback cricketer athlete
    sprinter swimmer cyclist boxer golfer skier jockey wrestler referee
  science: >
    professor lecturer researcher scientist biologist chemist physicist geologist astronomer
    mathematician statistician historian archaeologist oceanographer hydrologist linguist
  medicine: physician surgeon nurse dentist midwife paediatrician pediatrician veterinarian
  stage: actor actress singer musician guitarist drummer pianist violinist rapper dancer comedian
  art: painter sculptor potter illustrator
  law: lawyer attorney barrister solicitor prosecutor
  church: priest vicar pastor bishop rabbi imam
  press: journalist reporter correspondent
  trade: >
    farmer fisherman carpenter plumber electrician mechanic baker butcher chef welder dispatcher
    firefighter
# Callings that may be combined after all.
related_occupations: science_medicine science_law science_church stage_art science_press
