endings: [a, e, t, en, an]
regions:
  England: [engelsk, engelsmannen]
  Katalonien: [katalansk]
  Skottland: [skotsk, skotten]
  Sovjetunionen: [sovjetisk]
  Wales: [walesisk]
parties:
  Socialdemokraterna: [socialdemokrat, socialdemokratisk]
  Moderaterna: [moderat]
  Sverigedemokraterna: [sverigedemokrat, sverigedemokratisk]
  Centerpartiet: [centerpartist, center]
  Vänsterpartiet: [vänsterpartist]
  Kristdemokraterna: [kristdemokrat, kristdemokratisk]
  Miljöpartiet: [miljöpartist]
  Folkpartiet: [folkpartist, folkparti]
  Republikanerna: [republikan, republikansk]
  Demokraterna: [demokrat, demokratisk]
tags: {S: Socialdemokraterna, M: Moderaterna, SD: Sverigedemokraterna, C: Centerpartiet,
  V: Vänsterpartiet, KD: Kristdemokraterna, L: Liberalerna, MP: Miljöpartiet, FP: Folkpartiet}

offices: {statsminister: prime minister, premiärminister: prime minister, president: president,
  vicepresident: vice president, regeringschef: head of government, statschef: head of state,
  förbundskansler: chancellor, kung: king, drottning: queen, kejsare: emperor, guvernör: governor,
  landshövding: governor, borgmästare: mayor, kommunalråd: municipal commissioner,
  borgarråd: city commissioner, regionråd: regional commissioner, ambassadör: ambassador,
  senator: senator, statssekreterare: state secretary, statsråd: minister, sändebud: envoy,
  riksdagsledamot: member of parliament, parlamentsledamot: member of parliament,
  kongressledamot: representative, talesperson: spokesperson, talesman: spokesperson,
  diplomat: diplomat, konsul: consul, polischef: police chief, riksåklagare: prosecutor general}
prefixes: [vice, förbunds]
titles: {minister: minister}
portfolios: {finans: finance, utrikes: foreign, inrikes: interior, justitie: justice, försvars: defence,
  utbildnings: education, skol: schools, social: social affairs, hälso: health, sjukvårds: health,
  miljö: environment, klimat: climate, energi: energy, närings: business, handels: trade,
  kultur: culture, migrations: migration, integrations: integration, arbetsmarknads: employment,
  jordbruks: agriculture, landsbygds: rural affairs, infrastruktur: infrastructure,
  transport: transport, bostads: housing, bistånds: development, ekonomi: economy, eu: europe,
  jämställdhets: equality, idrotts: sport, olje: oil, civil: public administration}
deputies: {vice: deputy, biträdande: deputy, tillförordnad: acting}
scope_markers: [i, till, vid, från, för]
portfolio_markers: [för]

decimal_mark: ","
per: [per]
magnitudes: {mnkr: 6, tusen: 3, miljon: 6, mkr: 6, msek: 6, milj: 6, miljard: 9, mdr: 9, mdkr: 9, biljon: 12}
currencies: {mnkr: SEK, kronor: SEK, kr: SEK, mkr: SEK, msek: SEK, mdkr: SEK, norska kronor: NOK,
  danska kronor: DKK, dollar: USD, $: USD, euro: EUR, €: EUR, pund: GBP, £: GBP, yen: JPY, yuan: CNY,
  rubel: RUB, schweizerfranc: CHF}
percent: ["%", procent]
