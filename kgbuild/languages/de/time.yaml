# The format is described in ../en/time.yaml.
months: [januar jänner jan, februar feb, märz, april apr, mai, juni, juli, august aug,
  september sep sept, oktober okt, november nov, dezember dez]
weekdays: [montag, dienstag, mittwoch, donnerstag, freitag, samstag sonnabend, sonntag]
other: >
  jahr monat woche tag jahrzehnt jahrhundert stunde minute vorjahr jahresende jahreswechsel morgen
  vormittag nachmittag abend nacht wochenende frühjahr frühling sommer herbst winter saison heute
  gestern
numbers: [einem ein, zwei, drei, vier, fünf, sechs, sieben, acht, neun, zehn]

markers:
  start: [seit, von, vom, ab, zwischen]
  end: [bis, "-", –, —]
  vague: [vor, nach, um, gegen, etwa, spätestens, innerhalb]
between: [zwischen, und]

relative:
  - ['(?:letzt|vergangen|vorig)e[nms] jahr(?:es)?|vorjahr', year, -1]
  - ['diese[nms] jahr(?:es)?|heuer', year, 0]
  - ['(?:nächst|kommend)e[nms] jahr(?:es)?', year, 1]
  - ['vor (\w+) jahr(?:en)?', year, -n]
  - ['(?:letzt|vergangen|vorig)e[nm] monat', month, -1]
  - ['diese[nm] monat', month, 0]
  - ['(?:nächst|kommend)e[nm] monat', month, 1]
  - ['vor (\w+) monat(?:en)?', month, -n]
  - ['gestern', day, -1]
  - ['heute', day, 0]

past: [seit, vergangenen, letzten]
anaphoric: [selben, desselben, gleichen, folgenden, später, jenem]

bare_years: true
numbered: >
  raum zimmer saal gebäude halle büro etage postfach nummer nr durchwahl flug modell paragraf seite
parts: anfang ende mitte beginn quartal semester halbjahr
sources: >
  brief schreiben vermerk notiz tagebuch interview rede bericht artikel buch memoiren protokoll
  telegramm e-mail dokument akte eintrag aufnahme
stakes: anteil aktien beteiligung
transfers: {sell: verkaufen veräußern, buy: kaufen erwerben übernehmen,
  move: ziehen umziehen auswandern übersiedeln, from: von vom aus, to: an nach}

posts:
  chief executive: ['vorstands(?:vorsitzende[nr]?|chef(?:in)?|sprecher(?:in)?)',
    '(?:konzern|firmen|unternehmens)?chef(?:in)?', 'vorsitzende[nr]? des vorstande?s']
  finance chief: ['finanz(?:chef|vorst[aä]nd|direktor)(?:in)?']
  chair: ['(?:aufsichts|verwaltungs)rats(?:vorsitzende[nr]?|chef(?:in)?|präsident(?:in)?)']
  president of the body: ['präsident(?:in|en)?']
  editor: ['chefredakteur(?:in)?']
  coach: ['(?:chef|bundes)trainer(?:in)?']
  rector: ['rektor(?:in)?', 'schulleiter(?:in)?']
  secretary general: ['generalsekretär(?:in)?']
  director general: ['generaldirektor(?:in)?']
  artistic director: ['intendant(?:in|en)?']
  shared leader: ['(?:partei)?vorsitzende[nr]?', 'parteichef(?:in)?', 'trainer(?:in)?']
  shared mayor: ['bürgermeister(?:in)?']  # a large city has several, under its Oberbürgermeister
  shared manager: ['geschäftsführer(?:in)?']
post_fillers: ['neue[nr]?', 'derzeitige[nr]?', 'amtierende[nr]?']
