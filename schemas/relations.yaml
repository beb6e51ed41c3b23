# The relations that the graph knows by name. docs/relations.md describes this format.
#
# In a wording X is the subject and Y the object. A word matches its lemma or, as written, itself.
# "be born" is a passive or an adjective; a passive with an agent also matches the active wording.
# a|b is a choice, which may be empty, and a_b two words in one choice. {staff} is a noun of that
# class in kgbuild/languages/*/nouns.yaml, * any noun and 's a genitive.
# Y! says that the wording reveals Y's type. Y? says that it has an everyday sense too, as
# "came to" has, and counts only with a role, a month, a year or a second employer.

WORKS_AT:
  description: The person is or was on the organisation's staff, or leads it.
  subject: Person
  object: Organization
  temporal: true
  schema_org: worksFor
  wikidata: [P108]
  wordings:
    en:
      - X work at|for Y!
      - X work in|within Y
      - X work|serve|teach|lecture|research|intern|coach|practise|practice at Y
      - X teach|research|coach * at Y
      - X be employed at|by|with Y!
      - X be employed in Y
      - Y! employ X
      - X head|head_up|lead|run|manage|chair|coach|edit|helm|co-chair Y
      - X head|head_up|lead|run|manage|chair|direct|oversee|supervise {unit}|{field} at|of|for|in|within Y
      - X work in|on|at|for {unit} at|of Y
      - X work in|on {field} at Y
      - X be responsible for {unit}|{field} at|of Y
      - X be in charge|command of Y
      - X be at helm of Y
      - X be on staff|payroll|faculty of|at Y
      - X be with Y
      - X be {leader} of|for|at|with Y!
      - X be {leader} in|from Y
      - X be {staff} at Y!
      - X be {staff} for|with|in|from Y
      - X be {independent} at|with Y
      - X be partner of|in Y
      - X have|hold {job} at|with|in Y
      - X spend {duration}|career at|with Y
      - X stay|remain at|with Y?
      - X be at Y?
      - Y! be employer of X
    sv:
      - X arbeta|jobba på|vid|hos|för|åt Y!
      - X arbeta|jobba i|inom Y
      - X forska|undervisa|tjänstgöra|verka|föreläsa|doktorera|praktisera|vikariera vid|på|hos Y
      - X vara anställd|verksam|aktiv på|vid|hos Y!
      - X vara anställd av|i|inom Y
      - X vara ansvarig för * på|vid|hos Y
      - Y sysselsätta X
      - X leda|driva|träna|styra|chefa Y
      - X basa|chefa för|över|på Y
      - X leda|driva|styra|sköta {unit}|{field} på|vid|hos|för|i|inom Y
      - X ansvara|basa för {unit} av|för Y
      - X ansvara|basa för * på|vid|hos Y
      - X arbeta|jobba på|vid|i|inom {unit} på|vid|hos|för Y
      - X arbeta|jobba|forska|undervisa med|i|om|inom * på|vid|hos Y
      - X vara {leader} för|på|vid|hos Y!
      - X vara {leader} i|inom|över|från|av Y
      - X vara {staff} på|vid|hos Y!
      - X vara {staff} för|i|inom|från Y
      - X vara {independent} på|vid|hos Y
      - X ha {job} på|vid|hos|i Y
      - X tillbringa {duration} på|hos|vid Y
      - X vara på|hos Y?
      - Y! vara arbetsgivare för X
    de:
      - X arbeiten bei|für Y!
      - X arbeiten an|in Y
      - X forschen|lehren|unterrichten|wirken|dozieren an|bei Y
      - X lehren|unterrichten|erforschen * an Y
      - X sein tätig|beschäftigt|angestellt bei|für Y!
      - X sein tätig|beschäftigt|angestellt an|in Y
      - Y beschäftigen X
      - X leiten|führen|trainieren|lenken|managen|vorstehen Y
      - X leiten|führen|verantworten|betreuen|lenken {unit}|{field} bei|von|an|in Y
      - X verantworten * bei Y
      - X sein verantwortlich|zuständig für * bei Y
      - X sein verantwortlich|zuständig bei Y
      - X arbeiten in|an {unit} von|bei Y
      - X stehen an spitze von Y
      - X sein {leader} von|bei Y!
      - X sein {leader} an|in|für Y
      - X sein {staff} bei Y!
      - X sein {staff} an|in|für|von Y
      - X sein {independent} bei|an Y
      - X haben|innehaben {job} bei|an|in Y
      - X sein bei Y?
      - Y! sein arbeitgeber von X
  starts:
    en:
      - X join|rejoin Y
      - X join {unit} at|of Y
      - Y! hire|rehire|recruit X
      - Y take_on|bring_in|poach|promote X
      - X be hired|recruited at|to|into Y
      - X transfer|defect to Y
      - X move|switch|return|come|go to Y?
      - X leave|quit * for Y
      - X start|begin at Y
      - X start|begin|take|take_up|get|accept|land|find {job} at|with|in Y
      - X take charge|helm|rein|reins of|at Y
      - X take_over at Y
    sv:
      - X börja|tillträda på|vid|hos Y
      - Y! anställa|rekrytera X
      - Y värva X
      - X anställas|rekryteras|värvas på|vid|hos|till Y
      - X gå_över|ansluta till Y
      - X byta|komma|gå|återvända|flytta till Y?
      - X lämna * för Y
      - X få|ta|börja|tillträda|inleda {job} på|vid|hos|i Y
    de:
      - X wechseln zu|an Y
      - X kommen|gehen|zurückkehren|stoßen zu|an Y?
      - X anfangen|beginnen|einsteigen|anheuern|starten bei Y
      - X eintreten in|bei Y
      - Y! einstellen|anstellen X
      - Y verpflichten|holen|engagieren X
      - X sein eingestellt bei Y
      - X sein berufen an Y
      - X antreten|bekommen|annehmen|beginnen|erhalten|finden|übernehmen {job} bei|an|in Y
      - X übernehmen leitung|führung|vorsitz|geschäftsführung von|bei Y
  ends:
    en:
      - X leave|quit Y
      - X resign|retire|step_down|depart from|at Y
      - Y fire|sack|lay_off|oust X
      - X be fired|sacked|dismissed|ousted from Y
      - X leave|quit|lose|resign {job} at|with Y
      - X join|rejoin * from Y
      - X move|switch|come from Y?
      - X be recruited|hired|poached from Y
    sv:
      - X lämna Y
      - X sluta|avgå|säga_upp på|vid|hos|från Y
      - X gå i pension från Y
      - Y sparka|avskeda|säga_upp X
      - X få sparken|sparke|spark från|av Y
      - X sparkas|avskedas|rekryteras|värvas från Y
      - X lämna|förlora {job} på|vid|hos|i Y
      - X byta|komma|gå från Y?
    de:
      - X verlassen Y
      - X ausscheiden|kündigen|aufhören bei|aus Y
      - Y entlassen|feuern|kündigen X
      - X sein entlassen bei Y
      - X verlieren|aufgeben|kündigen {job} bei|an Y
      - X wechseln von Y
      - X kommen von Y?

