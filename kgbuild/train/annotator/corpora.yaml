# The corpora that the annotator learns from. `CorpusSource` in corpora.py describes the keys.
#
# Never read here, so that they can measure the result: the treebanks' dev files in English, Swedish
# and German, WikiGold, the Webbnyheter test file, GermEval's dev file and GAP's validation file.
corpora:
  ewt: {language: en, shares: [17, 10, 8], format: treebank,
    files: [ud/en_ewt-ud-train.conllu, ud/en_ewt-ud-test.conllu]}
  gum: {language: en, shares: [12, 16, 5], format: treebank, coreference: true,
    files: [coref/en_ontogum-train.conllu, coref/en_ontogum-test.conllu]}
  talbanken: {language: sv, shares: [6, 6, 2], format: treebank,
    files: [ud/sv_talbanken-ud-train-part.conllu, ud/sv_talbanken-ud-test.conllu]}
  talbanken-converted: {language: sv, shares: [4, 0, 0], format: treebank, features: [Case,
    Definite, Degree, Number, Tense, VerbForm, Voice],
    files: [ud/sv_talbanken-ud-train-converted.conllu]}
  # The same sentences without their approximate trees, for the teacher to parse afresh.
  talbanken-names: {language: sv, shares: [1, 1, 2.5], format: columns, unmarked: [Event, Object],
    files: [ner/uner/sv_talbanken-ud-train.iob2]}
  gsd: {language: de, shares: [2.5, 2, 0.8], format: treebank,
    files: [ud/de_gsd-ud-test.conllu]}
  gsd-contracted: {language: de, shares: [2.5, 2, 0.5], format: treebank, contract: true,
    files: [ud/de_gsd-ud-test.conllu]}
  maibaam: {language: bar, shares: [1.5, 0.5, 0], format: treebank, features: [],
    files: [ud/bar_maibaam-ud-test.conllu]}
  dutch: {language: nl, shares: [5, 1.5, 0.7], format: treebank, features: [],
    files: [ud/nl_lassysmall-ud-dev.conllu, ud/nl_lassysmall-ud-test.conllu,
    ud/nl_alpino-ud-dev.conllu]}
  norwegian: {language: nb, shares: [3, 1, 0.6], format: treebank, features: [],
    files: [ud/no_bokmaal-ud-dev.conllu]}
  danish: {language: da, shares: [1, 0.3, 0.1], format: treebank, features: [],
    files: [ud/da_ddt-ud-test.conllu]}
  docred: {language: en, shares: [8, 5, 2.5], format: docred,
    files: [docs/docred-entities.json]}
  crossner: {language: en, shares: [6, 3, 1.5], format: columns,
    files: [ner/en_crossner-train.txt, ner/en_crossner-dev.txt, ner/en_crossner-test.txt]}
  ewt-names: {language: en, shares: [2, 1.5, 0.2], format: columns, unmarked: [Event, Object],
    files: [ner/uner/en_ewt-ud-test.iob2]}
  webbnyheter: {language: sv, shares: [5, 4, 4.5], format: columns, unmarked: [Person, Organization,
    Location, Event, Object],
    files: [ner/sv_webbnyheter-train.txt]}
  suc: {language: sv, shares: [4, 3, 2.5], format: suc,
    files: [ner/sv_sucx3-part.txt]}
  germeval: {language: de, shares: [8, 6, 3.5], format: columns,
    files: [ner/de_germeval2014-test.tsv]}
  norne: {language: nb, shares: [2, 1, 0], format: norne,
    files: [ner/no_norne-dev.conllu]}
  danish-names: {language: da, shares: [3, 1.5, 0.8], format: columns, unmarked: [Event, Object],
    files: [ner/uner/da_ddt-ud-train.iob2]}
  gap: {language: en, shares: [0, 14, 3], format: gap,
    files: [coref/en_gap-development.tsv]}
  litbank: {language: en, shares: [0, 10, 1.5], format: litbank,
    files: [coref/en_litbank.conll]}
  en-wikipedia: {language: en, shares: [0, 0, 30], format: text,
    files: [text/en_wikipedia_assorted.jsonl, text/en_wikipedia_major.jsonl]}
  en-news: {language: en, shares: [0, 0, 7], format: text,
    files: [text/en_wikinews.jsonl, text/en_onestop_news.jsonl, text/en_ntrex_news.jsonl]}
  de-wikipedia: {language: de, shares: [0, 0, 18], format: text,
    files: [text/de_wikipedia.jsonl]}
  de-news: {language: de, shares: [0, 0, 1.5], format: text,
    files: [text/de_ntrex_news.jsonl]}
  sv-news: {language: sv, shares: [0, 0, 5.5], format: text,
    files: [text/sv_news_opinion.jsonl, text/sv_ntrex_news.jsonl]}
  sv-other: {language: sv, shares: [0, 0, 8], format: text,
    files: [text/sv_agencies.jsonl, text/sv_wikipedia_mt.jsonl]}

# The corpora's labels of names, under the types that they may stand for.
names:
  Person: PER person writer scientist musicalartist politician researcher
  Organization: ORG inst organisation politicalparty band university
  Location: LOC GPE_LOC GPE_ORG place location country
  Event: EVT event election conference
  Object: PROD work product award book album song poem programlang
  Time: TIME
  Event Object: OTH
  Organization Object: magazine academicjournal
  Organization Location: state
  Outside Location: demonym
  Outside Event Object: MISC misc astronomicalobject protein enzyme algorithm theory
  Outside Person Organization Location Event Object Time: other animal myth
# DocRED calls "Swedish" a place.
demonym endings: [an, ish, ese, ch, i, ic, ek, ss, ine, iet, ern, ans, Arab]

# Relations and feature values that some treebanks name otherwise.
synonyms: {"obl:tmod": "obl:unmarked", "nmod:tmod": "nmod:unmarked", Ptan: Plur, Emp: Prs}
# German GSD leaves the first word of many a sentence with the relation "dep".
openers: {DET: det, ADP: case, ADJ: amod, NUM: nummod, ADV: advmod, PROPN: nmod, NOUN: nmod,
  SCONJ: mark, CCONJ: cc}
