# What tools/world_tables.py adds to its sources. It was written by a model.
# "sv:" or "de:" before a name limits it to texts in that language.

# Other names of places, under their English name and country code.
places:
  Antwerp BE: [Antwerpen]
  Athens GR: ["sv:Aten", "de:Athen"]
  Baghdad IQ: [Bagdad]
  Beijing CN: [Peking]
  Belgrade RS: [Belgrad]
  Brunswick DE: [Braunschweig]
  Brussels BE: [Bryssel, Brüssel]
  Bucharest RO: [Bukarest]
  Cairo EG: [Kairo]
  Cape Town ZA: [Kapstaden, Kapstadt]
  Cologne DE: [Köln]
  Copenhagen DK: [Köpenhamn, Kopenhagen, København]
  Damascus SY: [Damaskus]
  Florence IT: [Florens, Florenz, Firenze]
  Frankfurt DE: [Frankfurt am Main]
  Freiburg DE: [Freiburg im Breisgau]
  Gdańsk PL: [Danzig]
  Geneva CH: [Genève, Genf]
  Genoa IT: [Genua]
  Ghent BE: [Gent]
  Gothenburg SE: [Göteborg]
  Hanover DE: [Hannover]
  Havana CU: [Havanna]
  Helsinki FI: [Helsingfors]
  Kharkiv UA: [Charkiv, Charkiw, Kharkov]
  Kolkata IN: [Calcutta, Kalkutta]
  Kraków PL: [Krakau, Cracow]
  Kyiv UA: [Kiev, Kiew, Kyjiw]
  Lisbon PT: [Lissabon, Lisboa]
  Lviv UA: [Lemberg, Lwiw]
  Mecca SA: [Makkah, Mekka]
  Mexico City MX: [Mexiko-Stadt, Mexiko City]
  Milan IT: [Milano, Mailand]
  Moscow RU: [Moskva, Moskau]
  Mumbai IN: [Bombay]
  Munich DE: [München]
  Naples IT: [Neapel]
  New Delhi IN: [Neu-Delhi]
  New York City US: [New York, NYC]
  Nice FR: [Nizza]
  Nuremberg DE: [Nürnberg]
  Prague CZ: [Prag, Praha]
  Riyadh SA: [Riad]
  Rome IT: ["sv:Rom", "de:Rom"]
  Saint Petersburg RU: [Sankt Petersburg]
  Seville ES: [Sevilla]
  Shanghai CN: [Schanghai]
  Strasbourg FR: [Straßburg]
  Tbilisi GE: [Tiflis]
  Tehran IR: [Teheran]
  The Hague NL: [Haag, Den Haag]
  Tokyo JP: [Tokio]
  Tripoli LY: [Tripolis]
  Turin IT: [Torino]
  Turku FI: [Åbo]
  Venice IT: [Venedig, Venezia]
  Vienna AT: [Wien]
  Warsaw PL: [Warszawa, Warschau]
  Washington US: [Washington D.C.]
  Wrocław PL: [Breslau]
  Zürich CH: []
regions:
  District of Columbia US: [D.C.]
  Scotland GB: [Skottland, Schottland]
  Northern Ireland GB: [Nordirland]
  California US: [Kalifornien]
  Catalonia ES: [Katalonien]
  Bavaria DE: [Bayern]
  Hesse DE: [Hessen]
  Lower Saxony DE: [Niedersachsen]
  North Rhine-Westphalia DE: [Nordrhein-Westfalen, NRW]
  Rhineland-Palatinate DE: [Rheinland-Pfalz]
  Saxony DE: [Sachsen]
  Saxony-Anhalt DE: [Sachsen-Anhalt]
  Thuringia DE: [Thüringen]
  Carinthia AT: [Kärnten]
  Lower Austria AT: [Niederösterreich]
  Upper Austria AT: [Oberösterreich]
  Styria AT: [Steiermark]
  Tyrol AT: [Tirol]
  Skåne SE: [Scania, Schonen]
  Småland SE: []
  Hälsingland SE: []
  Bohuslän SE: []
  Västergötland SE: []
  Uppland SE: []
  Dalsland SE: []
  Härjedalen SE: []
  Medelpad SE: []
  Ångermanland SE: []
  Gästrikland SE: []
  Närke SE: []
  Öland SE: []
  Södermanland SE: [Sörmland]
# Places that lie in no country.
areas:
  Europe: [Europa]
  Asia: [Asien]
  Africa: [Afrika]
  Baltic Sea: [Östersjön, Ostsee]
  Mediterranean: [Mediterranean Sea, Medelhavet, Mittelmeer]
  Middle East: [Mellanöstern, Naher Osten]
  Soviet Union: [USSR, Sovjetunionen, Sowjetunion, UdSSR]

