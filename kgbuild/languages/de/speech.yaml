verbs: >
  behaupten meinen andeuten argumentieren aussagen bestreiten dementieren versprechen versichern
  scherzen klagen beklagen empfehlen schätzen beschreiben bezeichnen nennen fragen fordern verlangen
  wiederholen bekräftigen twittern angeben verraten enthüllen äußern hinweisen anmerken bemerken
  kommentieren kritisieren vorwerfen drohen rufen fortfahren ausführen darlegen schildern
  klarstellen beteuern mahnen erwidern entgegnen kontern resümieren konstatieren gestehen
  vorschlagen informieren beharren bekennen beschweren beschuldigen twitterte verriet bestritt
# Words that stand for the verb after a quotation: „Nein“, so Berg.
markers: so
# „nach Angaben von Berg“
source_nouns: angaben ansicht auffassung aussage aussagen darstellung einschätzung meinung worten
source_markers: nach laut
# The subjunctive of reported speech, which needs no verb of saying once a speaker is known.
reporting_forms: >
  sei seien habe könne müsse wolle solle dürfe werde gebe gehe stehe liege bleibe komme
  handle handele brauche wisse lasse mache sehe gelte zeige bestehe
complementizers: dass
