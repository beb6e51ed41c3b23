# Words that training needs and annotation does not. The templates are model-written.
titles: [herr, herrn, frau, dr, doktor, prof, professor, professorin, könig, königin, kaiser, kaiserin,
  prinz, prinzessin, papst, präsident, kanzler, general, graf, gräfin, herzog, bischof, sir, lord, mr]
months: [Januar, Februar, März, April, Mai, Juni, Juli, August, September, Oktober, November, Dezember,
  Jänner]
dates:
  - 'DAY (?:\. )?MONTH(?: YEAR)?|(?:MONTH|Frühjahr|Frühling|Sommer|Herbst|Winter) YEAR|\d\d?\.\d\d?\.YEAR'
  - '(?:[Ll]etzte|[Vv]ergangene|[Vv]orige|[Nn]ächste|[Kk]ommende|[Dd]iese)[nmrs]? (?:Jahr|Jahres|Monat|Woche)'
  - '[Vv]or (?:\d+|einem|zwei|drei|vier|fünf|sechs|sieben|acht|neun|zehn) (?:Jahr|Monat|Woche|Tag)(?:en|n)?'
  - '(?:Mon|Diens|Donners|Frei|Sams|Sonn)tag|Mittwoch|[Gg]estern|[Hh]eute|Vorjahr|\d\d?\. Jahrhunderts?'
  - '(?:(?<=[Ii]m )|(?<=[Ss]eit )|(?<=Ende )|(?<=Anfang )|(?<=Jahr ))(?:MONTH|(?:19|20)\d\d)'
date_words: ['\S*\d\S*', MONTH, 'Jahrhunderts?|Chr\.']

men: [Thomas, Michael, Andreas, Stefan, Klaus, Jürgen, Wolfgang, Matthias, Florian, Tobias, Lukas, Jonas,
  Uwe, Dieter, Jens, Ralf, Sebastian, Moritz, Bernd, Holger, Mehmet, Konrad, Hans-Peter, Dirk, Jörg]
women: [Sabine, Petra, Monika, Claudia, Katrin, Julia, Anja, Birgit, Ursula, Heike, Lena, Laura, Franziska,
  Miriam, Stefanie, Annette, Greta, Johanna, Silke, Ute, Ayse, Theresa, Marlene, Anne-Kathrin, Wiebke]
person_names: ["{given} {name}", "{given} {name}", "{given} {name}", "{given} {name}", "{given} {name}",
  "{given} {name}", "{given} {other}-{name}", "{given} von {name}"]
honorifics: [Dr., Dr., Prof., Prof. Dr., Herr/Frau, Professor/Professorin]
company_names: ["{name}", "{name}", "{name}", "{name} {trade}", "{name} {trade}", "{name} {trade}",
  "{name} & {other}", "{name}-{trade}", "{name}werke"]
trades: [Maschinenbau, Technik, Energie, Logistik, Bank, Versicherung, Pharma, Chemie, Stahl, Werke, Gruppe,
  Verlag, Bau, Elektronik, Systeme, Holding, Brauerei, Reederei, Institut, Stiftung, Klinikum, Optik, Solar]
legal_forms: [GmbH, GmbH, GmbH, AG, AG, SE, KG, GmbH & Co. KG, e.V.]
places: [Berlin, Hamburg, München, Köln, Leipzig, Dresden, Stuttgart, Bremen, Kassel, Wien, Graz, Zürich,
  Basel, Frankfurt am Main, Bayern, Österreich, Kiel, Ulm, Essen]
pronouns: [er/sie]
descriptions: [das Unternehmen, das Unternehmen, die Firma, der Konzern, der Hersteller, die Gruppe]
role: [Ingenieur/Ingenieurin, Geschäftsführer/Geschäftsführerin, Sprecher/Sprecherin, Finanzchef/Finanzchefin,
  Vorstandschef/Vorstandschefin, Entwicklungsleiter/Entwicklungsleiterin, Analyst/Analystin, CEO,
  Jurist/Juristin, Projektleiter/Projektleiterin, Chemiker/Chemikerin, Betriebsrat/Betriebsrätin]