COLLEAGUE_OF:
  description: The text calls the two people colleagues.
  subject: Person
  object: Person
  symmetric: true
  temporal: true
  schema_org: colleague
  wikidata: [P1327]
  wordings:
    en:
      - X be colleague|coworker|co-worker|workmate|ex-colleague of|to Y
      - X be deputy|boss 's Y
      - X work alongside Y
    sv:
      - X vara kollega|arbetskamrat|arbetskollega|jobbarkompis|forskarkollega till|med|av Y
    de:
      - X sein kollege|kollegin|arbeitskollege|arbeitskollegin von Y

STUDIED_AT:
  description: The person is or was a student of the school.
  subject: Person
  object: Organization
  temporal: true
  schema_org: alumniOf
  wikidata: [P69]
  wordings:
    en:
      - X study|read|train|major at Y
      - X be educated|trained at Y
      - X study|read * at Y
      - X attend Y
      - X be student|pupil|undergraduate at|of|from Y
      - X do|pursue|continue|take {degree} at Y
    sv:
      - X studera|läsa|plugga|utbilda|utbildas|vara_utbildad vid|på Y
      - X studera|läsa|plugga * vid|på Y
      - X vara student|elev vid|på Y
    de:
      - X studieren|sein_ausgebildet an|bei Y
      - X studieren * an Y
      - X sein student|studentin|schüler|schülerin an|von Y
  starts:
    en: [X enrol|enroll|matriculate|be_enrolled at|in Y]
    de: [X einschreiben|immatrikulieren an Y]
  ends:
    en:
      - X graduate from|at Y
      - X graduate Y
      - X graduate * from Y
      - X drop|drop_out from|out_of|of Y
      - X receive|earn|obtain|hold|have|get|gain|complete|finish|be_awarded {degree} from|at Y
      - X be graduate|alumnus|alumna of|from Y
    sv:
      - X utexamineras|vara_utexaminerad|disputera från|vid Y
      - X ta|avlägga|ha {degree} vid|från|på Y
    de:
      - X promovieren|sein_promoviert|habilitieren an Y
      - X absolvieren Y
      - X machen|erwerben|absolvieren|abschließen|ablegen {degree} an Y
      - X sein absolvent|absolventin von Y

