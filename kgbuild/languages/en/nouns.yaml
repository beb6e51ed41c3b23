# Classes of nouns, by lemma. A wording in schemas/relations.yaml names a class as {leader}.

# Offices: one is a leader *of* an organisation, and nobody outside it bears the title.
leader: [ceo, cfo, coo, cto, cio, cmo, cso, chro, vp, evp, svp, executive, exec, chief, boss, head,
  president, vice-president, chair, chairman, chairwoman, chairperson, co-chair, director, manager,
  leader, officer, secretary, secretary-general, director-general, treasurer, governor,
  commissioner, chancellor, vice-chancellor, rector, provost, dean, principal, headmaster,
  headmistress, headteacher, superintendent, administrator, editor, editor-in-chief, spokesman,
  spokeswoman, spokesperson, employee, staffer, official, coach, curator, conductor, registrar,
  controller, comptroller, commander, foreman, supervisor, coordinator, general counsel,
  staff member, faculty member, managing partner, senior partner, worker, head coach]

# Occupations: one is an engineer *at* an organisation; a historian *of* it is no member of staff.
staff: [accountant, actuary, agent, aide, analyst, anchor, animator, apprentice, archaeologist,
  architect, archivist, assistant, astronaut, astronomer, attendant, baker, banker, barista,
  bartender, bookkeeper, brewer, captain, caretaker, carpenter, cashier, chaplain, chef, chemist,
  cleaner, clerk, clinician, columnist, cook, copywriter, correspondent, counsellor, counselor,
  courier, dentist, deputy, designer, detective, developer, dietitian, dispatcher, doctor,
  economist, educator, electrician, engineer, fellow, firefighter, fitter, forecaster, gardener,
  guard, hire, illustrator, inspector, instructor, intern, interpreter, investigator, janitor,
  journalist, lead, lecturer, librarian, linguist, machinist, marketer, mathematician, mechanic,
  midwife, negotiator, newsreader, nurse, paralegal, paramedic, pharmacist, photographer, physician,
  physicist, physio, pilot, planner, plumber, porter, postdoc, presenter, producer, professor,
  programmer, prosecutor, psychiatrist, receptionist, recruiter, reporter, researcher, salesman,
  salesperson, saleswoman, scientist, scout, skipper, statistician, steward, strategist, surgeon,
  surveyor, teacher, technician, teller, tester, therapist, physiotherapist, trainee, trainer,
  translator, tutor, underwriter, vet, veterinarian, waiter, waitress, warden, welder, writer,
  -ologist, -grapher, -chemist, -physicist, -scientist, -ician, -nomist, organiser, organizer,
  -maker, academician, judge, justice, magistrate]

# Occupations that may concern an organisation from outside: an Acme expert, a lawyer for Acme.
independent: [adviser, advisor, barrister, broker, builder, buyer, consultant, counsel, driver,
  expert, guide, historian, lawyer, operator, partner, solicitor, scholar, specialist, trader,
  associate, minister, premier, mayor, attorney, priest, bishop, artist, actor, actress,
  business partner]

member: [member, board member, trustee, senator, congressman, congresswoman, lawmaker, legislator,
  mp, mep, councillor, councilman, councilwoman, politician, delegate, player, footballer, striker,
  forward, midfielder, defender, goalkeeper, winger, quarterback, pitcher, batsman, bowler, rider,
  singer, vocalist, frontman, guitarist, bassist, drummer, keyboardist, non-executive director,
  candidate, musician, cricketer, cyclist, representative, democrat, republican]

# People who deal with an organisation without being on its staff.
outsider: [customer, client, patient, visitor, guest, critic, opponent, rival, competitor, fan,
  supporter, follower, user, subscriber, passenger, shopper, regular, tenant, resident, neighbour,
  neighbor, student, pupil, undergraduate, alumnus, alumna, applicant, nominee, investor,
  shareholder, stockholder, creditor, lender, donor, sponsor, backer, patron, supplier, contractor,
  subcontractor, vendor, freelancer, auditor, volunteer, witness, victim, suspect, defendant,
  plaintiff, claimant, prisoner, inmate, protester, demonstrator, activist, campaigner, speaker,
  panellist, panelist, participant, attendee, observer, watcher, biographer, author, friend, ally,
  enemy, parent, child, winner, finalist, favourite, favorite, hero, star, legend, veteran, owner,
  co-owner, founder, co-founder, cofounder, heir, spy, hacker, attacker, depositor, borrower,
  policyholder, reader, viewer, listener, diner, ambassador, envoy, liaison, native, recipient,
  business partner, trading partner, trade partner, coalition partner,
  negotiating partner, project partner, official partner, strategic partner]

