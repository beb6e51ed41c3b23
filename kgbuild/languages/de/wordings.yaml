# Wordings of one open relation, under the name that facts get. "verb *" stands for the verb with
# whatever follows it. tools/group_wordings.py proposes them, and says why they are then checked.

groups:
  angreifen: [attackieren *]
  ansehen: [anschauen *]
  befürchten: [fürchten]
  beginnen: [anfangen *]
  bleiben: [verbleiben *]
  brauchen: [benötigen *]
  entwerfen: [konzipieren *]
  erweitern: [ausweiten *]
  festnehmen: [verhaften *]
  fordern: [verlangen *]
  kaufen: [aufkaufen *]
  leben: [wohnen *]
  produzieren: [erzeugen *]
  prüfen: [überprüfen *]
  steigen: [ansteigen *]
  teilnehmen an: [beteiligen sich an]
  verwenden: [nutzen *, benutzen *]
  zahlen: [bezahlen *]
  ändern: [verändern *]
