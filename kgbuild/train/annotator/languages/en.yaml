# Words that training needs and annotation does not. The templates are model-written.
titles: [mr, mrs, ms, miss, dr, doctor, prof, professor, sir, dame, lord, lady, king, queen, prince,
  princess, emperor, empress, pope, president, vice, prime, minister, chancellor, senator, sen, rep,
  governor, gov, mayor, judge, justice, general, gen, colonel, col, major, captain, capt, lieutenant,
  lt, sergeant, admiral, rev, reverend, father, bishop, archbishop, cardinal, sheikh, sultan, the]
months: [January, February, March, April, May, June, July, August, September, October, November,
  December, '(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\.?']
dates:
  - '(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day (?:, )?)?(?:DAY (?:of )?MONTH|MONTH DAY)(?: (?:, )?YEAR)?'
  - '(?:MONTH|[Ss]pring|[Ss]ummer|[Aa]utumn|[Ww]inter) (?:, |of )?YEAR'
  - '(?:[Ll]ast|[Nn]ext|[Tt]his) (?:year|month|week|spring|summer|autumn|fall|winter|MONTH|\w{3,6}day)'
  - '(?:\d+|[Aa]|[Oo]ne|[Tt]wo|[Tt]hree|[Ff]our|[Ff]ive|[Ss]ix|[Ss]even|[Ee]ight|[Nn]ine|[Tt]en) (?:year|month|week|day|decade)s? ago'
  - '(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|[Yy]esterday|[Tt]oday|[Tt]omorrow|YEAR-\d\d-\d\d'
  - '(?:(?<=[Ii]n )|(?<=[Ss]ince )|(?<=[Uu]ntil ))(?:MONTH|(?:19|20)\d\d)'
date_words: ['\S*\d\S*', MONTH, 'centur(?:y|ies)|BCE?|AD|CE']

men: [James, Robert, Daniel, Thomas, Oliver, Henry, Marcus, Samuel, Owen, Callum, Ethan, Victor, Hugh,
  Patrick, Omar, Ravi, Kenji, Kwame, Diego, Tariq, Wei, Andrei, Luca, Felix, Graham, Neil, Simon, Tom]
women: [Mary, Susan, Emily, Hannah, Olivia, Grace, Claire, Fiona, Rachel, Naomi, Alice, Helen, Ruth,
  Priya, Aisha, Mei, Yuki, Amara, Lucia, Elena, Fatima, Chloe, Joanna, Megan, Nora, Tessa, Zoe, Kate]
person_names: ["{given} {name}", "{given} {name}", "{given} {name}", "{given} {name}", "{given} {name}",
  "{given} {name}", "{given} K. {name}", "{given} {other}-{name}", "J. M. {name}", "{given} de {name}"]
honorifics: [Dr, Dr., Mr/Ms, Mr./Mrs., Professor, Prof., Sir/Dame]
company_names: ["{name}", "{name}", "{name}", "{name} {trade}", "{name} {trade}", "{name} {trade}",
  "{name} {trade}", "{name} & {other}", "{name} {other} {trade}", "{name} {trade} Group"]
trades: [Systems, Energy, Foods, Bank, Capital, Partners, Holdings, Group, Labs, Media, Logistics, Steel,
  Motors, Software, Health, Insurance, Airways, Marine, Biotech, Analytics, Textiles, Mining, Works,
  Books, Studio, Institute, University, College, Foundation, Trust, Hospital, Brewery, Farms, Rail,
  Engineering, Pharma, Water, Timber, Ventures, Consulting, Electric, Games, Council, United, Bros.]
legal_forms: [Ltd, Ltd., Ltd., Inc., Inc., Corp., Co., plc, LLC, LLP, Limited, A/S, S.A., N.V., Oy]
places: [London, Leeds, Bristol, Glasgow, Dublin, Boston, Denver, Toronto, Sydney, New York, St. Louis,
  Singapore, Nairobi, Mumbai, Oslo, Lisbon, Canada, Scotland, Japan, the U.S.]
pronouns: [he/she]
descriptions: [the company, the company, the company, the firm, the group, the business, it, it]
role: [engineer, analyst, chief executive, CEO, CFO, chief financial officer, spokesman/spokeswoman,
  chairman/chairwoman, director, head of research, Head of Sales, Chief Technology Officer, president,
  Vice President, managing director, economist, designer, lawyer, researcher, product manager, founder]
dated: ["in {y}", "in {y}", "in {m} {y}", "on {d} {m} {y}", "on {m} {d}, {y}", last year, "in {m}", on Monday]
sentences:
  - "{P} works at {o} ."
  - "{P} works for {o} in {l} ."
  - "{P} joined {o} {dated} ."
  - "{P} joined {o} from {r} , where {P:he/she} was {P.role} ."
  - "{P} has been {P.role} of {o} since {year} ."
  - "{P} left {r} {dated} to become {P.role} at {o} ."
  - "{P} founded {o} with {q} {dated} ."
  - "{P} founded {o} ."
  - "{P} leads {o} ."
  - "{P} runs {o} from {P:his/her} home in {l} ."
  - "{P} chaired {o} from {year} to {year} ."
  - "{P} was born in {l} {dated} ."
  - "{P} lives in {l} with {P:his/her} family ."
  - "{P} grew up in {l} and studied at {r} ."
  - "{P} moved to {l} {dated} ."
  - "{P} visited {l} ."
  - "{P} succeeds {q} , who is retiring ."
  - "{P} will report to {Q.role} {q} ."
  - "{P} married {q} {dated} ."
  - "{P} thanked {P:his/her} colleague {q} ."
  - "{P} said {P:he/she} would stay at {o} ."
  - "{P} sold {P:his/her} stake in {o} to {r} ."
  - "{P} previously spent six years at {r} ."
  - "{P} did not respond to a request for comment ."
  - "{P} teaches at {r} and advises {o} ."
  - "before joining {o} , {P} worked as {P.role} at {r} ."
  - "{dated} , {P} was promoted to {P.role} ."
  - "{p} , {P.role} at {o} , declined to comment ."
  - "{o} {P.role} {p} welcomed the decision ."
  - "{o} 's {P.role} , {p} , resigned {dated} ."
  - "former {r} {P.role} {p} now heads {o} ."
  - "\"Demand is strong,\" said {p} , {P.role} of {o} ."
  - "\"It was a hard year,\" {P} said ."
  - "{P:his/her} deputy is {q} ."
  - "{P:his/her} career began at {r} ."
  - "{O} hired {P:him/her} {dated} ."
  - "{O} hired {p} ."
  - "{O} has appointed {p} as {O:its} new {P.role} ."
  - "{O} names {p} {P.role}"
  - "{O} to buy {r}"
  - "{O} acquired {r} {dated} ."
  - "{O} owns {r} ."
  - "{O} is a subsidiary of {r} ."
  - "{O} is based in {l} ."
  - "{O} employs 240 people in {l} ."
  - "{O} was founded by {p} {dated} ."
  - "{O} said {O:it} would close {O:its} plant in {l} ."
  - "{O} supplies parts to {r} ."
  - "{O} is being sued by {r} ."
  - "{O} has moved to {l} ."
  - "{O} reported a loss {dated} ."
  - "{l} -based {o} makes pumps and valves ."
  - "shares in {o} fell after the announcement ."
  - "{P} has been with the {O:company} since {year} ."
  - "the {O:firm} 's {Q.role} is {q} ."
  - "{p} and {q} both work at {o} ."
