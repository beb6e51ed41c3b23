# Words that training needs and annotation does not. The templates are model-written.
titles: [herr, fru, fröken, dr, doktor, prof, professor, kung, drottning, prins, prinsessa, kronprins,
  kronprinsessan, president, statsminister, general, överste, kapten, biskop, påve, sultan, greve, sir,
  mr, mrs, lord, lady, kejsar, pastor, direktör, docent, moster, farbror, tant]
months: [januari, februari, mars, april, maj, juni, juli, augusti, september, oktober, november, december]
dates:
  - 'DAY MONTH(?: YEAR)?|(?:MONTH|[Vv]åren|[Ss]ommaren|[Hh]östen|[Vv]intern) YEAR|MONTH|YEAR-\d\d-\d\d'
  - '(?:[Ff]örra|[Nn]ästa) (?:året|år|månaden|månad|veckan|vecka|våren|sommaren|hösten|vintern)'
  - '[Ii] ?(?:fjol|år|går|dag|morgon|våras|somras|höstas|vintras|höst)'
  - '(?:\d+|ett|en|två|tre|fyra|fem|sex|sju|åtta|nio|tio) (?:år|månader|veckor|dagar) sedan'
  - '(?:[Mm]ån|[Tt]is|[Oo]ns|[Tt]ors|[Ff]re|[Ll]ör|[Ss]ön)dag(?:en|s)?|\d+0-talet'
  - '(?:(?<=[Ss]edan )|(?<=[Åå]r ))(?:19|20)\d\d|(?:19[4-9]\d|20[0-3]\d)(?= [.,])'
date_words: ['\S*\d\S*', '(?i:MONTH)', '[fe]\.Kr\.']

men: [Lars, Anders, Erik, Johan, Per, Karl, Nils, Mikael, Magnus, Oskar, Gustav, Henrik, Björn, Mats, Ulf,
  Sven, Göran, Håkan, Emil, Viktor, Jonas, Fredrik, Olle, Bo, Ali, Mattias, Torbjörn, Jan-Erik, Hans]
women: [Anna, Eva, Karin, Maria, Kerstin, Lena, Ingrid, Sara, Emma, Elin, Malin, Åsa, Linnea, Astrid, Maja,
  Birgitta, Annika, Ulrika, Frida, Ebba, Sofia, Gunilla, Ylva, Tove, Leila, Sigrid, Ann-Marie, Saga]
person_names: ["{given} {name}", "{given} {name}", "{given} {name}", "{given} {name}", "{given} {name}",
  "{given} {name}", "{given} {other} {name}", "{given} af {name}"]
honorifics: [professor, doktor, dr, docent]
company_names: ["{name}", "{name}", "{name}", "{name} {trade}", "{name} {trade}", "{name} {trade}",
  "{name} & {other}", "{name}bolaget", "{name}verken"]
trades: [Energi, Bygg, Industri, Teknik, Fastigheter, Skog, Stål, Kraft, Logistik, Bank, Försäkring, Data,
  Medicin, Livsmedel, Rederi, Bryggeri, Förlag, Invest, Konsult, Verkstad, universitet, kommun, sjukhus,
  högskola, Trä, Vind, IF]
legal_forms: [AB, AB, AB, AB, AB, HB, ASA, A/S, Oy]
genitive_after_capitals: ":"
places: [Stockholm, Göteborg, Malmö, Uppsala, Umeå, Luleå, Lund, Örebro, Västerås, Linköping, Kiruna, Visby,
  Sundsvall, Borås, Gävle, Norge, Finland, Skåne, Köpenhamn]
pronouns: [han/hon]
descriptions: [bolaget, bolaget, företaget, företaget, koncernen, firman]
role: [vd, vd, ingenjör, ekonomichef, forskningschef, styrelseordförande, presschef, analytiker, jurist,
  finansdirektör, verkställande direktör, projektledare, forskare, platschef, teknisk chef, koncernchef]
