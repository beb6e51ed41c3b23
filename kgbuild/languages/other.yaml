# For languages without a folder. kgbuild/syntax/caution.py says how their clauses are judged.

# Other ways in which files name a language. The empty code stands for none.
spellings:
  "": [und, mul, zxx, mis, unk, xx, nan]
  da: [dan, danish, dansk]
  de: [deu, ger, german, deutsch]
  en: [eng, english]
  es: [spa, spanish, español]
  fi: [fin, finnish, suomi]
  fr: [fra, fre, french, français]
  it: [ita, italian, italiano]
  nb: [no, nor, nob, norwegian, norsk]
  nl: [nld, dut, dutch, nederlands]
  sv: [swe, swedish, svenska]

# Keys that are taken from English.
borrowed:
  grammar: [copula, of, neither_nor]
  names: [genitive_endings, earlier_name, later_name]
  world: [decimal_mark, magnitudes, currencies]

# Words that the rules write into a relation's name, where the text only implies them.
needed:
  grammar:
    passive_auxiliaries: [be]
    genitives: ["{}'s", "{}'s"]
    locatives: [in]
    agent_markers: [by]
    implied:
      identity: [is, be]
      possession: [has, have]
      affiliation: [is with, be with]
      authorship: [is by, be by]
      containment: [is in, be in]
      birth: [was born, be born]
      death: [died, die]
  time:
    between: ["\0", "\0"]  # matches no word

# Many treebanks give their negators no Polarity=Neg. An unlisted one leaves its clause unchecked.
negators:
  af: [nie, nooit, geen, niemand, niks]
  ca: [no, mai, cap, ningú, ni, tampoc]
  cs: [ne, nikdy, žádný, nikdo, nic, ani]
  da: [ikke, aldrig, ingen, intet, ingenting, hverken, ej, næppe]
  es: [no, nunca, jamás, ninguno, ningún, nadie, nada, ni, tampoco]
  fi: [ei, koskaan, eikä]
  fr: [ne, pas, jamais, aucun, rien, ni, nul]
  is: [ekki, aldrei, enginn, hvorki]
  it: [non, mai, nessuno, niente, nulla, né, neanche]
  nb: [ikke, aldri, ingen, intet, ingenting, verken, hverken, neppe]
  nl: [niet, nooit, geen, niemand, niets, noch, nergens]
  nn: [ikkje, aldri, ingen, ingenting, korkje, verken, neppe]
  pl: [nie, nigdy, żaden, nikt, nic, ani]
  pt: [não, nunca, jamais, nenhum, ninguém, nada, nem]
  ro: [nu, niciodată, niciun, nimeni, nimic, nici]
  ru: [не, нет, никогда, никакой, никто, ничто, ни]
  uk: [не, ні, ніколи, жоден, ніхто, ніщо]
  zh: [不, 没, 沒, 没有, 沒有, 未, 从未, 從未]
  zh-hant: [不, 沒, 沒有, 未, 從未]

# "And". Any other conjunction might mean "or" or "nor".
additions: [a, and, dan, e, ed, en, et, és, i, in, ir, ja, og, un, và, ve, y, și, και, и, і, й, та, ו, و,
  और, 和, 与, 與, 及]
