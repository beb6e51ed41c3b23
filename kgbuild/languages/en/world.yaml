# Words that point to a place or a party without being its name. Countries are in ../countries.tsv.
endings: []  # that such a word may take
compass: [north, south, east, west, central, latin, new, native]  # they change what it points to
regions:
  Alabama: [Ala.]
  Arizona: [Ariz.]
  Arkansas: [Ark.]
  California: [Calif., Californian]
  Colorado: [Colo.]
  Connecticut: [Conn.]
  Delaware: [Del.]
  Florida: [Fla.]
  Illinois: [Ill.]
  Indiana: [Ind.]
  Kansas: [Kan.]
  Kentucky: [Ky.]
  Louisiana: [La.]
  Maryland: [Md.]
  Massachusetts: [Mass.]
  Michigan: [Mich.]
  Minnesota: [Minn.]
  Mississippi: [Miss.]
  Missouri: [Mo.]
  Montana: [Mont.]
  Nebraska: [Neb.]
  Nevada: [Nev.]
  New Hampshire: [N.H.]
  New Jersey: [N.J.]
  New Mexico: [N.M.]
  New York: [N.Y.]
  North Carolina: [N.C.]
  North Dakota: [N.D.]
  Oklahoma: [Okla.]
  Oregon: [Ore.]
  Pennsylvania: [Pa.]
  Rhode Island: [R.I.]
  South Carolina: [S.C.]
  South Dakota: [S.D.]
  Tennessee: [Tenn.]
  Texas: [Tex., Texan]
  Vermont: [Vt.]
  Virginia: [Va.]
  Washington: [Wash.]
  West Virginia: [W.Va.]
  Wisconsin: [Wis.]
  Wyoming: [Wyo.]
  Alaska: [Alaskan]
  Georgia: [Ga.]
  Hawaii: [Hawaiian]
  Idaho: []
  Iowa: [Iowan]
  Maine: []
  Ohio: [Ohioan]
  Utah: []
  Bavaria: [Bavarian]
  Catalonia: [Catalan, Catalonian]
  England: [English, Englishman]
  Northern Ireland: [Northern Irish]
  Scotland: [Scottish, Scot]
  Soviet Union: [Soviet]
  Wales: [Welsh, Welshman]
parties:
  Republican Party: [Republican, Republicans, GOP]
  Democratic Party: [Democrat, Democrats, Democratic]
  Conservative Party: [Conservative, Conservatives, Tory, Tories]
  Labour Party: [Labour]
  Liberal Party: [Liberal]
  Liberal Democrats: [Liberal Democrat, Lib Dem]
  Social Democrats: [Social Democrat, Social Democratic]
  Christian Democrats: [Christian Democrat]
  Green Party: [Green, Greens]
  Libertarian Party: [Libertarian]
# These count only before a hyphen, as in "(R-Ohio)", and in Swedish also in brackets.
tags: {R: Republican Party, D: Democratic Party}

# Offices in the words that all languages share. A title may follow or precede its portfolio.
offices: {pm: prime minister, sen: senator, gov: governor, rep: representative, vp: vice president,
  congressman: representative, congresswoman: representative, taoiseach: prime minister,
  spokesman: spokesperson, spokeswoman: spokesperson, vice-president: vice president,
  mp: member of parliament}
bodies: [state, staff, parliament, government, police, congress]  # "chief of staff"
prefixes: []  # in a compound, first parts that leave an office what it is
titles: {minister: minister, secretary: secretary}
portfolios: {foreign affairs: foreign, external affairs: foreign, defense: defence, labor: labour,
  internal affairs: interior}
deputies: {deputy: deputy, vice: vice, acting: acting}
scope_markers: [to, in, at, from, of, for]
portfolio_markers: [of, for]

# Sums of money.
decimal_mark: "."
per: [a, per, each]  # after a sum, these make it a rate
magnitudes: {hundred: 2, mln: 6, bln: 9, k: 3, thousand: 3, m: 6, mn: 6, million: 6, b: 9, bn: 9, billion: 9, trillion: 12, tn: 12}
currencies: {$: USD, us$: USD, dollar: USD, a$: AUD, c$: CAD, nz$: NZD, hk$: HKD, €: EUR, euro: EUR,
  £: GBP, pound: GBP, ¥: JPY, yen: JPY, yuan: CNY, kronor: SEK, swiss franc: CHF, rouble: RUB,
  ruble: RUB, ₹: INR, australian dollar: AUD, canadian dollar: CAD, norwegian kroner: NOK,
  danish kroner: DKK, egyptian pound: EGP, zloty: PLN}
percent: ["%", percent, per cent]
