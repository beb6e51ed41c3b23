# Short forms that keep their full stop. A title never ends a sentence; the others may.
titles: [Dr, Prof, Dipl, Mag, Ing, Hr, Fr, Mr, Mrs, Ms, St, Dipl.-Ing, Dr.-Ing, Dipl.-Kfm, Univ.-Prof]
abbreviations: [Jr, jun, sen, Inc, Ltd, Co, Corp, Bros, Gebr, Cie, bzw, ca, usw, etc, vgl, ggf, evtl,
  inkl, zzgl, sog, geb, gest, verh, ehem, stellv, bspw, insb, Nr, Abs, Bd, Hrsg, Str, Tel, Mio,
  Mill, Mrd, Tsd, Jh, Chr, Jan, Feb, Febr, Apr, Aug, Sep, Sept, Okt, Nov, Dez, med, phil, jur, rer,
  nat, engl, franz, lat, griech, dt, vs]
# Patterns for other words that hold a full stop: ordinals, and the parts of "z. B.".
whole_words: ['^\d{1,2}\.(?![\d.])', '(?<=[-–(/])\d{1,2}\.$', '[a-z]\.(?!\w|\.)', '[IVX]{2,5}\.$']
# The hyphen of "Forschungs- und Entwicklungschefin".
word_ending: '(?:-(?=,?$))?'
# An ordinal before one of these never ends a sentence or numbers a list item.
after_ordinals: [Januar, Jänner, Februar, März, April, Mai, Juni, Juli, August, September, Oktober,
  November, Dezember, Jahrhundert, Jahrhunderts]
# A line that ends in one of these is likely to go on.
never_last: [der, die, das, den, dem, des, eine, einer, einen, einem, und, oder, von, vom, in, im, bei,
  beim, für, zum, zur, als, "&"]
# News agencies, as datelines name them.
agencies: [dpa, dpa-AFX, APA, sda, awp, epd, KNA, dts, sid, ots]
