# How names are written. A list is words with spaces between; "_" joins the words of one entry.
# Texts quote names from other languages, so the lists of all languages are used together, except
# for articles, genitives, places and occupations.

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

# Inflection within names: nouns whose genitive adds es, adjectives (listed, or known by a suffix),
# their endings, and those of the endings that a name standing alone seldom has.
genitives_in_es: ""
adjectives: ""
adjective_suffixes: ""
adjective_endings: ""
oblique_endings: ""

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

# Bodies that any country may have. A name that begins or ends with a ministry, or is made of a
# body and general words, is told from its namesakes by its country.
ministries: ministry
public_bodies: >
  government cabinet parliament congress senate assembly house court department treasury army navy
  force forces guard police party commission bank archives
general_words: >
  national federal state central supreme high constitutional general electoral election air armed
  coast representatives deputies appeal appeals defence defense justice health education finance
  energy transport agriculture environment interior home foreign affairs trade labour labor
  democratic conservative liberal socialist social communist green peoples
belonging: of in
# Where the language's texts come from, if nearly all come from one country.
home_country: ""
countries:
  Afghanistan: Afghanistan Afghan
  Argentina: Argentina Argentine Argentinian
  Australia: Australia Australian
  Austria: Austria Austrian
  Bangladesh: Bangladesh Bangladeshi
  Belarus: Belarus Belarusian
  Belgium: Belgium Belgian
  Brazil: Brazil Brazilian
  Bulgaria: Bulgaria Bulgarian
  Canada: Canada Canadian
  Chile: Chile Chilean
  China: China Chinese
  Colombia: Colombia Colombian
  Croatia: Croatia Croatian
  Cuba: Cuba Cuban
  Czechia: Czechia Czech Czech_Republic
  Denmark: Denmark Danish
  Egypt: Egypt Egyptian
  Estonia: Estonia Estonian
  Ethiopia: Ethiopia Ethiopian
  Finland: Finland Finnish
  France: France French
  Germany: Germany German
  Ghana: Ghana Ghanaian
  Greece: Greece Greek
  Hungary: Hungary Hungarian
  Iceland: Iceland Icelandic
  India: India Indian
  Indonesia: Indonesia Indonesian
  Iran: Iran Iranian
  Iraq: Iraq Iraqi
  Ireland: Ireland Irish
  Israel: Israel Israeli
  Italy: Italy Italian
  Japan: Japan Japanese
  Kenya: Kenya Kenyan
  Latvia: Latvia Latvian
  Lebanon: Lebanon Lebanese
  Libya: Libya Libyan
  Lithuania: Lithuania Lithuanian
  Malaysia: Malaysia Malaysian
  Mexico: Mexico Mexican
  Morocco: Morocco Moroccan
  Myanmar: Myanmar Burmese
  Netherlands: Netherlands Dutch
  New Zealand: New_Zealand
  Nigeria: Nigeria Nigerian
  North Korea: North_Korea North_Korean
  Norway: Norway Norwegian
  Pakistan: Pakistan Pakistani
  Peru: Peru Peruvian
  Philippines: Philippines Philippine Filipino
  Poland: Poland Polish
  Portugal: Portugal Portuguese
  Romania: Romania Romanian
  Russia: Russia Russian
  Saudi Arabia: Saudi_Arabia Saudi
  Serbia: Serbia Serbian
  Singapore: Singapore Singaporean
  Slovakia: Slovakia Slovak
  Somalia: Somalia Somali
  South Africa: South_Africa South_African
  South Korea: South_Korea South_Korean
  Spain: Spain Spanish
  Sri Lanka: Sri_Lanka Sri_Lankan
  Sudan: Sudan Sudanese
  Sweden: Sweden Swedish
  Switzerland: Switzerland Swiss
  Syria: Syria Syrian
  Taiwan: Taiwan Taiwanese
  Thailand: Thailand Thai
  Tunisia: Tunisia Tunisian
  Turkey: Turkey Turkish
  Uganda: Uganda Ugandan
  Ukraine: Ukraine Ukrainian
  United Kingdom: United_Kingdom UK U.K. Britain British England
  United States: United_States US U.S. USA American
  Venezuela: Venezuela Venezuelan
  Vietnam: Vietnam Vietnamese
  Yemen: Yemen Yemeni
  Zimbabwe: Zimbabwe Zimbabwean

# Names that unrelated firms share, so that one alone is never taken for a fuller name elsewhere.
commonplace_names: >
  alpha beta gamma delta sigma omega apex atlas orion phoenix titan mercury apollo jupiter saturn
  polaris aurora nova vega zenith summit pioneer horizon liberty unity union united national central
  general standard first royal crown imperial capital metro metropolitan continental federal world
  universal pacific atlantic nordic northern southern eastern western north south east west alliance
  eagle falcon lion star sun diamond gold silver delphi vanguard frontier heritage premier prime
  sterling victory
