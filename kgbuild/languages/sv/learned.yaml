# Written by tools/learn_words.py. To correct a noun, give it a class in nouns.yaml.

staff: [befäl, biståndsminister, chief, datavetenskapsman, domare, domstolsminister, filmregissör,
  flertall, fältkommandör, förbundskansler, försvarsminister, general, generalguvernör, guvernör,
  inrikesminister, intellektuella, justitieminister, leader, minister, modernist, motoruppfinnare,
  officer, ombud, pastor, premiärminister, statsguvernör, statsminister]

outsider: [abbo, adelsman, alumn, amiral, beundrare, brorson, centerpartist, debattör, demokrat,
  drottning, dröm, efternamn, ersättare, europaparlamentariker, europé, familj, farfar,
  fastighetslandstingsråd, favorithållare, federalist, filmskådespelerska, fiskare,
  flyktingkommissarie, fästmö, förespråkare, greve, gåva, herre, jarl, komiker, kommunalråd, kung,
  liberal, liberalismförsvarare, marxist, massmördare, mormor, mottagare, musiker, namn,
  nobelpristagare, oppositionsråd, partner, pianist, poet, röst, senator, serievärd, sjöjungfru,
  släkting, socialdemokrat, statsråd, sändebud, titel, tjej, välgörare, väljare, ärkehertig,
  ättling, äventyrare]

wordings: []
