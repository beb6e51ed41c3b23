# The format is described in ../en/reference.yaml.
pronouns:
  he: [han, honom, hans]
  she: [hon, henne, hennes]
  it: [den, det, dess]
  they: [de, dem, deras]
  speaker: [jag, mig, min, mitt, mina]
  speakers: [vi, oss, vår, vårt, våra]
  subject: [sin, sitt, sina, sig]
  there: [där]

groups:
  both: [båda, bägge, båda två, de båda, de två, de bägge, paret, duon]
  former: [den förre, den förra, det förra, den förstnämnde, den förstnämnda, det förstnämnda, förstnämnda]
  latter: [den senare, det senare, den sistnämnde, den sistnämnda, det sistnämnda, sistnämnda]

persons: [person, tonåring, yngling, främling, turist, flykting, bonde, soldat, polis, pensionär,
  företagare, entreprenör, student, elev, barnflicka, trädgårdsmästare, chaufför, poet, målare, dansare,
  sjöman, fiskare, bilist, bekant, frisör, livvakt, praktikant, kock, städare, hantverkare]

genders:
  he: [man, pojke, kille, änkling, farbror, morbror, morfar, farfar, pojkvän,
    herr, make, son, far, pappa, bror, kung]
  she: [kvinna, flicka, tjej, dam, änka, faster, moster, mormor, farmor, flickvän,
    fru, hustru, maka, dotter, mor, mamma, syster, taleskvinna, drottning]

definite: [den, det, denna, detta]
distinguishing: [annan, andra, ny, nya, konkurrerande, tidigare, första, tredje, största, enda, förra,
  gamla, moderbolag, dotterbolag, systerbolag]

kinds:
  company: [bolag, företag, firma, koncern, tillverkare, jätte, kedja, bank, rederi, åkeri, varv,
    bryggeri, förlag, ab, inc, ltd, gmbh, ag, oy, a/s, asa]
  school: [universitet, högskola, lärosäte, skola, akademi]
  hospital: [sjukhus, klinik]
  body: [myndighet, verk, departement, centrum, center, centre, institut, polisen, domstol,
    tingsrätt, hovrätt, regeringen, riksdagen, eu, fn]
  municipality: [kommun]
  club: [klubb, lag, förening, if, ik, bk, ff, fc, hk]
  bureau: [byrå]
  party: [parti]
  union: [förbund, fack]
  charity: [stiftelse, fond]
  museum: [museum, bibliotek, teater]
  paper: [tidning, nyheter, tt]

title_words: [verkställande, vice, tillförordnad, teknisk, konstnärlig, finans, marknad, press, sport,
  information, export, plats, fabrik, teknik, hållbarhet, hr]
