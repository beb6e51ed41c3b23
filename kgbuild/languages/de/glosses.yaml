# English for common verbs and prepositions, whose vectors lie far from their translations.
english:
  about: über um
  accompany: begleiten
  accuse: vorwerfen beschuldigen
  acquire: übernehmen erwerben
  advise: beraten raten
  affect: betreffen befallen
  against: gegen
  allow: erlauben zulassen
  along: entlang
  announce: ankündigen verkünden
  appear: auftreten auftauchen
  appoint: ernennen berufen
  approve: genehmigen zustimmen
  arise: entstehen
  arrest: festnehmen verhaften inhaftieren
  as: als
  ask: bitten fragen
  at: an am bei beim
  attack: angreifen
  avoid: vermeiden meiden
  award: auszeichnen verleihen zuerkennen
  ban: verbieten untersagen
  base: basieren beruhen
  be: sein
  bear: gebären
  beat: schlagen
  because: wegen aufgrund infolge
  become: werden
  before: vor
  begin: beginnen anfangen
  behind: hinter
  believe: glauben
  belong: gehören angehören
  between: zwischen
  block: blockieren sperren
  border: grenzen
  borrow: leihen
  break: brechen
  bring: bringen
  brother: bruder
  build: bauen erbauen aufbauen konstruieren
  bury: beisetzen begraben bestatten
  buy: kaufen
  by: durch mittels per
  call: bezeichnen nennen heißen rufen
  carry: tragen
  catch: fangen
  cause: verursachen auslösen hervorrufen bewirken
  chairman: vorsitzender vorsitzende
  change: ändern verändern
  charge: anklagen
  claim: behaupten beanspruchen
  close: schließen
  collaborate: zusammenarbeiten kooperieren
  collect: sammeln
  come: kommen stammen entstammen
  compare: vergleichen
  compete: konkurrieren antreten
  compose: komponieren
  conduct: durchführen ausführen
  confirm: bestätigen
  connect: verbinden anschließen
  conquer: erobern
  consist: bestehen
  contain: enthalten
  contribute: beitragen
  control: kontrollieren steuern
  convict: verurteilen
  cost: kosten
  create: schaffen erstellen gestalten
  criticize: kritisieren
  cross: überqueren überschreiten
  cure: heilen
  customer: kunde
  daughter: tochter
  decide: entscheiden beschließen
  defeat: besiegen bezwingen
  defend: verteidigen
  deliver: liefern
  demand: fordern verlangen
  deny: bestreiten
  depend: abhängen
  describe: beschreiben schildern
  design: entwerfen
  despite: trotz
  destroy: zerstören vernichten
  develop: entwickeln
  die: sterben versterben umkommen
  direct: inszenieren drehen
  discover: entdecken
  discuss: diskutieren
  dismiss: entlassen
  dissolve: auflösen
  divorce: scheiden
  dominate: dominieren
  donate: spenden
  draw: zeichnen
  drink: trinken
  drive: fahren
  drug: medikament arzneimittel wirkstoff
  during: während
  eat: essen fressen verschlingen verzehren
  educate: ausbilden erziehen
  elect: wählen
  emigrate: emigrieren auswandern
  employ: beschäftigen anstellen
  enable: ermöglichen
  end: enden beenden
  establish: etablieren errichten einrichten
  expand: erweitern ausbauen
  explain: erklären
  export: exportieren
  fail: scheitern
  fall: fallen
  father: vater
  feed: ernähren füttern speisen
  fight: kämpfen bekämpfen
  finance: finanzieren
  find: finden auffinden
  flee: fliehen flüchten
  flow: fließen münden
  fly: fliegen
  follow: folgen
  food: nahrung futter
  for: für
  force: zwingen
  form: bilden
  found: gründen begründen mitbegründen
  founder: gründer mitbegründer
  from: aus
  give: geben schenken verabreichen
  go: gehen
  graduate: absolvieren
  grow: wachsen aufwachsen anbauen
  have: haben verfügen
  headquarters: sitz hauptsitz
  hear: hören
  help: helfen
  hire: einstellen engagieren beauftragen verpflichten
  hold: halten bekleiden innehaben
  hunt: jagen erbeuten
  husband: ehemann gatte
  import: importieren
  improve: verbessern
  in: in im innerhalb
  include: umfassen beinhalten einschließen
  including: einschließlich
  increase: zunehmen erhöhen steigern steigen
  infect: infizieren anstecken
  influence: beeinflussen prägen
  inherit: erben
  inhibit: hemmen
  injure: verletzen
  inspire: inspirieren
  install: installieren
  interview: befragen
  introduce: einführen vorstellen
  invent: erfinden
  invest: investieren
  investigate: untersuchen ermitteln prüfen
  invite: einladen
  join: eintreten beitreten
  keep: behalten
  kill: töten
  know: wissen kennen
  lead: führen leiten anführen
  learn: lernen
  leave: verlassen austreten ausscheiden
  lie: liegen
  like: wie mögen
  limit: beschränken einschränken
  live: leben wohnen bewohnen
  locate: befinden ansiedeln
  lose: verlieren
  love: lieben verlieben
  make: machen
  manage: verwalten
  manufacture: herstellen fertigen
  marry: heiraten verheiraten
  mean: bedeuten
  measure: messen
  meet: treffen begegnen kennenlernen
  member: mitglied
  mention: erwähnen
  merge: verschmelzen fusionieren
  mother: mutter
  move: ziehen bewegen umziehen übersiedeln wechseln
  murder: ermorden
  name: benennen umbenennen
  near: neben nahe
  need: benötigen brauchen
  negotiate: verhandeln
  nominate: nominieren
  observe: beobachten
  occupy: besetzen
  occur: vorkommen stattfinden geschehen
  of: von vom
  offer: bieten anbieten
  on: auf
  open: eröffnen öffnen
  operate: betreiben
  order: bestellen
  organize: organisieren veranstalten
  outside: außerhalb
  own: besitzen
  owner: eigentümer besitzer inhaber
  paint: malen
  participate: beteiligen teilnehmen mitwirken
  pay: zahlen bezahlen
  perform: aufführen
  plan: planen
  play: spielen
  praise: loben würdigen rühmen
  precede: vorausgehen
  prescribe: verschreiben verordnen
  prevent: verhindern vorbeugen unterbinden
  prey: beute
  process: verarbeiten
  produce: produzieren erzeugen
  protect: schützen
  provide: bereitstellen gewähren
  publish: veröffentlichen herausgeben
  pursue: verfolgen
  quote: zitieren
  reach: erreichen erzielen erlangen gelangen
  react: reagieren
  read: lesen
  receive: erhalten bekommen empfangen
  recommend: empfehlen
  record: aufnehmen aufzeichnen
  reduce: reduzieren verringern senken vermindern
  regulate: regulieren regeln
  reject: ablehnen abweisen
  release: erscheinen freilassen
  relieve: lindern erleichtern
  remain: bleiben verbleiben
  rent: mieten
  repair: reparieren
  replace: ersetzen
  report: berichten melden
  represent: vertreten repräsentieren darstellen
  require: erfordern voraussetzen
  resemble: gleichen ähneln
  resident: einwohner bewohner
  resign: zurücktreten
  return: zurückkehren
  rule: herrschen regieren beherrschen
  save: retten
  say: sagen äußern
  see: sehen ansehen
  seek: suchen
  sell: verkaufen vertreiben
  send: schicken senden entsenden verschicken
  separate: trennen
  serve: dienen bedienen
  settle: siedeln niederlassen
  share: teilen
  shoot: schießen erschießen
  show: zeigen aufweisen
  sign: unterzeichnen unterschreiben
  since: seit ab
  sing: singen
  sister: schwester
  sit: sitzen
  solve: lösen
  son: sohn
  speak: sprechen reden
  spend: verbringen
  sponsor: sponsern
  spread: verbreiten
  stand: stehen
  start: starten einleiten
  steal: stehlen
  study: studieren
  subsidiary: tochtergesellschaft tochterunternehmen
  succeed: nachfolgen ablösen gelingen
  sue: verklagen klagen
  suffer: leiden erleiden erkranken
  supervise: beaufsichtigen betreuen überwachen
  supplier: lieferant zulieferer
  supply: beliefern versorgen ausrüsten
  support: unterstützen fördern
  surround: umgeben
  survive: überleben
  take: nehmen einnehmen
  teach: unterrichten lehren
  tell: erzählen mitteilen
  test: testen
  threaten: drohen bedrohen gefährden
  to: zu zum zur nach
  trade: handeln
  train: trainieren
  translate: übersetzen
  transmit: übertragen übermitteln
  transport: transportieren befördern
  travel: reisen bereisen
  treat: behandeln therapieren
  treatment: behandlung
  try: versuchen
  under: unter
  unite: vereinen vereinigen
  until: bis
  use: verwenden nutzen benutzen einsetzen anwenden
  visit: besuchen
  vote: stimmen abstimmen
  warn: warnen
  wife: ehefrau gattin
  win: gewinnen erringen siegen
  with: mit samt
  without: ohne
  work: arbeiten tätig wirken
  worsen: verschlimmern verschlechtern
  write: schreiben verfassen dichten
  can: können