# Well-known organisations. Those under a country code need a text that names that country,
# unless a "!" follows the name. A general name always needs it.
organizations:
  "":
    United Nations: [UN, "sv:FN", Förenta nationerna, Vereinte Nationen, Vereinten Nationen, UNO]
    United Nations Security Council: [UN Security Council, Security Council, "FN:s säkerhetsråd", UN-Sicherheitsrat, Uno-Sicherheitsrat]
    United Nations General Assembly: [UN General Assembly, "FN:s generalförsamling", UN-Generalversammlung]
    United Nations High Commissioner for Refugees: [UNHCR, UN High Commissioner for Refugees, UN Refugee Agency]
    United Nations Children's Fund: [UNICEF]
    UNESCO: [United Nations Educational Scientific and Cultural Organization]
    European Union: [EU, Europeiska unionen, Europäische Union]
    European Commission: [EU Commission, EU-kommissionen, Europeiska kommissionen, Europäische Kommission, EU-Kommission]
    European Parliament: [EU Parliament, Europaparlamentet, EU-parlamentet, Europäisches Parlament, Europaparlament, EU-Parlament]
    European Council: [Europeiska rådet, Europäischer Rat]
    Council of Europe: [Europarådet, Europarat]
    European Central Bank: [Europeiska centralbanken, Europäische Zentralbank, "de:EZB", "sv:ECB"]
    European Court of Justice: [ECJ, EU-domstolen, Europäischer Gerichtshof, EuGH]
    European Court of Human Rights: [Europadomstolen, Europäischer Gerichtshof für Menschenrechte, EGMR]
    European Space Agency: [Europäische Weltraumorganisation, Europeiska rymdorganisationen]
    International Criminal Court: [Internationella brottmålsdomstolen, Internationaler Strafgerichtshof]
    North Atlantic Treaty Organization: [NATO]
    World Health Organization: [WHO, Världshälsoorganisationen, Weltgesundheitsorganisation]
    World Trade Organization: [WTO, Världshandelsorganisationen, Welthandelsorganisation]
    World Food Programme: [WFP, Welternährungsprogramm]
    World Bank: [Världsbanken, Weltbank]
    International Monetary Fund: [IMF, "de:IWF", Internationella valutafonden, Internationaler Währungsfonds]
    International Atomic Energy Agency: [IAEA, Internationale Atomenergiebehörde, Internationella atomenergiorganet]
    International Labour Organization: [ILO, Internationale Arbeitsorganisation]
    International Olympic Committee: [IOC, "sv:IOK", Internationella olympiska kommittén, Internationales Olympisches Komitee]
    International Committee of the Red Cross: [ICRC, IKRK]
    Organisation for Economic Co-operation and Development: [OECD]
    Organization for Security and Co-operation in Europe: [OSCE, OSSE, OSZE]
    Organization of the Petroleum Exporting Countries: [OPEC]
    African Union: [Afrikanska unionen, Afrikanische Union]
    Arab League: [Arabförbundet, Arabische Liga]
    Association of Southeast Asian Nations: [ASEAN]
    Group of Seven: [G7, G-7]
    Group of 20: [G20, G-20]
    Doctors Without Borders: [Médecins Sans Frontières, Läkare utan gränser, Ärzte ohne Grenzen]
    Reporters Without Borders: [Reportrar utan gränser, Reporter ohne Grenzen]
    Amnesty International: []
    Human Rights Watch: [HRW]
    Greenpeace: []
    FIFA: []
    UEFA: []
    Islamic State: [IS, ISIS, ISIL, Daesh, Islamiska staten, Islamischer Staat]
    Al-Qaeda: [al-Qaida, El Kaida, Al-Kaida]
    Taliban: [talibanerna]
    Hezbollah: [Hizbollah, Hisbollah]
    Hamas: []
    Associated Press: [AP]
    Agence France-Presse: []
    Reuters: []
    Google: []
    Facebook: []
    Twitter: []
    Microsoft: []
    YouTube: []
    Instagram: []
    WikiLeaks: []
    Boko Haram: []
    PKK: []
    World Anti-Doping Agency: [WADA]
    International Organization for Migration: [IOM]
    Wikimedia Foundation: []
  US:
    Federal Bureau of Investigation: [FBI!]
    Central Intelligence Agency: [CIA!]
    National Security Agency: [NSA]
    National Aeronautics and Space Administration: [NASA!]
    Environmental Protection Agency: [EPA]
    Food and Drug Administration: [FDA]
    Securities and Exchange Commission: []
    Centers for Disease Control and Prevention: [CDC, Centers for Disease Control]
    Federal Reserve: [Fed, Federal Reserve System]
    White House: [White House!, Vita huset!, Weißes Haus!]
    Department of Justice: [DOJ]
    House of Representatives: [House, representanthuset, Repräsentantenhaus]
    Republican Party: [GOP!, Republicans, Republikanerna, Republikaner]
    Democratic Party: [Democrats, Demokraterna, Demokraten]
    Massachusetts Institute of Technology: [MIT]
    New York Times: [New York Times!]
    Washington Post: [Washington Post!]
    Department of Defense: [Pentagon!]
    Cable News Network: [CNN!]
  GB:
    British Broadcasting Corporation: [BBC!]
    National Health Service: [NHS]
    Foreign Office: [Foreign Ministry, Foreign and Commonwealth Office]
    Conservative Party: [Conservatives, Tories, Tory Party]
    Labour Party: [Labour]
    Liberal Democrats: [Lib Dems!]
    Scottish National Party: [SNP]
    Manchester United: [Man United!, Man Utd!]
    Manchester City: [Man City!, Manchester City!]
    UK Independence Party: [UKIP!]
  DE:
    Christian Democratic Union: [CDU!, Christian Democrats, Christlich Demokratische Union!]
    Christian Social Union: [CSU, Christlich-Soziale Union!]
    Social Democratic Party: [SPD!, Social Democrats, Sozialdemokraten, Sozialdemokratische Partei Deutschlands!]
    Free Democratic Party: [FDP, Free Democrats, Freie Demokratische Partei]
    Alternative for Germany: [AfD!, Alternative für Deutschland!, Alternativ för Tyskland!]
    Green Party: [Greens, Grüne, Grünen, Die Grünen, Bündnis 90/Die Grünen!]
    Left Party: [Die Linke!, Linke, Linkspartei]
    Foreign Office: [Foreign Ministry, Auswärtiges Amt!, Auswärtigen Amts!, Auswärtigen Amtes!]
    Bundestag: [Parliament, Deutscher Bundestag!, German Bundestag!, förbundsdagen]
    Bundesbank: [Deutsche Bundesbank!]
    Federal Constitutional Court: [Constitutional Court, Bundesverfassungsgericht!]
    Federal Intelligence Service: [BND!, Bundesnachrichtendienst!]
    Federal Criminal Police Office: [BKA, Bundeskriminalamt]
    German Football Association: [DFB!, Deutscher Fußball-Bund!]
    Deutsche Presse-Agentur: [dpa]
    Deutsche Welle: [DW!]
    Deutsche Bahn: [DB]
    Volkswagen: [VW!]
    Bayern Munich: [Bayern München!, FC Bayern München!, FC Bayern Munich!, FC Bayern!]
    Borussia Dortmund: [BVB!, Borussia Dortmund!]
    Borussia Mönchengladbach: [Gladbach!, Borussia Mönchengladbach!]
    Schalke 04: [Schalke!, FC Schalke 04!, FC Schalke!]
    Bayer Leverkusen: [Bayer 04 Leverkusen!, Bayer Leverkusen!]
    Hertha Berlin: [Hertha BSC!]
    Hamburger SV: [HSV, Hamburg SV!]
    Der Spiegel: [Spiegel!]
    Frankfurter Allgemeine Zeitung: [FAZ!, Frankfurter Allgemeine!]
    Süddeutsche Zeitung: [Süddeutsche Zeitung!]
    Bundeswehr: [Bundeswehr!]
  AT:
    Austrian People's Party: [ÖVP!, Österreichische Volkspartei!]
    Social Democratic Party: [SPÖ!, Social Democrats, Sozialdemokraten]
    Freedom Party: [FPÖ!, Freiheitliche Partei Österreichs!]
    Green Party: [Greens, Grüne, Grünen, Die Grünen]
    Österreichischer Rundfunk: [ORF!]
  SE:
    Social Democratic Party: [Social Democrats, Socialdemokraterna]
    Moderate Party: [Moderaterna, Moderata samlingspartiet!, Moderates]
    Sweden Democrats: [Sverigedemokraterna!, Schwedendemokraten!]
    Green Party: [Miljöpartiet!, Miljöpartiet de gröna!]
    Left Party: [Vänsterpartiet!]
    Centre Party: [Centerpartiet]
    Foreign Ministry: ["sv:UD"]
    Riksdag: [Parliament, riksdagen, Sveriges riksdag!]
    Riksbank: [Riksbanken!, Sveriges Riksbank!]
    Sveriges Television: [SVT!]
    KTH Royal Institute of Technology: [KTH!, Kungliga Tekniska högskolan!]
    Swedish Security Service: [Säpo!, Säkerhetspolisen]

