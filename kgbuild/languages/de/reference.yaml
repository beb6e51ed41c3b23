# The format is described in ../en/reference.yaml. Things have genders too, and "sie" is also plural.
gendered_things: true
pronouns:
  he: [er, ihn, ihm, sein, seine, seinen, seinem, seiner, seines, dessen]
  she: [sie, ihr, ihre, ihren, ihrem, ihrer, ihres, deren]
  it: [es]
  they: [ihnen]
  speaker: [ich, mich, mir, mein, meine, meinen, meinem, meiner, meines]
  speakers: [wir, uns, unser, unsere, unseren, unserem, unserer, unseres]
  subject: [sich]
  there: [dort]

groups:
  both: [beide, beiden, die beiden, den beiden, die zwei, das paar, das ehepaar, das duo]
  former: [ersterer, erstere, ersteres, ersteren, ersterem, der erstere, die erstere, der erstgenannte,
    die erstgenannte]
  latter: [letzterer, letztere, letzteres, letzteren, letzterem, der letztere, die letztere,
    der letztgenannte, die letztgenannte]

persons: [jugendliche, fremde, tourist, flüchtling, bauer, landwirt, soldat, polizist, unternehmer,
  student, schüler, gärtner, fahrer, dichter, maler, tänzer, fischer, bekannte, friseur, leibwächter,
  praktikant, koch, köchin, handwerker, passant, anwohner, männer]

genders:
  he: [mann, junge, witwer, onkel, neffe, großvater,
    herr, herrn, ehemann, sohn, vater, bruder, könig]
  she: [dame, witwe, tante, nichte, großmutter,
    frau, ehefrau, tochter, mutter, schwester, königin]

definite: [der, die, das, den, dem, des, dieser, diese, dieses, diesem, diesen, im, am, beim, vom, zum, zur]
distinguishing: [ander, andere, neu, erst, zweit, dritt, größt, einzig, früher, ehemalig, alt,
  mutterkonzern, muttergesellschaft, tochtergesellschaft, tochterfirma, tochterunternehmen]

kinds:
  company: [unternehmen, firma, konzern, betrieb, hersteller, anbieter, riese, kette, bank,
    versicherer, reederei, spedition, werft, brauerei, verlag, start-up, startup, kanzlei, gmbh, ag,
    kg, se, ab, inc, ltd, versicherung, autobauer, maschinenbauer]
  school: [universität, uni, hochschule, schule, akademie, tu]
  hospital: [krankenhaus, klinik, klinikum]
  body: [behörde, amt, ministerium, zentrum, centre, center, institut, polizei, gericht, landesamt,
    bundesamt, bundestag, eu, uno]
  club: [verein, klub, club, mannschaft, fc, sv, sc, tsv]
  party: [partei]
  union: [verband, gewerkschaft]
  charity: [stiftung, fonds]
  museum: [museum, bibliothek, theater]
  paper: [zeitung, sender, dpa]

title_words: [vorstand, finanz, presse, technisch, kaufmännisch, stellvertretend, sport, werk, export,
  technik, geschäftsführend]
