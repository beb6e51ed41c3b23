# How names are written. A list is words with spaces between; "_" joins the words of one entry.
# Texts quote names from other languages, so the lists of all languages are used together, except
# for articles, genitives, occupations and patterns.

articles: the
genitive_endings: "'s ’s ' ’"
bare_genitive: false
compounds: false
noun_endings: s

titles: >
  dr doctor prof professor mx rev reverend hon honourable president vice senator sen rep
  representative congressman congresswoman gov governor mayor judge justice minister prime premier
  chancellor secretary ambassador councillor chairman chairwoman director ceo gen general col
  colonel lt lieutenant capt captain sgt sergeant maj major adm admiral cmdr commander inspector
  detective det constable officer coach rabbi imam bishop archbishop cardinal pastor fr
# These are titles only with their full stop: Phil is a name.
degrees: ""
male_titles: mr mister sir
female_titles: mrs ms miss madam mme dame
generations: jr jnr junior sr snr senior ii iii iv
particles: van von de der den du da di del la le al el bin ter ten af zu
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
  technology solutions partners associates brothers sons laboratories bank
# The same for sports clubs, before or after the town.
clubs: fc afc cf ac as united wanderers rovers athletic albion hotspur real atletico sporting olympique
# Nouns in lower case that a text puts after a famous name.
descriptions: party magazine newspaper daily broadcaster
# What a text may put before a name of three words or more, to say whose it is.
owners: un eu
# Words of reports on team sports, and prepositions that a town takes there only as a club.
team_sport: >
  goal goalkeeper keeper striker midfielder defender winger coach league relegation club halftime
  half-time equaliser equalizer penalty football soccer hockey derby kickoff score match
opposing: against for over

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

# Inflection within names: nouns whose genitive adds es, adjectives (listed, or known by a suffix),
# their endings, and those of the endings that a name standing alone seldom has.
genitives_in_es: ""
adjectives: ""
adjective_suffixes: ""
adjective_endings: ""
oblique_endings: ""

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
# Callings that may be combined after all, each pair in alphabetical order.
related_occupations: medicine_science law_science church_science art_stage press_science

# Names that unrelated firms share, so that one alone is never taken for a fuller name elsewhere.
commonplace_names: >
  alpha beta gamma delta sigma omega apex atlas orion phoenix titan mercury apollo jupiter saturn
  polaris aurora nova vega zenith summit pioneer horizon liberty unity union united national central
  general standard first royal crown imperial capital metro metropolitan continental federal world
  universal pacific atlantic nordic northern southern eastern western north south east west alliance
  eagle falcon lion star sun diamond gold silver delphi vanguard frontier heritage premier prime
  sterling victory

# Words that are written in several ways, under the usual one.
spellings:
  university: univ
  manufacturing: mfg
  international: intl
  national: natl
  department: dept
  association: assn assoc
  institute: inst
  management: mgmt
  services: svcs
  brothers: bros
  laboratories: labs
  hospital: hosp
  engineering: engg engrg
  government: govt
  saint: st
  mount: mt
  centre: center ctr
  defence: defense
  labour: labor
  organization: organisation
  programme: program

# Bodies that any country may have. A name that begins or ends with a ministry, or is made of a
# body and general words, is told from its namesakes by its jurisdiction.
ministries: ministry department
public_bodies: >
  government cabinet parliament congress senate assembly house court treasury army navy
  force forces guard police party commission archives council legislature brigade central_bank
  national_bank office museum gallery library theatre agency authority service democrats republicans conservatives liberals socialists greens labour tories
general_words: >
  national federal state central supreme high constitutional general electoral election air armed
  coast representatives deputies appeal appeals defence justice health education finance city town
  energy transport agriculture environment interior home foreign affairs trade county district fire
  democratic conservative liberal libertarian socialist social communist green peoples republican christian
  tax revenue post weather intelligence statistics public prosecution immigration customs aviation civil
  food prison left centre freedom free workers progressive
# With one of these words, a body belongs to a town or a region, as a university's department does.
local_bodies: >
  police city town county district fire physics chemistry mathematics biology geology astronomy
  history philosophy psychology sociology anthropology archaeology linguistics engineering computer
  medicine surgery pathology epidemiology
# Verbs after which a common noun for a body is its name, where words compound.
working: ""
# Verbs that need a second person, whose name may stand right after that of their subject.
personal_verbs: ""
# Institutions of which many towns have one with the same name.
sites: school hospital church cathedral library
# The words of general names in other languages, under the English one.
body_words: {}
# Where a text names this country at all, or none, these bodies are likely to be its own. The words
# of each are in alphabetical order.
usual_bodies:
  United States: congress senate house house_representatives party_republican republicans democrats
    democratic_party department
  United Kingdom: tories labour labour_party conservative_party conservatives democrats_liberal
# Countries that have such a body too, and so are as likely where a text names them.
countries_with:
  senate: >
    Afghanistan Argentina Australia Belgium Bolivia Brazil Cambodia Canada Chile Colombia Czechia
    France Haiti Ireland Italy Kazakhstan Kenya Liberia Malaysia Mexico Netherlands Nigeria Pakistan
    Paraguay Philippines Poland Puerto_Rico Romania Spain Thailand Uruguay Zimbabwe
  congress: >
    Argentina Bolivia Brazil Chile Colombia Guatemala Honduras India Mexico Paraguay Peru
    Philippines Spain
  house: &houses >
    Australia Colombia Cyprus Egypt Indonesia Japan Libya Netherlands New_Zealand Nigeria
    Philippines Puerto_Rico Thailand
  house representatives: *houses
  department: United_Kingdom Ireland Australia Canada Philippines South_Africa
  department state: United_States
  labour party: Australia Ireland Israel Malta Netherlands New_Zealand Norway
  conservative party: Canada Norway
  green party: &greens Austria Canada Germany Ireland New_Zealand Sweden United_Kingdom
  greens: *greens
  democratic party social: &social Austria Denmark Finland Germany Sweden
  democrats social: *social
  christian democrats: Germany Netherlands Sweden
  democrats free: Germany
  left party: Germany Sweden
# Where the language's texts come from, if nearly all come from one country.
home_country: ""

# Patterns for the words that lead from one name to the next, "_", if that is an earlier or a later
# name of the same thing. They are in lower case, without commas, brackets and numbers.
earlier_name:
  - (which was |who was |was )?(formerly|previously|originally|then|once|also|better) (known as|called|named|trading as) _
  - (formerly|previously|born|née|nee|né|aka|a.k.a.|alias|trading as) _
later_name:
  - (now|later|now (known as|called|named)|is now (known as|called)) _
  - (which |who )?(was |has been |has )?(later )?(renamed|rebranded)( itself| as| to)? _
  - (which |who )?(has )?changed (its|his|her) name (in )?to _
# Words before a name, or after it, that make it another's than the earlier bearer's.
namesake_marks: another second other namesake different no_relation
# Words after a name that tell two of one family apart.
seniority: {elder: the_elder, younger: the_younger}
# Relatives who may be named after each other.
namesake_kin: son daughter father mother grandson granddaughter grandfather grandmother uncle nephew cousin
