# Function words, and verbs that bear on other clauses. The English file explains them.

copula: vara
passive_auxiliaries: [vara, bli]
passive_ending: s
perfect_auxiliaries: [ha]
genitives: ["{}s", "{}"]
compounding: true
noun_endings: [n, en, et, ns, ens, ets]
ascribing_adjectives: [anställd, ansvarig, misstänkt, sakkunnig]
implied:
  identity: [är, vara]
  possession: [har, ha]
  affiliation: [är verksam vid, vara verksam vid]
  authorship: [är av, vara av]
  containment: [ligger i, ligga i]
  birth: [är född, vara född]
  death: [dog, dö]
of: för
owner_markers: [av, till, i]
agent_markers: [av]
partner_markers: [med]
locatives: [i, på, vid]
workplace_markers: [på, vid, hos]
affiliation_markers: [på, vid, från, hos]
role_markers: [som]
promotion_markers: [till]
linking_verbs: [bli, förbli]
honorifics: [herr, fröken, dr, fil, tekn, lic, jur, prof, sir, mr, mrs, ms]
articles: [en, ett, den, det, de]
relatives: [som, vilken, vilket, vilka, vars, vilkas]
place_relatives: [där]
place_adverbs: [där]
disjunctions: [eller]
contrasts: [men, utan]
pairwise: [respektive]
birth_marks: [född, f., "*"]
death_marks: [död, d., †]

negators: [inte, ej, icke, aldrig, ingen, inget, inga, ingenting, ingalunda, varken, knappast, utan,
  istället]
spared_by_negation: [bara, endast, enbart, minst, oväntat, förrän, mindre]
ceased_by_negation: [längre]
conditions: [om, ifall, såvida, huruvida, förutsatt, som om]
demonstratives: [det, detta, så]
sources: [enligt]

auxiliaries:
  future: [ska, skall, kommer]
  possible: [kan, kunde, kunna, torde]
  necessary: [måste, bör, borde, böra, behöva]
  conditional: [skulle, vore]
  intended: [vilja, tänka]
  reported: [lär, ska ha, skall ha]

modifiers:
  possible: [kanske, möjligen, möjligtvis, troligen, troligtvis, förmodligen, antagligen, sannolikt,
    eventuellt, nog, möjlig, tänkbar, potentiell, eventuell, förhoppningsvis, planerad]
  reported: [påstådd, påstådda, påstått, misstänkt, obekräftad, obekräftade, tydligen, ryktesvis,
    självutnämnd]
  negated: [nästan, falsk, felaktigt, fejkad]
  ceased: [tidigare, f.d., fd, f.d, förut, förr, dåvarande, ex, ex-, pensionerad, pensionerade,
    sparkad, sparkade, avgången, förutvarande, framliden]
  future: [tillträdande, blivande, kommande]
  current: [nu, numera, idag, dag, fortfarande, sedan, nuvarande, ännu, alltid, länge]

governors:
  speech: [säga, meddela, berätta, tillägga, uppge, förklara, skriva, rapportera, bekräfta, konstatera,
    medge, erkänna, avslöja, betona, understryka, påpeka, kommentera, svara, fortsätta, varna, nämna,
    informera, framhålla, lägga till, avsluta, besked, poängtera, tillkännage, twittra]
  factive: [veta, upptäcka, inse, beklaga, ångra, minnas, märka, faktum, nyhet, glad, stolt, medveten,
    dölja, hemlighet, avslöjande, tacka, berömma, hylla, prisa, döma, dömas, fälla]
  evident: [visa, se, innebära, framgå, stå, klar, klart, sann, stämma, bevisa, slå fast, fastslå,
    orsak, anledning, resultat, bakgrund, problem]
  carried: [lyckas, börja, fortsätta, hjälpa, råka, tvinga, tvingas, våga, hinna, välja, bruka, få, bli]
  negated: [misslyckas, vägra, avstå, glömma, undvika, hindra, förbjuda, låtsas, osann, fel, myt, utesluta]
  ceased: [sluta, upphöra]
  future: [komma]
  possible: [möjlig, trolig, överväga, vänta, väntas, förvänta, spå, spekulera, tvivla, undra, fråga,
    oklar, oklart, befara, hoppas, möjlighet, risk, riskera, räkna, tippa]
  denied: [förneka, dementera, tillbakavisa, bestrida, avfärda, neka, avvisa]
  reported: [hävda, påstå, rykta, ryktas, tro, anta, misstänka, verka, tyckas, mena, anse, tycka,
    anklaga, rykte, uppgift, påstående, misstanke, spekulation, anklagelse, sägas, uppges, vittna]

control:
  subject: [lova, hota, svära]
  object: [hindra, avråda, vädja, uppmana, be, övertala, pressa, anlita, utse, anställa, skicka, betala, beordra, råda]

ascriptions:
  holds: [vara, förbli, arbeta, jobba, tjänstgöra, verka, fortsätta, fungera, sitta, vara anställd,
    vara verksam, vara tillbaka, tillbaka]
  starts: [bli, tillträda, börja, ta över, efterträda, ersätta, återvända, kliva in, komma, gå]
  appoints: [utse, utnämna, välja, omvälja, befordra, anställa, rekrytera, värva, tillsätta, presentera]
  ends: [avgå, sluta, lämna, kliva av, få sparken, gå pension]
  removes: [sparka, avskeda, avsätta, entlediga]

not_names: [it, hr, pr, tv, usa, ex, vd, ai, fou, sverige, norden, europa]
sequence_markers: [efter, innan, sedan, när, tills, medan, genom]
hearsay: [rykte, uppgift, källa, spekulation, påstående, skvaller, medieuppgift, kritiker, åklagare,
  åtal, stämning, stämningsansökan, anmälan, anklagelse, myt, sägen, teori]
not_roles: [ny, egen, mångårig, ung, gammal, känd, nytillträdd]
example_markers: [inkludera, däribland, såsom]
role_modifiers:
  ceased: [tidig, före, förra, förre, avgångna, avgångne, avskedad, avskedade, emeritus, emerita,
    vid den tiden, vid tiden, vid tillfället]
  future: [nästa]
  current: [ny, nya, nye]
loose_prepositions: [utan, trots, före, innan, likt, liksom, än, under, mellan, sedan, på grund av, per,
  via, inför, förutom]
idle_adverbs: [också, även, då, sedan, sen, senare, dock, emellertid, så, därför, alltså, istället,
  just, redan, ännu, än, igen, nyligen, slutligen, därefter, dessutom, vidare, faktiskt, verkligen, ju,
  nog, väl, både, här, där, när, hur, varför, snart, ändå, samtidigt, däremot, därmed, således,
  nämligen, visserligen, naturligtvis, förstås, tyvärr, annars, nu, idag, igår, likaså, därtill,
  egentligen]
light_verbs: [ha, ta, göra, få, ge, sätta, hålla, lägga, dra, använda, se, visa, ställa]
pointers: [denna, denne, detta, dessa, sådan, sådana, annan, andra, samma, liknande, följande, ytterligare,
  här, där, någon, något, några, vilken]
real_markers: [genom, trots, med, medan, utöver, eftersom, då, därför, fast, fastän, även om, samtidigt,
  tack, grund, där, som, vilket]
deed_markers: [för att, från att, till att, om att, med att]
postponements: [förrän]
particles: [ihjäl, omkull, sönder]
reflexives: [sig]
sidelines: [gästprofessor, adjungerad, ordförande, styrelseordförande]
neither_nor: [varken, eller]
transfer_markers: [till, från]