kin: [wife, husband, spouse, consort, widow, widower, son, daughter, father, mother, brother,
  sister, sibling, twin, uncle, aunt, cousin, nephew, niece, grandson, granddaughter, grandfather,
  grandmother, colleague, coworker, co-worker, successor, predecessor, girlfriend, boyfriend,
  son-in-law, daughter-in-law, father-in-law, mother-in-law, brother-in-law, sister-in-law]

# Nouns that can stand for a named organisation: "the company".
organization: [company, firm, business, group, corporation, conglomerate, enterprise, startup,
  start-up, maker, manufacturer, carmaker, automaker, retailer, airline, carrier, insurer, bank,
  lender, utility, publisher, broadcaster, newspaper, paper, magazine, studio, label, chain, giant,
  subsidiary, consultancy, haulier, shipyard, brewery, university, college, school, academy,
  institute, institution, centre, center, hospital, clinic, museum, library, theatre, laboratory,
  lab, agency, authority, regulator, watchdog, ministry, council, commission, organisation,
  organization, association, federation, union, foundation, charity, trust, fund, society,
  cooperative, club, team, party, band, orchestra, network, employer, operator, court, tribunal,
  outfit, provider, supplier, producer, developer, builder, shipbuilder, dairy]

# Parts of an organisation, and what they do.
unit: [board, unit, team, department, division, branch, office, section, group, desk, lab, laboratory, plant,
  factory, site, arm, staff, faculty, programme, program, workshop, warehouse, depot, newsroom,
  operation, business, ward, kitchen, service, headquarters]
field: [research, development, sale, sales, marketing, finance, communication, communications,
  engineering, design, production, security, safety, strategy, logistics, procurement, purchasing,
  compliance, policy, product, technology, quality, maintenance, accounts, payroll, hr, it,
  resource]

job: [job, post, position, role, career, work, employment, professorship, internship, tenure]
duration: [year, decade, month, season]
degree: [degree, doctorate, phd, ph.d., ph.d, diploma, bachelor, master, masters, mba, ba, b.a., bs,
  b.s., bsc, ma, m.a., ms, m.s., msc, md, m.d., jd, j.d., llb, ll.b., study, studies, education,
  habilitation, "master's", llm]
stake: [stake, share, percent, cent, "%", majority, interest, half, holding]
place: [city, town, village, municipality, district, county, province, region, suburb, island, lake,
  river, mountain, capital, commune, parish, township, neighbourhood, neighborhood, settlement,
  community, borough, park, port, airport, station, building, place, hamlet, state]
work: [novel, book, story, poem, play, opera, symphony, painting, sculpture, film, essay, novella,
  memoir, biography, composition, concerto, ballet, musical, comic, manga, series, game, work,
  episode, software, app, sitcom, drama, documentary, thriller, comedy, movie, franchise,
  autobiography, suite, sonata, cantata]
award: [award, prize, medal, order, cross, honour, honor, trophy, fellowship, scholarship, oscar,
  grammy, emmy, bafta, globe, star, legion, knighthood, nobel, pulitzer, prix, palme, fame]

# Heads that say little on their own, so that a fact about one is seldom worth listing.
vague: [thing, something, anything, everything, nothing, lot, bit, way, kind, sort, type, one,
  other, part, number, case, time, place, point, fact, reason, result, example, matter, rest,
  majority, people, person, man, woman, side, end, use, term, idea, question, problem, issue,
  situation, move, role, effect, order, addition, course, response, statement, comment, home,
  subject, host, name, title, exception]

# Organisations that one joins as a member, not as staff.
association: [party, band, union, society, league, alliance, movement, parliament, congress, senate,
  assembly, legion, army, navy, choir, quartet, trio, nato, democrats, republicans, conservatives,
  labour, committee, caucus, pop group, rock group, vocal group, duo, ensemble, supergroup]

# Staff whom a person may have too.
personal: [spokesman, spokeswoman, spokesperson, manager, coach, secretary, boss, editor, supervisor,
  official, employee, staffer, assistant, aide, agent, doctor, physician, surgeon, therapist, nurse,
  teacher, tutor, professor, chef, cook, deputy, producer, photographer, accountant, trainer, guard,
  commander, chief, director, officer, writer, designer, architect, dentist, gardener, pilot]
recording: [song, album, single]  # works that are "by" their performer, who may not have made them