# Other forms of given names, under the usual one.
given_names:
  alexander: alex sasha sascha aleksandr
  andreas: andi
  andrew: andy
  anthony: tony
  benjamin: ben benny
  bernard: bernie
  bo: bosse
  catherine: kate cathy kathy katie katherine kathryn
  charles: chuck charlie
  christopher: chris
  daniel: dan danny
  edward: ed eddie ted
  elizabeth: liz beth betty lizzie
  fredrik: fredde
  friedrich: fritz
  gabriele: gabi
  henrik: henke
  james: jim jimmy jamie
  henry: hank
  lawrence: larry
  jacob: jake
  rebecca: becky
  gerald: gerry
  peter: pete
  philip: phil phillip
  mats: matte
  jan: janne
  jennifer: jen jenny
  joakim: jocke
  john: jack johnny
  joseph: joe joey sepp
  katarina: kattis
  kristina: stina
  lars: lasse
  leif: leffe
  magnus: mange
  margaret: maggie peggy meg
  margareta: maggan
  matthew: matt
  michael: mike mick micke michi mikael
  muhammad: mohammed mohamed mohammad muhammed
  nicholas: nick
  nils: nisse
  olof: olle
  patrick: pat paddy
  per: pelle
  richard: dick rick richie
  robert: bob bobby rob robbie
  rolf: roffe
  rudolf: rudi
  samuel: sam
  sebastian: basti sebbe
  stephen: steve steven
  susan: sue susie
  sven: svenne
  thomas: tom tommy
  tobias: tobbe tobi
  ulf: uffe
  ulrich: uli
  ursula: uschi
  wilhelm: willi
  william: bill billy will willie
  wolfgang: wolfi
  hans: hasse

