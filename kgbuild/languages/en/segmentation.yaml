# Short forms that keep their full stop. A title never ends a sentence; the others may.
titles: [Mr, Mrs, Ms, Mx, Dr, Drs, Prof, Rev, Fr, Hon, Sen, Rep, Gov, Gen, Col, Maj, Capt, Lt, Sgt,
  Cpl, Adm, Cmdr, Pres, Supt, Insp, Det, Messrs, Mme, Mlle, Mt, Ft]
abbreviations: [St, Jr, Sr, Esq, Inc, Ltd, Co, Corp, Bros, Pty, Plc, Assn, Assoc, Dept, Univ, Inst,
  Intl, Mfg, Ave, Blvd, Rd, Jan, Feb, Mar, Apr, Jun, Jul, Aug, Sep, Sept, Oct, Nov, Dec, Calif, Fla,
  Conn, Mich, Minn, Tenn, Va, etc, vs, v, cf, al, approx, ca, c, b, d, p, pp, vol, ed, eds, est,
  incl, lb, lbs, oz, sq, tel, Ph.D, M.Sc, B.Sc]
# Patterns for other words that hold a full stop.
whole_words: ['Nos?\.(?=\d)', '[RD]-(?:[A-Z][a-z]{0,5}\.){1,2}(?=[),;])']
clitics: ["n't", "'s", "'re", "'ve", "'ll", "'d", "'m", "(?<=^can)not"]
# A hyphen parts two words, except after these.
hyphen_prefixes: [al, anti, bi, co, counter, cross, de, e, el, ex, extra, inter, intra, macro, micro,
  mid, mini, mis, multi, neo, non, over, pan, post, pre, pro, pseudo, quasi, re, semi, sub, super,
  trans, tri, ultra, un, under, vice, x]
# A line that ends in one of these is likely to go on.
never_last: [a, an, the, and, or, but, of, in, at, to, for, by, with, from, on, as, is, was, has, "&"]
# News agencies, as datelines name them.
agencies: [Reuters, AP, AFP, PA, UPI, Bloomberg, CNN, Xinhua, PRNewswire, Business Wire, Globe Newswire]