MEMBER_OF:
  description: The person or organisation belongs to the party, team, band, board or association.
  subject: [Person, Organization]
  object: Organization
  temporal: true
  schema_org: memberOf
  wikidata: [P463, P102, P54]
  typical_nouns: [member, association]
  wordings:
    en:
      - X be {member} of|for|in|with|from|at Y
      - X be {member} of|on|in board|council|committee of|at Y
      - X sit|serve|be on board|council|committee of|at Y
      - X play|race|ride|compete|sing|drum for|with|in Y
      - X play * for|with Y
      - X captain Y
      - X be with Y
      - X serve in Y
      - X make appearance|debut for|with Y
      - X sit in|on Y
    sv:
      - X vara {member} av|i|för|från|hos Y
      - X vara med i Y
      - X vara verksam vid Y
      - X sitta i styrelse för|av|i Y
      - X spela|sjunga för|i Y
      - X sitta i Y
    de:
      - X sein {member} von|in|bei|für Y
      - X angehören Y
      - X sein tätig bei Y
      - X sitzen in aufsichtsrat|beirat von Y
      - X spielen|singen für|bei|in Y
  starts:
    en:
      - X join|rejoin Y
      - X transfer|switch|defect to Y
      - X move|return to Y?
      - X sign for|with Y
      - X be elected|admitted|loaned to|into Y
      - X join board|council|committee of|at Y
      - Y sign|draft X
    sv: [X gå_med|vara_invald|väljas_in i Y, X skriva_på för Y, X byta|ansluta till Y]
    de: [X beitreten Y, X eintreten in Y, X wechseln zu Y]
  ends:
    en: [X leave|quit Y, X resign|be_expelled from Y]
    sv: [X lämna Y, X gå_ur|uteslutas ur| Y]
    de: [X verlassen Y, X austreten aus Y]

FOUNDED:
  description: The person or organisation started the organisation.
  subject: [Person, Organization]
  object: Organization
  wikidata: [^P112]
  wordings:
    en:
      - X found|founded|co-found|co-founded|cofound|cofounded Y!
      - X establish|set_up|start|form|launch|create Y
      - X be founder|co-founder|cofounder of Y!
    sv:
      - X grunda Y!
      - X starta|bilda|etablera|instifta|starta_upp|skapa Y
      - X vara grundare|medgrundare av|till|för Y!
    de:
      - X gründen|mitgründen|mitbegründen Y!
      - X begründen Y
      - X sein gründer|gründerin|mitgründer|mitgründerin|mitbegründer|mitbegründerin von Y!

OWNS:
  description: The person or organisation owns the thing, wholly or in part.
  subject: [Person, Organization]
  object: [Organization, Location, Object, Concept]
  temporal: true
  schema_org: owns
  wikidata: [P1830, P355, ^P127, ^P749]
  wordings:
    en:
      - X own|co-own Y
      - X own|hold|have {stake} in|of Y
      - X be owner|co-owner|proprietor|parent|parent_company|holding_company|shareholder of|in Y
      - Y be subsidiary of X
    sv:
      - X äga Y
      - X äga|ha {stake} i|av Y
      - X vara ägare|delägare|huvudägare|storägare|moderbolag till|av|i|för Y
      - Y vara dotterbolag till|av|i X
    de:
      - X besitzen Y
      - X halten|besitzen {stake} an|von Y
      - X sein eigentümer|eigentümerin|inhaber|inhaberin|besitzer|besitzerin|muttergesellschaft|mutterkonzern von Y
      - Y sein tochtergesellschaft|tochterunternehmen|tochterfirma|tochter von X

