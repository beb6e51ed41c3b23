# Words for dates. An entry may hold several spellings, with spaces between.
months: [january jan, february feb, march mar, april apr, may, june jun, july jul, august aug,
  september sep sept, october oct, november nov, december dec]
weekdays: [monday, tuesday, wednesday, thursday, friday, saturday, sunday]
other: >
  year month week day decade century hour minute morning afternoon evening night weekend spring
  summer autumn winter season today yesterday tomorrow tonight
numbers: [one a, two, three, four, five, six, seven, eight, nine, ten]

# What a word says about the date after it. Nothing is made of a vague date.
markers:
  start: [since, from, between, starting, effective]
  end: [until, till, to, through, "-", –, —]
  vague: [before, after, by, around, about, circa, c., prior, within, than]
between: [between, and]

# Phrases that need the document's date: a regular expression, a unit, and how many of them ahead.
# "-n" is as many back as the expression's number says.
relative:
  - ['last year', year, -1]
  - ['this year', year, 0]
  - ['next year', year, 1]
  - ['(\w+) years? ago', year, -n]
  - ['last month', month, -1]
  - ['this month', month, 0]
  - ['next month', month, 1]
  - ['(\w+) months? ago', month, -n]
  - ['yesterday', day, -1]
  - ['today|tonight', day, 0]
  - ['tomorrow', day, 1]

# Words that put a date before the document's, and words that tie it to another date in the text.
past: [since, last, ago]
anaphoric: [that, same, following, previous, later, earlier]

# A number after one of the `numbered` is no year, also in a compound. After one of the `parts` it is.
numbered: >
  room unit suite building office floor block hall gate bay ward lab flat apartment box number
  extension flight route model section article paragraph page case badge code station platform depot
parts: fiscal fall term semester quarter class
# What a quotation can come from, with a date of its own.
sources: >
  letter memo memorandum note diary journal interview speech report article column book memoir
  minutes telegram e-mail email document newsletter transcript testimony file entry recording
stakes: stake shares minority  # with these, a purchase leaves other owners
transfers: {sell: sell sell_off divest, buy: buy acquire purchase, move: move relocate emigrate,
  from: from, to: to}

# Posts that have one holder at a time, each with regular expressions for its titles. The names are
# the same in all languages. One that begins with "shared" can have two holders.
posts:
  chief executive: ['chief executive(?: officer)?', ceo]
  finance chief: ['chief financial officer', cfo, 'financ(?:e|ial) (?:director|chief)']
  operations chief: ['chief operating officer', coo]
  technology chief: ['chief techn(?:ology|ical) officer', cto]
  chair: ['(?:executive |board )?chair(?:man|woman|person)?(?: of the board)?']
  president of the body: [president]
  editor: ['editor[- ]in[- ]chief', 'chief editor']
  coach: ['(?:head|national) coach']
  rector: [rector, 'vice[- ]chancellor', 'head ?(?:teacher|master|mistress)']
  secretary general: ['secretary[- ]general', 'general secretary']
  director general: ['director[- ]general']
  artistic director: ['artistic director']
  shared leader: ['(?:party )?leader', 'general manager', boss, governor, principal]
  shared manager: ['(?:managing|executive) director']
post_fillers: [the, new, current, group, "company's", its]  # they leave a title what it is

# Patterns for offices, which every language names in English. Besides the heads of a place, one
# person at a time holds a "sole" office. Senators, ambassadors, judges and monarchs share no
# workplace by acting for a place, so they are in no team. A governor and a mayor have teams of
# their own, since a state and a city can share a name. Offices "outside" only sound like a cabinet's.
offices:
  sole:
    - vice president|king|emperor|lord mayor|attorney general|secretary of state
    - (?!(deputy|vice|acting|assistant|under|junior|state|shadow|cabinet|government|federal)\b)\w+( affairs)? (minister|secretary)
  cabinet:
    - (.* )?minister( (of|for|without) .*)?
    - ((acting|interim|deputy|vice|federal)[ -])*(president|chancellor|premier|taoiseach)
    - (.* )?secretary( (of|for) .*)?
    - (deputy )?attorney[ -]general|chancellor of the exchequer|head of government
  governor's office:
    - ((acting|interim|deputy|vice|lieutenant)[ -])*governor
  mayor's office:
    - ((acting|interim|deputy|vice|lord|first|governing)[ -])*mayor
  outside:
    - .*\b(shadow|opposition|party|elect|designate|embassy|plenipotentiary|senate)\b.*
    - .*\b(general|first|second|third|press|private|permanent) secretary\b.*
