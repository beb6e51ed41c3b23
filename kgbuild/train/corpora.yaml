# The corpora that the annotator learns from. Each row has the language, the reader in corpora.py,
# the corpus's shares of the three stages (the teacher's syntax, its coreference, the student), and
# its files under the data folder, without ".gz".
#
# Never read here, so that they can measure the result: the treebanks' dev files in English, Swedish
# and German, WikiGold, the Webbnyheter test file, GermEval's dev file and GAP's validation file.
ewt: [en, treebank, [17, 10, 8], ud/en_ewt-ud-train.conllu, ud/en_ewt-ud-test.conllu]
gum: [en, ontogum, [12, 16, 5], coref/en_ontogum-train.conllu, coref/en_ontogum-test.conllu]
talbanken: [sv, treebank, [6, 6, 2], ud/sv_talbanken-ud-train-part.conllu,
  ud/sv_talbanken-ud-test.conllu]
talbanken-converted: [sv, converted, [4, 0, 0], ud/sv_talbanken-ud-train-converted.conllu]
# The same sentences without their approximate trees, for the teacher to parse afresh.
talbanken-names: [sv, uner, [1, 1, 2.5], ner/uner/sv_talbanken-ud-train.iob2]
gsd: [de, treebank, [2.5, 2, 0.8], ud/de_gsd-ud-test.conllu]
gsd-contracted: [de, contracted, [2.5, 2, 0.5], ud/de_gsd-ud-test.conllu]
maibaam: [bar, without features, [1.5, 0.5, 0], ud/bar_maibaam-ud-test.conllu]
dutch: [nl, without features, [5, 1.5, 0.7], ud/nl_lassysmall-ud-dev.conllu,
  ud/nl_lassysmall-ud-test.conllu, ud/nl_alpino-ud-dev.conllu]
norwegian: [nb, without features, [3, 1, 0.6], ud/no_bokmaal-ud-dev.conllu]
danish: [da, without features, [1, 0.3, 0.1], ud/da_ddt-ud-test.conllu]
docred: [en, docred, [8, 5, 2.5], docs/docred-entities.json]
crossner: [en, crossner, [6, 3, 1.5], ner/en_crossner-train.txt, ner/en_crossner-dev.txt,
  ner/en_crossner-test.txt]
ewt-names: [en, uner, [2, 1.5, 0.2], ner/uner/en_ewt-ud-test.iob2]
webbnyheter: [sv, webbnyheter, [5, 4, 4.5], ner/sv_webbnyheter-train.txt]
suc: [sv, suc, [4, 3, 2.5], ner/sv_sucx3-part.txt]
germeval: [de, germeval, [8, 6, 3.5], ner/de_germeval2014-test.tsv]
norne: [nb, norne, [2, 1, 0], ner/no_norne-dev.conllu]
danish-names: [da, uner, [3, 1.5, 0.8], ner/uner/da_ddt-ud-train.iob2]
gap: [en, gap, [0, 14, 3], coref/en_gap-development.tsv]
litbank: [en, litbank, [0, 10, 1.5], coref/en_litbank.conll]
en-wikipedia: [en, text, [0, 0, 30], text/en_wikipedia_assorted.jsonl, text/en_wikipedia_major.jsonl]
en-news: [en, text, [0, 0, 7], text/en_wikinews.jsonl, text/en_onestop_news.jsonl,
  text/en_ntrex_news.jsonl]
de-wikipedia: [de, text, [0, 0, 18], text/de_wikipedia.jsonl]
de-news: [de, text, [0, 0, 1.5], text/de_ntrex_news.jsonl]
sv-news: [sv, text, [0, 0, 5.5], text/sv_news_opinion.jsonl, text/sv_ntrex_news.jsonl]
sv-other: [sv, text, [0, 0, 8], text/sv_agencies.jsonl, text/sv_wikipedia_mt.jsonl]
