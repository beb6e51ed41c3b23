# Function words, and verbs that bear on other clauses. The English file explains them.

copula: sein
passive_auxiliaries: [werden, sein]
perfect_auxiliaries: [haben, sein]
perfect_is_past: true
joins_particles: true
verb_final: true
genitives: ["{}s", "{}'"]
compounding: true
noun_endings: [in, innen, s, es, n, en]
ascribing_adjectives: [angestellt]
feminine_ending: in
implied:
  identity: [ist, sein]
  possession: [hat, haben]
  affiliation: [ist tätig bei, sein tätig bei]
  authorship: [stammt von, stammen von]
  containment: [liegt in, liegen in]
  birth: [wurde geboren, sein geboren]
  death: [starb, sterben]
of: von
agent_markers: [von, durch]
partner_markers: [mit]
locatives: [in, bei, an]
workplace_markers: [bei, an]
affiliation_markers: [von, bei]
role_markers: [als]
promotion_markers: [zu]
linking_verbs: [werden, bleiben]
honorifics: [herr, herrn, dr, prof, dipl, ing, med, phil, jur, rer, nat, h.c, mag, sir, mr, mrs, ms]
articles: [der, die, das, den, dem, des, ein, eine, einen, einem, einer, eines]
relatives: [der, die, das, den, dem, denen, dessen, deren, welcher, welche, welches, welchen, welchem]
place_relatives: [wo]
place_adverbs: [dort]
disjunctions: [oder]
contrasts: [aber, sondern, doch, jedoch]
pairwise: [beziehungsweise, bzw., respektive]
birth_marks: ["*", geboren, geb.]
death_marks: [†, gestorben, gest.]

negators: [nicht, nie, niemals, kein, keine, keinen, keinem, keiner, keines, keineswegs, keinesfalls,
  niemand, nichts, weder, ohne, kaum, statt, anstatt]
spared_by_negation: [nur, bloß, zuletzt, weniger, selten]
ceased_by_negation: [mehr, länger]
conditions: [wenn, falls, sofern, ob, vorausgesetzt, als ob]
demonstratives: [das, dies, so]
sources: [laut, zufolge]

auxiliaries:
  future: [wird, werden, werde, wirst]
  possible: [können, dürfte, dürften, mag, dürfen]
  necessary: [müssen, sollte, sollten]
  conditional: [würde, würden, hätte, hätten, wäre, wären]
  intended: [wollen, möchte, möchten, mögen]
  reported: [sollen]

modifiers:
  possible: [vielleicht, möglicherweise, wahrscheinlich, vermutlich, wohl, womöglich, eventuell,
    voraussichtlich, möglich, potenziell, potentiell, hoffentlich, geplant]
  reported: [angeblich, mutmaßlich, offenbar, anscheinend, vermeintlich, unbestätigt, selbsternannt,
    gerüchteweise]
  negated: [fast, beinahe, falsch, fälschlich, fälschlicherweise, irrtümlich]
  ceased: [ehemalig, ehemals, früher, einst, einstig, vormalig, vormals, damalig, zuvor, vorher, ex,
    ex-, alt-, pensioniert, emeritiert, entlassen, verstorben, bisherig]
  future: [künftig, zukünftig, designiert, demnächst, kommend]
  current: [jetzt, heute, derzeit, inzwischen, mittlerweile, noch, seit, seither, seitdem, nun, aktuell]

governors:
  speech: [sagen, mitteilen, ankündigen, erklären, erzählen, berichten, schreiben, bestätigen, betonen,
    ergänzen, hinzufügen, einräumen, zugeben, bekanntgeben, erläutern, antworten, warnen, erwähnen,
    melden, verkünden, unterstreichen, feststellen, geben, heißen, mitteilung, gestehen, hinweisen,
    verweisen, ausführen, klarstellen, enthüllen, bekräftigen]
  factive: [wissen, entdecken, erfahren, bedauern, bereuen, erinnern, bemerken, tatsache, nachricht,
    umstand, froh, stolz, freuen, verschweigen, geheimnis, danken, loben, ehren, verurteilen]
  evident: [zeigen, sehen, bedeuten, feststehen, klar, bekannt, stimmen, wahr, zutreffen, belegen,
    beweisen, ergeben, hervorgehen, herausstellen, führen, grund, folge, ergebnis, hintergrund, problem]
  carried: [gelingen, schaffen, beginnen, anfangen, helfen, zwingen, wagen, bleiben, lassen]
  negated: [weigern, ablehnen, versäumen, vergessen, vermeiden, verhindern, verbieten, verzichten,
    vorgeben, falsch, unwahr, ausschließen]
  ceased: [aufhören]
  future: []
  possible: [möglich, wahrscheinlich, erwägen, erwarten, spekulieren, bezweifeln, fragen, unklar, offen,
    befürchten, fürchten, hoffen, möglichkeit, rechnen, prüfen, drohen]
  denied: [bestreiten, dementieren, leugnen, zurückweisen, abstreiten, widersprechen]
  reported: [behaupten, glauben, vermuten, annehmen, meinen, scheinen, vorwerfen, munkeln, beschuldigen,
    verdächtigen, gerücht, behauptung, vorwurf, verdacht, spekulation, vermutung, aussagen]

