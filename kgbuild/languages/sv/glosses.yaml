# English for common verbs and prepositions, whose vectors lie far from their translations.
english:
  about: om angående kring
  accuse: anklaga
  acquire: förvärva överta
  advise: råda
  affect: drabba beröra
  after: efter
  against: mot emot
  allow: tillåta
  along: längs
  among: bland
  announce: tillkännage
  appear: uppträda framträda
  appoint: utse utnämna tillsätta
  approve: godkänna bevilja
  arise: uppstå uppkomma
  arrest: gripa häkta anhålla
  as: som
  ask: be fråga
  at: vid hos
  attack: angripa anfalla attackera
  avoid: undvika
  award: tilldela belöna
  ban: förbjuda
  base: basera
  be: vara
  bear: föda
  beat: slå
  become: bli
  before: före innan
  begin: börja inleda påbörja
  behind: bakom
  believe: tro
  belong: tillhöra
  between: mellan
  block: blockera
  border: gränsa
  borrow: låna
  break: bryta
  bring: hämta
  brother: bror broder
  build: bygga uppföra anlägga konstruera
  bury: begrava
  buy: köpa inköpa
  by: genom via
  call: kalla heta ringa
  carry: bära
  catch: fånga
  cause: orsaka utlösa framkalla medföra vålla
  chairman: ordförande
  change: ändra förändra byta
  charge: åtala
  claim: hävda påstå
  close: stänga
  collaborate: samarbeta samverka
  collect: samla
  come: komma härstamma
  compare: jämföra
  compete: konkurrera tävla
  compose: komponera tonsätta
  conduct: genomföra utföra
  confirm: bekräfta
  connect: koppla ansluta förbinda knyta
  conquer: erövra
  consist: bestå
  contain: innehålla rymma
  contribute: bidra
  control: kontrollera
  convict: döma
  cost: kosta
  create: skapa
  criticize: kritisera
  cross: korsa passera
  cure: bota läka
  customer: kund
  daughter: dotter
  decide: besluta bestämma avgöra
  defeat: besegra
  defend: försvara
  deliver: leverera
  demand: begära
  deny: förneka neka
  depend: bero
  describe: beskriva skildra
  design: designa utforma
  despite: trots
  destroy: förstöra
  develop: utveckla vidareutveckla
  die: dö avlida omkomma
  direct: regissera
  discover: upptäcka
  discuss: diskutera
  dismiss: avskeda sparka avsätta
  dissolve: upplösa
  dominate: dominera
  donate: donera
  draw: rita
  drink: dricka
  drive: köra
  drug: läkemedel
  eat: äta
  educate: utbilda
  elect: välja
  emigrate: emigrera utvandra
  employ: anställa sysselsätta
  enable: möjliggöra
  end: sluta avsluta upphöra
  establish: etablera inrätta upprätta
  expand: utvidga utöka
  explain: förklara
  export: exportera
  fail: misslyckas
  fall: falla
  father: far pappa fader
  feed: mata livnära
  fight: kämpa bekämpa slåss strida motverka
  finance: finansiera
  find: hitta finna
  fine: bötfälla
  flee: fly
  flow: flyta rinna mynna
  fly: flyga
  follow: följa
  food: mat
  for: för
  force: tvinga
  form: bilda forma
  found: grunda stifta
  founder: grundare
  from: från ur ifrån
  give: ge skänka
  go: gå åka fara
  graduate: utexaminera
  grow: växa odla
  have: ha
  headquarters: säte huvudkontor
  hear: höra
  help: hjälpa
  hire: anlita rekrytera
  hold: hålla inneha
  hunt: jaga
  husband: make
  import: importera
  improve: förbättra
  in: i inom
  include: omfatta inkludera innefatta ingå
  including: inklusive
  increase: öka höja stiga
  infect: smitta infektera
  influence: påverka prägla
  inherit: ärva
  inhibit: hämma bromsa
  injure: skada såra
  inspire: inspirera
  install: installera montera
  interview: intervjua
  introduce: införa introducera
  invent: uppfinna
  invest: investera satsa
  investigate: utreda undersöka granska
  invite: bjuda
  keep: behålla
  kill: döda
  know: veta känna
  launch: lansera
  lead: leda
  learn: lära
  leave: lämna
  lie: ligga
  like: gilla
  limit: begränsa
  live: bo leva vistas
  locate: befinna belägga belägen
  lose: förlora tappa
  love: älska
  make: göra
  manage: förvalta sköta hantera
  manufacture: tillverka framställa
  marry: gifta
  mean: betyda innebära
  measure: mäta
  meet: träffa möta mötas
  member: medlem ledamot
  mention: nämna
  merge: fusionera
  mother: mor mamma moder
  move: flytta förflytta
  murder: mörda
  name: döpa
  near: nära intill bredvid
  need: behöva
  negotiate: förhandla
  nominate: nominera
  observe: observera
  occupy: ockupera
  occur: förekomma inträffa ske hända
  of: av
  offer: erbjuda
  on: på
  open: öppna
  operate: driva bedriva operera
  order: beställa
  organize: organisera anordna arrangera ordna
  outside: utanför
  over: över
  own: äga
  owner: ägare
  paint: måla
  participate: delta medverka
  pay: betala utbetala
  perform: framföra
  plan: planera
  play: spela
  praise: hylla berömma
  precede: föregå
  prescribe: ordinera förskriva
  prevent: förhindra förebygga hindra
  prey: byte
  process: bearbeta
  produce: producera generera
  protect: skydda
  provide: tillhandahålla
  publish: publicera utge
  pursue: förfölja
  quote: citera
  reach: nå uppnå
  react: reagera
  read: läsa
  receive: få erhålla motta mottaga
  recommend: rekommendera förorda
  reduce: minska sänka reducera
  regulate: reglera
  reject: avvisa avslå
  release: släppa
  relieve: lindra avhjälpa
  remain: stanna förbli kvarstå
  rent: hyra
  repair: reparera laga
  replace: ersätta
  report: rapportera anmäla
  represent: representera företräda
  require: kräva förutsätta
  resemble: likna
  resident: invånare bosatt
  resign: avgå
  return: återvända återgå
  rule: styra regera
  save: rädda
  say: säga uppge
  see: se titta
  seek: söka leta
  sell: sälja
  send: skicka sända
  separate: skilja
  serve: tjäna tjänstgöra servera betjäna
  settle: bosätta
  share: dela
  shoot: skjuta
  show: visa
  sign: underteckna teckna
  since: sedan
  sing: sjunga
  sister: syster
  sit: sitta
  solve: lösa
  son: son
  speak: tala prata
  spend: tillbringa
  sponsor: sponsra
  spread: sprida
  stand: stå
  start: starta
  steal: stjäla
  study: studera
  subsidiary: dotterbolag
  succeed: efterträda lyckas
  sue: stämma
  suffer: lida insjukna
  supervise: övervaka handleda
  supplier: leverantör
  supply: förse försörja utrusta
  support: stödja stötta främja
  surround: omge
  survive: överleva
  take: ta inta
  teach: undervisa
  tell: berätta meddela
  test: testa pröva
  threaten: hota
  to: till åt
  trade: handla
  train: träna
  translate: översätta
  transmit: överföra
  transport: transportera frakta
  travel: resa
  treat: behandla
  treatment: behandling
  try: försöka
  under: under
  unite: förena
  until: tills
  use: använda utnyttja bruka tillämpa
  visit: besöka gästa
  vote: rösta
  warn: varna
  wife: hustru fru maka
  win: vinna segra
  with: med
  without: utan
  work: arbeta jobba verka
  worsen: försämra förvärra
  write: skriva författa
  can: kunna
