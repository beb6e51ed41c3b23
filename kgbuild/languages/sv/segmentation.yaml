# Short forms that keep their full stop. A title never ends a sentence; the others may.
titles: [Dr, Prof, Mr, Mrs, Ms, Hr, Fil, Tekn, Doc]
abbreviations: [St, Jr, Inc, Ltd, Co, Corp, Bros, ca, kl, nr, resp, etc, osv, dvs, jfr, inkl, exkl,
  ang, enl, pga, tf, ordf, avd, kap, sid, tel, prof, dr, jan, feb, febr, apr, aug, sep, sept, okt,
  nov, dec, milj, fr.o.m, f.Kr, e.Kr]
# Patterns for other words that hold a full stop or a colon.
whole_words: ['[b-hj-z]\.$', 'S:ta?\b', '[tbm]\w?\.(?:ex|a|m|fl)\b']
# The hyphen of "forsknings- och utvecklingschef".
word_ending: '(?:-(?=,?$))?'
# A line that ends in one of these is likely to go on.
never_last: [en, ett, och, eller, men, av, i, på, till, för, med, från, vid, hos, som, att, är, har, "&"]
# News agencies, as datelines name them.
agencies: [TT, TT-AFP, TT-Reuters, Direkt, Nyhetsbyrån Direkt, Finwire, NTB, Ritzau, FNB]
