# The classes are described in ../en/nouns.yaml. A compound belongs to the class of its last part.

leader: [vd, ceo, cfo, direktör, chef, ordförande, ledare, rektor, prorektor, dekan, prefekt, president,
  sekreterare, kassör, talesperson, talesman, taleskvinna, språkrör, redaktör, föreståndare, tränare,
  förbundskapten, intendent, dirigent, förman, samordnare, koordinator, ansvarig, anställd,
  medarbetare, tjänsteman, arbetare, boss, bas, topp, kommunikatör, informatör]

staff: [administratör, agronom, analytiker, apotekare, arkitekt, arkivarie, assistent, bagare,
  barnmorska, bibliotekarie, controller, designer, docent, doktorand, ekonom, elektriker, fotograf,
  forskare, fysiker, förhandlare, förvaltare, handläggare, ingenjör, inköpare, inspektör,
  instruktör, journalist, jurist, kapten, kemist, kock, konstruktör, korrespondent, krönikör,
  kurator, lektor, adjunkt, lots, läkare, lärare, lärling, matematiker, mekaniker, montör, operatör,
  pedagog, pilot, planerare, praktikant, producent, professor, programmerare, präst, receptionist,
  rekryterare, reporter, representant, sakkunnig, skribent, sköterska, skötare, snickare,
  statistiker, strateg, städare, svetsare, säljare, tekniker, terapeut, gymnast, kirurg, tolk,
  utredare, utvecklare, vakt, vaktmästare, veterinär, vetare, åklagare, översättare, ombudsman,
  -olog, -graf, -onom, mästare, laborant, disponent, domare]

independent: [advokat, expert, förare, chaufför, historiker, konsult, mäklare, rådgivare,
  specialist, minister, borgmästare, kommunalråd, biskop, konstnär, skådespelare]

member: [medlem, ledamot, suppleant, politiker, delegat, spelare, anfallare, mittfältare, back, målvakt,
  forward, lagkapten, sångare, sångerska, gitarrist, basist, trummis]

outsider: [kund, klient, patient, besökare, gäst, kritiker, motståndare, konkurrent, supporter,
  anhängare, användare, prenumerant, passagerare, resenär, hyresgäst, granne, invånare, student,
  elev, sökande, kandidat, investerare, ägare, långivare, givare, sponsor, leverantör, entreprenör,
  frilansare, revisor, volontär, vittne, offer, misstänkt, fånge, demonstrant, aktivist, talare,
  deltagare, observatör, författare, vän, förälder, barn, vinnare, finalist, favorit, hjälte,
  stjärna, legend, veteran, grundare, arvinge, spion, läsare, tittare, lyssnare, ambassadör,
  pensionär, samarbetspartner, affärspartner, uppdragsgivare, beställare, finansiär]

kin: [fru, hustru, make, maka, änka, änkling, son, dotter, far, mor, pappa, mamma, bror, syster, syskon,
  kusin, kollega, arbetskamrat, efterträdare, företrädare, sambo, flickvän, pojkvän]

organization: [bolag, företag, firma, koncern, grupp, tillverkare, jätte, kedja, bank, rederi,
  åkeri, varv, bryggeri, förlag, tidning, byrå, universitet, högskola, lärosäte, skola, akademi,
  institut, centrum, center, sjukhus, klinik, museum, bibliotek, teater, myndighet, departement,
  kommun, organisation, förening, förbund, fack, stiftelse, fond, klubb, parti, orkester,
  arbetsgivare, domstol, tingsrätt, hovrätt, mejeri, bruk, fastighetsbolag]

unit: [styrelse, enhet, team, avdelning, division, filial, kontor, sektion, grupp, redaktion, labb, laboratorium,
  fabrik, anläggning, stab, fakultet, institution, program, verkstad, lager, verksamhet, kök]
field: [forskning, utveckling, försäljning, marknadsföring, ekonomi, kommunikation, produktion,
  säkerhet, strategi, logistik, inköp, kvalitet, underhåll, personal, it]

job: [jobb, tjänst, anställning, arbete, post, roll, karriär, professur]
duration: [år, decennium, månad, säsong]
degree: [examen, doktorsgrad, utbildning, studie]
stake: [andel, aktie, procent, "%", majoritet, hälft]
place: [stad, ort, by, kommun, län, landskap, region, stadsdel, ö, sjö, älv, berg, socken, park, hamn,
  flygplats, station, byggnad]
work: [roman, bok, novell, dikt, pjäs, opera, symfoni, målning, skulptur, film, essä, spel]
award: [pris, medalj, orden, utmärkelse, stipendium, oscar, grammis, guldbagge, award, prize, medal]

vague: [sak, grej, del, sätt, slag, sort, typ, antal, fall, gång, tid, plats, punkt, faktum, skäl,
  resultat, exempel, rest, folk, människa, person, man, kvinna, sida, slut, fråga, problem,
  situation, roll, effekt, början, grund, hand, håll, rum, stället, ställe, hem, föremål, värd,
  namn, titel, undantag, idé]
association: [parti, band, sällskap, riksdag, rörelse, kör, nato, demokraterna, moderaterna, liberalerna]
personal: [talesperson, talesman, tränare, sekreterare, assistent, läkare, lärare, kock, vakt, redaktör,
  producent, medarbetare, åklagare]
recording: [låt, album, singel]