ACQUIRED:
  description: The person or organisation bought the organisation.
  subject: [Organization, Person]
  object: Organization
  wordings:
    en:
      - X acquire|buy|purchase|take_over|buy_out|absorb Y
      - X complete acquisition|purchase|takeover of Y
      - Y be sold to X
    sv:
      - X köpa|förvärva|köpa_upp|ta_över Y
      - Y säljas|vara_såld till X
    de:
      - X kaufen|übernehmen|erwerben|aufkaufen Y
      - Y sein verkauft an X

PART_OF:
  description: The organisation, place or thing is a part of the larger one.
  subject: [Organization, Location, Object, Event]
  object: [Organization, Location, Object, Event]
  schema_org: isPartOf
  wikidata: [P361]
  wordings:
    en:
      - X be part|division|unit|branch|arm|department|section of|within Y
      - X form part of Y
      - X belong to Y
    sv:
      - X vara del|enhet|avdelning|division av|i|inom Y
      - X ingå i Y
      - X tillhöra Y
    de:
      - X sein teil|bestandteil|sparte|abteilung von Y
      - X gehören zu Y

HEADQUARTERED_IN:
  description: The organisation has its seat in the place.
  subject: Organization
  object: Location
  wikidata: [P159]
  wordings:
    en:
      - X be headquartered|based in|at|near Y!
      - X have|move|relocate|with headquarters|headquarter|head_office|seat|base in|at|to Y!
    sv:
      - X vara baserad i Y!
      - X ha huvudkontor|säte|bas i|på Y!
      - X vara * med huvudkontor|säte|bas i Y!
    de:
      - X sitzen|sein_ansässig|sein_beheimatet in Y!
      - X haben sitz|hauptsitz|zentrale|firmensitz|stammsitz in Y!
      - X sein * mit sitz|hauptsitz in Y!

LOCATED_IN:
  description: The place, organisation or thing lies in the place.
  subject: [Location, Organization, Object, Event]
  object: Location
  schema_org: location
  wikidata: [P131, P276]
  wordings:
    en:
      - X be_located|be_situated|lie|be in Y
      - X be {place} in|of Y
    sv:
      - X ligga|vara_belägen|vara i Y
      - X vara {place} i Y
    de:
      - X liegen|sein_gelegen|befinden|sein in Y
      - X sein {place} in Y

LIVES_IN:
  description: The person lives or lived in the place.
  subject: Person
  object: Location
  temporal: true
  schema_org: homeLocation
  wikidata: [P551]
  wordings:
    en:
      - X live|reside in|at|on Y!
      - X be based in Y
      - X be resident of|in Y
    sv:
      - X bo|vara_bosatt i|på Y!
      - X leva i Y
    de:
      - X wohnen|leben|sein_wohnhaft in|auf Y!
  starts:
    en: [X settle in Y, X move|relocate|emigrate|immigrate to Y]
    sv: [X bosätta i|på Y, X flytta|emigrera till Y]
    de: [X ziehen|umziehen|auswandern|übersiedeln nach Y]

BORN_IN:
  description: The person was born in the place.
  subject: Person
  object: Location
  single: true
  schema_org: birthPlace
  wikidata: [P19]
  wordings:
    en: [X be born in|at|near|on Y!, X be born * in Y, X be native of Y, Y be birthplace of X]
    sv: [X födas|föddes|vara_född i|på Y!]
    de: [X sein geboren in|auf|bei Y!]

BORN_ON:
  description: The person was born on the date.
  subject: Person
  object: Time
  single: true
  schema_org: birthDate
  wikidata: [P569]
  wordings:
    en: [X be born in|on| Y, X be born * in|on Y]
    sv: [X födas|föddes|vara_född i|på| Y]
    de: [X sein geboren in|an| Y]

