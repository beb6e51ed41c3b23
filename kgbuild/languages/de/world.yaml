endings: [e, er, es, en, em, in]
regions:
  Baden-Württemberg: [baden-württembergisch]
  Bayern: [bayerisch, bayrisch]
  Berlin: [Berliner]
  Brandenburg: [brandenburgisch]
  Bremen: [Bremer]
  Burgenland: [burgenländisch]
  England: [englisch, Engländer]
  Frankfurt: [Frankfurter]
  Graz: [Grazer]
  Hamburg: [Hamburger]
  Hessen: [hessisch]
  Katalonien: [katalanisch]
  Kärnten: [Kärntner]
  Köln: [Kölner]
  Linz: [Linzer]
  München: [Münchner, Münchener]
  Niederösterreich: [niederösterreichisch]
  Niedersachsen: [niedersächsisch]
  Nordrhein-Westfalen: [nordrhein-westfälisch, NRW]
  Oberösterreich: [oberösterreichisch]
  Preußen: [preußisch]
  Rheinland-Pfalz: [rheinland-pfälzisch]
  Saarland: [saarländisch]
  Sachsen: [sächsisch]
  Salzburg: [Salzburger]
  Schleswig-Holstein: [schleswig-holsteinisch]
  Schottland: [schottisch, Schotte]
  Sowjetunion: [sowjetisch]
  Steiermark: [steirisch]
  Stuttgart: [Stuttgarter]
  Thüringen: [Thüringer, thüringisch]
  Tirol: [Tiroler]
  Vorarlberg: [Vorarlberger]
  Wien: [Wiener]
  Zürich: [Zürcher]
parties:
  Die Grünen: [Grüne, Grünen]
  Republikaner: [Republikaner, republikanisch]
  Demokraten: [Demokrat, demokratisch]

offices: {ministerpräsident: prime minister, premierminister: prime minister, premier: prime minister,
  regierungschef: head of government, staatschef: head of state, präsident: president,
  vizepräsident: vice president, kanzler: chancellor, vizekanzler: vice chancellor, könig: king,
  königin: queen, kaiser: emperor, gouverneur: governor, landeshauptmann: governor,
  landeshauptfrau: governor, bürgermeister: mayor, botschafter: ambassador, senator: senator,
  staatssekretär: state secretary, landrat: district administrator, landrätin: district administrator,
  stadtrat: city councillor, stadträtin: city councillor, landesrat: state minister,
  landesrätin: state minister, abgeordnete: member of parliament, regierungssprecher: spokesperson,
  sprecher: spokesperson,
  gesandte: envoy, diplomat: diplomat, konsul: consul}
prefixes: [bundes, staats, ober, vize-, vize, landes, sonder]
titles: {minister: minister}
portfolios: {finanz: finance, finanzen: finance, außen: foreign, aussen: foreign, innen: interior,
  inneres: interior, justiz: justice, verteidigung: defence, bildung: education, gesundheit: health,
  umwelt: environment, energie: energy, wirtschaft: economy, handel: trade, kultur: culture,
  kultus: education, arbeit: labour, sozial: social affairs, soziales: social affairs, familien: family,
  familie: family, landwirtschaft: agriculture, agrar: agriculture, verkehr: transport,
  infrastruktur: infrastructure, entwicklung: development, wissenschaft: science,
  forschung: research, integration: integration, migration: migration, europa: europe, bau: housing,
  sport: sport, tourismus: tourism}
deputies: {vize: deputy, stellvertretend: deputy, kommissarisch: acting}
scope_markers: [in, bei, von, aus, für]
portfolio_markers: [für, der, des]

decimal_mark: ","
per: [je, pro]
magnitudes: {mill: 6, tausend: 3, tsd: 3, million: 6, mio: 6, milliarde: 9, mrd: 9, billion: 12}
currencies: {euro: EUR, €: EUR, dollar: USD, $: USD, pfund: GBP, £: GBP, franken: CHF, yen: JPY,
  yuan: CNY, rubel: RUB, d-mark: DEM, dm: DEM, schilling: ATS, schwedische kronen: SEK,
  schwedischen kronen: SEK}
percent: ["%", prozent]
