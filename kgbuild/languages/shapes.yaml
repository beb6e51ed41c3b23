# The keys of each file in a language's folder, listed under their shape. A file may leave a key out,
# which makes it empty or false. Any other key is refused. Comments in en/ and lexicon.py explain them.
#
#   word      one piece of text
#   flag      true or false
#   words     a list, or text with spaces between its entries, in which "_" joins the words of one
#   rows      a list of such words, as [january jan, february feb]
#   table     such words under each kind, as {he: [he, him], she: [she, her]}
#   mapping   one word for each word, as {euro: EUR}

detection:
  words: [telltales, openers]

grammar:
  word: [copula, of, feminine_ending, passive_ending]
  flag: [perfect_is_past, joins_particles, verb_final, compounding]
  words: [passive_auxiliaries, perfect_auxiliaries, genitives, owner_markers, agent_markers,
    partner_markers, locatives, workplace_markers, affiliation_markers, role_markers,
    promotion_markers, linking_verbs, honorifics, articles, relatives, place_relatives,
    place_adverbs, disjunctions, contrasts, pairwise, birth_marks, death_marks, negators,
    spared_by_negation, ceased_by_negation, conditions, sources, not_names, sequence_markers,
    hearsay, not_roles, ascribing_adjectives, example_markers, loose_prepositions, light_verbs,
    idle_adverbs, pointers, real_markers, postponements, particles, sidelines,
    neither_nor, transfer_markers, ranks, name_openers, noun_endings, adjective_endings,
    reflexives, deed_markers, demonstratives]
  table: [implied, auxiliaries, modifiers, governors, control, ascriptions, role_modifiers]

hyphens:
  words: [second_parts, conjunctions]

learned:
  words: [places]

wordings:
  table: [groups]

names:
  word: [home_country]
  flag: [bare_genitive, compounds]
  words: [articles, genitive_endings, noun_endings, titles, degrees, male_titles, female_titles, generations,
    connectors, particles, clubs, descriptions, owners, team_sport, opposing, designators, institutions, two_universities, names_in_s, endings_in_s,
    genitives_in_es, adjectives, adjective_suffixes, adjective_endings, oblique_endings,
    related_occupations, ministries, public_bodies, general_words, local_bodies, working, personal_verbs, sites,
    commonplace_names, earlier_name, later_name, namesake_marks, namesake_kin]
  table: [legal_forms, translations, occupations, spellings, body_words, usual_bodies, countries_with, seniority]

nouns:
  words: [leader, staff, independent, member, outsider, kin, organization, unit, field, job,
    duration, degree, stake, place, work, award, vague, association, personal, recording]

reference:
  flag: [gendered_things]
  words: [definite, distinguishing, title_words, persons]
  table: [pronouns, groups, genders, kinds]

segmentation:
  word: [word_ending]
  words: [titles, abbreviations, whole_words, clitics, hyphen_prefixes, never_last, agencies,
    after_ordinals]

time:
  flag: [bare_years]
  words: [other, between, past, anaphoric, post_fillers, parts, numbered, sources, stakes]
  rows: [months, weekdays, numbers, relative]
  table: [markers, posts, offices, transfers]

world:
  word: [decimal_mark]
  words: [endings, compass, bodies, prefixes, per, scope_markers, portfolio_markers, percent]
  table: [regions, parties]
  mapping: [tags, offices, titles, portfolios, deputies, magnitudes, currencies]

search:
  words: [stop_words]

speech:
  words: [verbs, complementizers, markers, source_nouns, source_markers, reporting_forms]
glosses:
  table: [english]