DIED_IN:
  description: The person died in the place.
  subject: Person
  object: Location
  single: true
  schema_org: deathPlace
  wikidata: [P20]
  wordings:
    en: [X die|pass_away in|at|near Y, X be killed|murdered|executed|assassinated in|at|near Y]
    sv: [X dö|avlida|vara_död|omkomma i|på Y]
    de: [X sterben|versterben|umkommen in Y]

DIED_ON:
  description: The person died on the date.
  subject: Person
  object: Time
  single: true
  schema_org: deathDate
  wikidata: [P570]
  wordings:
    en: [X die|pass_away in|on| Y, X be killed|murdered|executed|assassinated in|on| Y]
    sv: [X dö|avlida|vara_död|omkomma i|på| Y]
    de: [X sterben|versterben|umkommen in|an| Y]

SPOUSE_OF:
  description: The two people are or were married.
  subject: Person
  object: Person
  symmetric: true
  temporal: true
  schema_org: spouse
  wikidata: [P26]
  wordings:
    en: [X be married to Y, X be wife|husband|spouse|consort of|to Y]
    sv: [X vara gift med Y, X vara fru|hustru|make|maka till|av Y]
    de: [X sein verheiratet mit Y, X sein ehefrau|ehemann|gattin|gatte|gemahlin|gemahl|frau|mann von Y]
  starts:
    en: [X marry|wed|remarry Y]
    sv: [X gifta med Y]
    de: [X heiraten Y]
  ends:
    en: [X divorce Y, X be divorced from Y, X be widow|widower|ex-wife|ex-husband of Y]
    sv: [X skilja|vara_skild från Y, X vara änka|änkling efter|till Y]
    de: [X sein_geschieden|scheiden von Y, X sein witwe|witwer von Y]

CHILD_OF:
  description: The person is a son or daughter of the other.
  subject: Person
  object: Person
  schema_org: parent
  wikidata: [P22, P25, ^P40]
  wordings:
    en:
      - X be son|daughter|child of|to Y
      - X be born to Y
      - Y be father|mother|parent|dad|mum|mom of|to X
      - Y father X
    sv:
      - X vara son|dotter|barn till|av Y
      - Y vara far|mor|pappa|mamma|fader|moder|förälder till X
    de:
      - X sein sohn|tochter|kind von Y
      - Y sein vater|mutter|eltern von X

SIBLING_OF:
  description: The two people are brothers or sisters.
  subject: Person
  object: Person
  symmetric: true
  schema_org: sibling
  wikidata: [P3373]
  wordings:
    en: [X be brother|sister|sibling|half-brother|half-sister|twin of|to Y]
    sv: [X vara bror|broder|syster|syskon|halvbror|halvsyster|lillebror|storebror|lillasyster|storasyster till|med Y]
    de: [X sein bruder|schwester|geschwister|halbbruder|halbschwester von Y]

CREATED:
  description: The person or organisation wrote, made or designed the named work.
  subject: [Person, Organization]
  object: [Object, Location]
  wikidata: [^P50, ^P57, ^P86, ^P170, ^P178]
  wordings:
    en:
      - X write|co-write|author|co-author|compose|direct|create|co-create|develop|design|invent|paint|sculpt|pen Y
      - X be author|co-author|writer|composer|creator|designer|inventor|developer of Y
      - Y be {work} by|'s X
      - Y be by X
      - X be director|composer of Y
    sv:
      - X skriva|komponera|regissera|skapa|utveckla|rita|formge|uppfinna|måla Y
      - X vara författare|skapare|upphovsman|regissör|kompositör till|av|bakom Y
      - Y vara {work} av|'s X
      - Y vara av X
    de:
      - X schreiben|verfassen|komponieren|schaffen|erschaffen|entwickeln|entwerfen|erfinden|malen|inszenieren Y
      - X sein autor|autorin|verfasser|verfasserin|schöpfer|erfinder|erfinderin|komponist|komponistin von Y
      - Y sein {work} von X
      - Y stammen von X

RECEIVED_AWARD:
  description: The person, organisation or work was given the prize or honour.
  subject: [Person, Organization, Object]
  object: [Object, Event, Organization, Concept]
  schema_org: award
  wikidata: [P166]
  object_nouns: award
  wordings:
    en:
      - X win|receive|earn|be_awarded|be_given|get|share|garner|accept Y
      - X be awarded|honoured|honored|presented|decorated with Y
      - X be inducted into Y
      - X be winner|recipient|laureate of Y
    sv:
      - X vinna|få|motta|ta_emot|erhålla|tilldelas|vara_tilldelad Y
      - X belönas|vara_belönad med Y
    de:
      - X gewinnen|erhalten|bekommen Y
      - X sein ausgezeichnet|geehrt mit Y
      - X sein träger|trägerin|gewinner|gewinnerin von Y