the_role: [ingenjören, ekonomichefen, vd, vd:n, forskaren, grundaren, talespersonen, ordföranden]
dated: ["{y}", "{y}", "år {y}", "i {m} {y}", "den {d} {m} {y}", förra året, "i {m}", i fjol, "hösten {y}"]
sentences:
  - "{P} arbetar på {o} ."
  - "{P} jobbar som {P.role} på {o} i {l} ."
  - "{P} är {P.role} på {o} ."
  - "{P} är anställd hos {o} sedan {year} ."
  - "{P} började på {o} {dated} ."
  - "{P} kommer närmast från {r} , där {P:han/hon} var {P.role} ."
  - "{P} har varit {P.role} för {o} sedan {year} ."
  - "{P} lämnade {r} {dated} för att bli {P.role} på {o} ."
  - "{P} grundade {o} tillsammans med {q} {dated} ."
  - "{P} grundade {o} ."
  - "{P} leder {o} ."
  - "{P} satt i styrelsen för {o} mellan {year} och {year} ."
  - "{P} föddes {dated} i {l} ."
  - "{P} bor i {l} med {P:sin} familj ."
  - "{P} växte upp i {l} och studerade vid {r} ."
  - "{P} besökte {l} ."
  - "{P} efterträder {q} , som går i pension ."
  - "{P} är gift med {q} ."
  - "{P} tackade {P:sin} kollega {q} ."
  - "{P} säger att {P:han/hon} stannar på {o} ."
  - "{P} sålde {P:sina} aktier i {o} till {r} ."
  - "{P} tillträder {dated} ."
  - "{P} vill inte kommentera uppgifterna ."
  - "{dated} flyttade {P} till {l} ."
  - "tidigare arbetade {P} sex år på {r} ."
  - "{dated} utsågs {P} till {P.role} ."
  - "i dag driver {P} {o} ."
  - "{p} , {P.role} på {o} , avböjer att kommentera ."
  - "{o}s {P.role} {p} välkomnar beslutet ."
  - "{o}-chefen {p} avgår ."
  - "enligt {P.the_role} {p} på {o} är läget stabilt ."
  - "– Efterfrågan är stark, säger {p} , {P.role} på {o} ."
  - "– Det har varit ett tufft år, säger {P} ."
  - "{P:hans/hennes} närmaste chef är {q} ."
  - "{P:hans/hennes} karriär började på {r} ."
  - "{p}s kollega {q} håller med ."
  - "{O} anställde {P:honom/henne} {dated} ."
  - "{O} anställde {p} ."
  - "{O} har utsett {p} till ny {P.role} ."
  - "{O} rekryterar {p} från {r} ."
  - "{p} blir ny {P.role} för {o}"
  - "{O} köper {r}"
  - "{O} förvärvade {r} {dated} ."
  - "{O} ägs av {r} ."
  - "{O} är ett dotterbolag till {r} ."
  - "{O} har {O:sitt} huvudkontor i {l} ."
  - "{O} har 240 anställda i {l} ."
  - "{O} grundades {dated} av {p} ."
  - "{O} levererar delar till {r} ."
  - "{dated} stängde {O} {O:sin} fabrik i {l} ."
  - "nu flyttar {O} till {l} ."
  - "teknikbolaget {o} tillverkar pumpar och ventiler ."
  - "{P} har arbetat på {O:företaget} sedan {year} ."
  - "{O:bolagets} {Q.role} heter {q} ."
  - "{p} och {q} arbetar båda på {o} ."

infinitive_endings: [a, as]
# There is too little Swedish text to learn these from: a lemma, then forms that may also take -s.
irregular_verbs: [vinna vann vunnit, sälja sålde sålt, skriva skrev skrivit, sitta suttit, ligga låg legat,
  dö dog dött, avlida avled avlidit, gripa grep gripit, skjuta sköt skjutit, stjäla stal stulit,
  bära bar burit, slå slog slagit, sjunga sjöng sjungit, springa sprang sprungit, flyga flög flugit,
  försvinna försvann försvunnit, stiga steg stigit, sjunka sjönk sjunkit, låta lät låtit, leda ledde lett,
  skilja skilde skilt, gifta gifte gift, avgå avgick avgått, tillträda tillträdde tillträtt,
  efterträda efterträdde efterträtt, dricka drack druckit, binda band bundit, skära skar skurit,
  svära svor svurit, smita smet smitit, kliva klev klivit, riva rev rivit, lida led lidit,
  ljuga ljög ljugit, frysa frös frusit, dölja dolde dolt, växa växte vuxit, bo bodde bott,
  fly flydde flytt, omkomma omkom omkommit, utesluta uteslöt uteslutit, ansluta anslöt anslutit,
  bosätta bosatte bosatt, återvända återvände återvänt, utnämna utnämnde utnämnt, åka åkte åkt]
