# The classes are described in ../en/nouns.yaml. A compound belongs to the class of its last part,
# and a feminine form in -in to that of the masculine.

leader: [ceo, cfo, cto, chef, boss, leiter, direktor, geschäftsführer, vorstand, vorsitzend,
  vorsitzende, vorsitzender, präsident, rektor, dekan, kanzler, intendant, sekretär, schatzmeister,
  sprecher, redakteur, manager, trainer, kurator, dirigent, prokurist, koordinator, mitarbeiter,
  angestellt, angestellte, angestellter, arbeiter, beauftragte, beauftragter, vorstandsmitglied,
  betriebsrat, betriebsrät, justiziar, vorständ, geschäftsführerin, aktuar]

staff: [analyst, apotheker, architekt, archivar, arzt, ärzt, assistent, auszubildende,
  auszubildender, bäcker, betreuer, bibliothekar, buchhalter, chemiker, chirurg, controller,
  designer, disponent, doktorand, dozent, einkäufer, elektriker, entwickler, ermittler, forscher,
  fotograf, hebamme, informatiker, ingenieur, inspektor, journalist, jurist, kapitän, kassierer,
  kauffrau, kaufmann, koch, köch, konstrukteur, korrespondent, laborant, lehrer, lektor,
  mathematiker, mechaniker, mechatroniker, meister, moderator, monteur, ökonom, pfleger, physiker,
  pilot, planer, praktikant, professor, programmierer, prüfer, referent, reporter, sachbearbeiter,
  schlosser, schweißer, krankenschwester, statistiker, stratege, techniker, therapeut, übersetzer,
  verkäufer, vertreter, volkswirt, wissenschaftler, -ologe, -olog, -graf, -onom, richter]

independent: [anwalt, anwält, berater, experte, expert, fahrer, historiker, spezialist, partner,
  minister, bürgermeister, bischof, pfarrer, künstler, schauspieler, produzent]

member: [mitglied, abgeordnete, abgeordneter, politiker, delegierte, delegierter, senator, stadtrat,
  aufsichtsrat, spieler, stürmer, verteidiger, torwart, torhüter, profi, sänger, gitarrist, bassist,
  schlagzeuger]

outsider: [kunde, kund, klient, mandant, patient, besucher, gast, kritiker, gegner, konkurrent, fan,
  anhänger, nutzer, abonnent, passagier, mieter, nachbar, anwohner, student, schüler, absolvent,
  bewerber, kandidat, investor, aktionär, gläubiger, spender, sponsor, lieferant, zulieferer,
  gutachter, wirtschaftsprüfer, zeuge, zeug, opfer, kläger, angeklagte, häftling, demonstrant,
  aktivist, redner, teilnehmer, beobachter, biograf, autor, freund, kind, sieger, gewinner, favorit,
  held, star, legende, eigentümer, inhaber, besitzer, gründer, erbe, spion, leser, zuschauer,
  botschafter, rentner, kenner, auftraggeber, gegenspieler, interessent, geldgeber, vertragspartner,
  geschäftspartner]

kin: [ehefrau, ehemann, gatte, gattin, witwe, witwer, sohn, tochter, vater, mutter, bruder, schwester,
  onkel, tante, neffe, nichte, enkel, kollege, kolleg, nachfolger, vorgänger]

organization: [unternehmen, firma, konzern, gesellschaft, betrieb, gruppe, hersteller, anbieter,
  riese, kette, bank, versicherer, reederei, spedition, werft, brauerei, verlag, zeitung, sender,
  start-up, startup, kanzlei, agentur, universität, uni, hochschule, schule, akademie, institut,
  zentrum, einrichtung, krankenhaus, klinik, klinikum, museum, bibliothek, theater, behörde,
  ministerium, organisation, verband, verein, gewerkschaft, stiftung, fonds, klub, club, mannschaft,
  partei, band, orchester, arbeitgeber, haus, gericht, landesamt, bundesamt, autobauer,
  maschinenbauer, versicherung, studio]

unit: [abteilung, team, bereich, sparte, filiale, büro, gruppe, redaktion, labor, werk, fabrik, standort,
  stab, fakultät, programm, werkstatt, lager, geschäft, niederlassung, referat, ressort, station, küche]
field: [forschung, entwicklung, vertrieb, marketing, finanzen, kommunikation, produktion, fertigung,
  konstruktion, sicherheit, strategie, logistik, einkauf, qualität, personal, it, buchhaltung, montage]

job: [job, stelle, posten, position, anstellung, karriere, laufbahn, professur, lehrstuhl, tätigkeit]
duration: [jahr, jahrzehnt, monat, saison]
degree: [abschluss, diplom, studium, examen, doktortitel, promotion, bachelor, master, abitur]
stake: [anteil, aktie, prozent, "%", mehrheit, beteiligung, hälfte]
place: [stadt, ort, dorf, gemeinde, kreis, bezirk, region, stadtteil, insel, see, fluss, berg, park,
  hafen, bahnhof, gebäude]
work: [roman, buch, erzählung, gedicht, drama, oper, sinfonie, gemälde, skulptur, film, spiel]
award: [preis, medaille, orden, kreuz, auszeichnung, stipendium, oscar, grammy, award, prize, medal]

vague: [sache, ding, teil, art, weise, zahl, anzahl, fall, mal, zeit, punkt, tatsache, grund,
  ergebnis, beispiel, rest, leute, mensch, person, mann, frau, seite, ende, frage, problem,
  situation, rolle, folge, anfang, rahmen, laufe, verfügung, begriff, heimat, gegenstand, thema,
  name, nachname, titel, meinung]
association: [partei, band, gewerkschaft, bundestag, landtag, parlament, bewegung, chor, nato, spd,
  cdu, csu, fdp, grünen, afd, spö, övp, fpö]
personal: [sprecher, trainer, manager, sekretär, assistent, arzt, ärzt, lehrer, koch, produzent,
  mitarbeiter, vertreter, betreuer]
recording: [lied, album, single]