HOLDS_OFFICE:
  description: The person governs, or officially acts for, the country, region or city.
  subject: Person
  object: Location
  temporal: true
  wikidata: [^P6, ^P35]

CITIZEN_OF:
  description: The person has the country's nationality.
  subject: Person
  object: Location
  schema_org: nationality
  wikidata: [P27]
  wordings:
    en: [X be citizen|national of Y]
    sv: [X vara medborgare i Y]

FOUNDED_ON:
  description: The organisation was founded on the date.
  subject: Organization
  object: Time
  single: true
  schema_org: foundingDate
  wikidata: [P571]
  wordings:
    en: [X be founded|established|formed|incorporated in|on| Y]
    sv: [X grundas|bildas|etableras i| Y]
    de: [X sein gegründet in|an| Y]

ADVISES:
  description: The first is the other's adviser, lawyer, agent or lobbyist, or a person's aide.
  subject: [Person, Organization]
  object: [Person, Organization]
  temporal: true
  wordings:
    en: [X advise Y, X be adviser|advisor|lawyer|attorney|aide|lobbyist to|for|of Y]
    sv: [X vara rådgivare|advokat|försvarare till|åt|för Y]
    de: [X beraten Y, X sein berater|beraterin|anwalt|anwältin von Y]

RELATIVE_OF:
  description: The two people are kin, but not spouses, siblings, or parent and child.
  subject: Person
  object: Person
  symmetric: true
  schema_org: relatedTo
  wikidata: [P1038]
  wordings:
    en:
      - X be nephew|niece|cousin|uncle|aunt|grandson|granddaughter|grandfather|grandmother of Y
      - X be son-in-law|daughter-in-law|father-in-law|mother-in-law|brother-in-law|sister-in-law of Y
    sv: [X vara kusin|barnbarn|morbror|farbror|moster|faster|svåger|svärson|svärdotter till Y]
    de: [X sein neffe|nichte|cousin|cousine|onkel|tante|enkel|enkelin|schwager|schwiegersohn von Y]

FUNDED:
  description: The first invested in the other, or donated, lent or granted money to it.
  subject: [Person, Organization, Location]
  object: [Person, Organization, Location, Object, Event]
  wikidata: [^P8324, ^P1951, ^P859]
  wordings:
    en: [X fund|finance|sponsor Y, X invest in Y, X invest|donate|lend * in|to Y]
    sv: [X finansiera|sponsra Y, X investera|donera|skänka * i|till Y]
    de: [X finanzieren|sponsern Y, X investieren|spenden * in|an Y]

SUED:
  description: The first brought a civil case against the other.
  subject: [Person, Organization, Location]
  object: [Person, Organization, Location]
  wordings:
    en: [X sue Y, X file|bring lawsuit|suit against Y]
    sv: [X stämma Y]
    de: [X verklagen Y, X klagen gegen Y, X einreichen|erheben klage gegen Y]

ACCUSED:
  description: The first accused or charged the other. It does not say that the deed was done.
  subject: [Person, Organization, Location]
  object: [Person, Organization, Location]
  wordings:
    en: [X accuse|indict Y]
    sv: [X anklaga|beskylla|åtala Y]
    de: [X beschuldigen|bezichtigen|anklagen Y, X vorwerfen * Y]

MET:
  description: The two people met or held talks.
  subject: Person
  object: Person
  symmetric: true
  wordings:
    en: [X meet Y, X meet with Y, X hold talk|meeting with Y]
    sv: [X träffa Y]
    de: [X treffen|empfangen Y, X treffen mit Y]

IS_A:
  description: The thing is of the kind or has the occupation.
  subject: [Person, Organization, Location, Event, Object]
  object: Concept
  wikidata: [P31, P106]
  wordings:
    en: [X be Y]
    sv: [X vara Y]
    de: [X sein Y]