# The commonest names of peoples for whom the sources have no counts, the commonest first.
# The numbers are the share of the first surname and of the first given name.
common_names:
  de:
    shares: [0.009, 0.018]
    surnames: >
      Müller Schmidt Schneider Fischer Weber Meyer Wagner Becker Schulz Hoffmann Schäfer Bauer Koch
      Richter Klein Wolf Schröder Neumann Schwarz Braun Hofmann Zimmermann Schmitt Hartmann Krüger
      Schmid Werner Lange Schmitz Meier Krause Maier Lehmann Huber Mayer Herrmann Köhler Walter König
      Schulze Fuchs Kaiser Lang Weiß Peters Scholz Jung Möller Hahn Keller Vogel Schubert Roth Frank
      Friedrich Beck Günther Berger Winkler Lorenz Baumann Gruber Steiner Moser Pichler Hofer
    given: >
      Michael Thomas Peter Andreas Maria Wolfgang Klaus Jürgen Stefan Christian Hans Sabine Ursula
      Monika Petra Anna Frank Uwe Martin Markus Andrea Claudia Susanne Daniel Julia Bernd Werner
      Matthias Alexander Karin Renate Birgit Dieter Manfred Günter Horst Helga Gabriele Nicole
      Stefanie Katharina Christine Elisabeth Barbara Jan Sebastian Florian Tobias Josef Karl Franz
      Paul Lisa Laura Sandra Heike Martina Ralf Jörg Jens Lukas Sarah Johannes Max Lena Stephan
  zh:
    shares: [0.07, 0.008]
    surnames: Wang Li Zhang Liu Chen Yang Huang Zhao Wu Zhou Xu Sun Ma Zhu Hu Guo He Lin Gao Luo
    given: Wei Jing Li Min Yan Fang Lei Jun Yong Na Tao Ming Jie Ying Hui Ping Hong Yang Xin Hao
    either_order: true
  ar:
    shares: [0.03, 0.08]
    surnames: Ali Khan Ahmed Mohammed Mohamed Hassan Hussein Hussain Ahmad Ibrahim Abdullah Rahman Omar Saleh
    given: Muhammad Ahmed Ali Ahmad Fatima Omar Hassan Abdullah Ibrahim Aisha Mustafa Hussein Khalid Imran
  in:
    shares: [0.03, 0.006]
    surnames: Singh Kumar Sharma Patel Devi Das Yadav Gupta Shah Reddy Rao Jain Verma Mehta
    given: Amit Rahul Raj Rajesh Sanjay Sunil Anil Priya Ramesh Suresh Vijay Ravi Anita Pooja Deepak
  es:
    shares: [0.03, 0.04]
    surnames: García Rodríguez González Fernández López Martínez Sánchez Pérez Gómez Hernández Silva Santos Díaz Ruiz
    given: María José Juan Antonio Carlos Manuel Ana Luis Francisco Carmen David Javier Miguel Pedro Laura João
  "no":
    shares: [0.03, 0.012]
    surnames: Hansen Jensen Nielsen Olsen Larsen Andersen Pedersen Johansen Nilsen Christensen Sørensen
    given: Jan Anne Peter Lars Per Jens Ole Bjørn Kari Mette Hanne Michael Henrik Inger Søren Thomas
  vi:
    shares: [0.3, 0.01]
    surnames: Nguyen Kim Lee Park Tran Le Pham Choi
    given: Anh Minh Linh Thanh Hung Min-jun Ji-hoon Huong Van
    either_order: true