boss: [Chef/Chefin, Sprecher/Sprecherin, Gründer/Gründerin, Manager/Managerin]
dated: ["{y}", "{y}", "im Jahr {y}", "im {m} {y}", "am {d}. {m} {y}", im vergangenen Jahr, "im {m}", am Montag]
sentences:
  - "{P} arbeitet bei {o} ."
  - "{P} arbeitet als {P.role} bei {o} in {l} ."
  - "{P} ist {P.role} von {o} ."
  - "{P} ist seit {year} für {o} tätig ."
  - "{P} kam {dated} zu {o} ."
  - "{P} kommt von {r} , wo {P:er/sie} {P.role} war ."
  - "{P} verließ {r} {dated} und wechselte zu {o} ."
  - "{P} gründete {o} {dated} gemeinsam mit {q} ."
  - "{P} hat {o} gegründet ."
  - "{P} leitet {o} ."
  - "{P} war von {year} bis {year} {P.role} der {o} ."
  - "{P} wurde {dated} in {l} geboren ."
  - "{P} lebt mit {P:seiner/ihrer} Familie in {l} ."
  - "{P} wuchs in {l} auf und studierte an der {r} ."
  - "{P} besuchte {l} ."
  - "{P} folgt auf {q} ."
  - "{P} ist mit {q} verheiratet ."
  - "{P} dankte {P:seinem/ihrem} Team ."
  - "{P} sagte, {P:er/sie} bleibe bei {o} ."
  - "{P} verkaufte {P:seine/ihre} Anteile an {o} ."
  - "{P} wollte sich dazu nicht äußern ."
  - "{dated} zog {P} nach {l} ."
  - "zuvor war {P} sechs Jahre bei {r} beschäftigt ."
  - "{dated} wurde {P} {P.role} ."
  - "seit {year} führt {P} die {o} ."
  - "{p} , {P.role} bei {o} , lehnte eine Stellungnahme ab ."
  - "{o}s {P.role} {p} begrüßte die Entscheidung ."
  - "{o}-Vorstand {p} tritt zurück ."
  - "laut {P.role} {p} ist die Lage bei {o} stabil ."
  - "„Die Nachfrage ist hoch“, sagte {p} , {P.boss} von {o} ."
  - "„Es war ein schweres Jahr“, sagte {P} ."
  - "{P:seine/ihre} Laufbahn begann bei {r} ."
  - "{P:sein/ihr} Vertrag läuft bis {year} ."
  - "{p}s Team berichtet an {q} ."
  - "{O} stellte {P:ihn/sie} {dated} ein ."
  - "{O} stellte {p} ein ."
  - "{O} hat {p} in den Vorstand berufen ."
  - "{O} holt {p} von {r} ."
  - "{p} wird {P.role} bei {o}"
  - "{O} kauft {r}"
  - "{O} übernahm {dated} die {r} ."
  - "{O} gehört zu {r} ."
  - "{O} ist eine Tochter der {r} ."
  - "{O} sitzt in {l} ."
  - "{O} beschäftigt 240 Menschen in {l} ."
  - "{O} wurde {dated} von {p} gegründet ."
  - "{O} beliefert {r} ."
  - "{dated} schloss {O} das Werk in {l} ."
  - "das teilte {O} am Dienstag mit ."
  - "die {o} mit Sitz in {l} baut Pumpen und Ventile ."
  - "der Zulieferer {o} streicht Stellen ."
  - "{P} gehört dem {O:Unternehmen} seit {year} an ."
  - "{Q.role} des {O:Unternehmens} ist {q} ."
  - "{p} und {q} arbeiten beide bei {o} ."

capital_nouns: yes
infinitive_endings: [en, ern, eln]
infixes: {participle: ge, verb base: zu}