control:
  subject: [versprechen, drohen, androhen, anbieten, zusagen, zusichern, schwören, gestehen]
  object: [appellieren, verlangen, fordern, erwarten, vorwerfen, raten, empfehlen, befehlen, danken]

ascriptions:
  holds: [sein, bleiben, arbeiten, fungieren, amtieren, dienen, wirken, lehren, sein tätig,
    sein beschäftigt, sein angestellt]
  starts: [werden, anfangen, beginnen, antreten, wechseln, kommen, einsteigen, folgen, ablösen,
    aufsteigen, übernehmen]
  appoints: [ernennen, berufen, wählen, bestellen, befördern, einstellen, verpflichten, holen, machen]
  ends: [zurücktreten, ausscheiden, aufhören, abtreten, verlassen, gehen ruhestand, gehen rente,
    gehen pension]
  removes: [entlassen, feuern, absetzen, abberufen]

not_names: [it, hr, pr, tv, us, eu, ex, co, vize, ki, top, deutschland, europa, software, start-up,
  online, junior, senior, interims, noch, alt]
sequence_markers: [nachdem, bevor, seit, seitdem, als, sobald, bis, während]
hearsay: [gerücht, quelle, kreis, insider, spekulation, behauptung, medienbericht, kritiker, man,
  staatsanwalt, staatsanwaltschaft, anklage, anklageschrift, klage, kläger, vorwurf, legende, theorie]
not_roles: [neu, eigen, langjährig, jung, alt, bekannt, heutig, jetzig]
example_markers: [umfassen, darunter, wie]
role_modifiers:
  ceased: [früh, damals, seinerzeit, zurückgetreten, abgesetzt, gefeuert, geschasst]
  future: [nächst]
  current: [heutig, jetzig, derzeitig, amtierend, neu]
adjective_endings: [e, en, er, em]
loose_prepositions: [ohne, während, trotz, wegen, aufgrund, infolge, wie, seit, bis, neben, innerhalb,
  zwischen, pro, angesichts, außer]
idle_adverbs: [auch, dann, da, später, jedoch, aber, doch, so, deshalb, daher, also, stattdessen,
  gerade, schon, bereits, noch, wieder, erneut, kürzlich, schließlich, danach, anschließend, außerdem,
  zudem, ebenfalls, ebenso, weiter, tatsächlich, wirklich, ja, eben, sowohl, hier, dort, wann, wie,
  warum, bald, dennoch, trotzdem, gleichzeitig, zugleich, dagegen, hingegen, somit, nämlich, zwar,
  natürlich, leider, sonst, nun, jetzt, dabei, allerdings, indes, unterdessen, zuletzt, inzwischen,
  mittlerweile, daraufhin, sogar, etwa, damit, zuvor, damals, eigentlich]
light_verbs: [haben, nehmen, machen, tun, bekommen, geben, setzen, halten, bringen, finden, sehen,
  zeigen, stellen, ziehen, führen]
pointers: [dieser, diese, dieses, jener, solch, solche, ander, andere, derselbe, gleich, ähnlich, folgend,
  weit, weiter, weitere, weiteren, entsprechend, welcher]
real_markers: [indem, obwohl, obgleich, weil, da, zumal, wobei, wohingegen, sodass, so dass, wie, wo,
  auch wenn]
reflexives: [sich]
sidelines: [gastprofessor, gastprofessorin, honorarprofessor, honorarprofessorin]
neither_nor: [weder, noch]
transfer_markers: [an, von]
