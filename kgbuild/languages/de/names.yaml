# How names are written. See en/names.yaml for what each list does.

articles: der die das dem den des
genitive_endings: "'s ’s ' ’"
bare_genitive: true
compounds: true
noun_endings: e n en s in innen

titles: >
  dr doktor prof professor professorin dipl-ing ing dr-ing med phil rer nat mag präsident
  präsidentin bundespräsident kanzler kanzlerin bundeskanzler bundeskanzlerin minister ministerin
  bürgermeister bürgermeisterin oberbürgermeister direktor direktorin pfarrer bischof richterin
male_titles: herr herrn
female_titles: frau
generations: jun
connectors: für und der des von zu im am zur

legal_forms:
  gmbh: GmbH gGmbH mbH
  ag: AG Aktiengesellschaft
  kg: KG
  kgaa: KGaA
  se: SE
  ohg: OHG oHG
  ug: UG
  ev: eV
  eg: eG

designators: gruppe konzern werke sv tsv vfb vfl sc

institutions: >
  universität uni hochschule fachhochschule schule klinikum krankenhaus flughafen gemeinde stadt
  landkreis polizei stadtwerke landgericht amtsgericht

translations:
  university: universität uni
  municipality: gemeinde
  airport: flughafen


names_in_s: >
  siemens matthias hans jens andreas tobias jonas niklas johannes hannes lukas elias mathias nils
  lars ines adidas peters
endings_in_s: haus

genitives_in_es: >
  haus bundestag landtag reichstag kreuz krieg hof amt bund land verband werk gericht reich meer
  bundesrat nationalrat sicherheitsrat europarat institut
adjectives: >
  deutsch weiß rot schwarz grün blau groß klein hoh oberst neu alt frei nah fern mittler kalt heilig
  erst zweit dritt vereinigt vereint international national sozial liberal konservativ allgemein
  auswärtig
adjective_suffixes: isch lich
adjective_endings: em en er es
oblique_endings: em en

places:
  Germany: Deutschland Bundesrepublik_Deutschland
  Austria: Österreich
  Switzerland: Schweiz
  Sweden: Schweden
  Norway: Norwegen
  Denmark: Dänemark
  Finland: Finnland
  Iceland: Island
  France: Frankreich
  Spain: Spanien
  Italy: Italien
  Poland: Polen
  Russia: Russland
  Estonia: Estland
  Latvia: Lettland
  Lithuania: Litauen
  Netherlands: Niederlande Niederlanden
  Belgium: Belgien
  Greece: Griechenland
  Turkey: Türkei
  Hungary: Ungarn
  Czechia: Tschechien
  Ireland: Irland
  Scotland: Schottland
  United Kingdom: Großbritannien Vereinigtes_Königreich Vereinigte_Königreich
  United States: USA Vereinigte_Staaten Vereinigten_Staaten
  Canada: Kanada
  Mexico: Mexiko
  Brazil: Brasilien
  China: China
  India: Indien
  Australia: Australien
  Egypt: Ägypten
  Syria: Syrien
  Iraq: Irak
  Uzbekistan: Usbekistan
  South Africa: Südafrika
  South Korea: Südkorea
  Europe: Europa
  Asia: Asien
  Africa: Afrika
  Baltic Sea: Ostsee
  Bavaria: Bayern
  Berlin: Berlin
  Hamburg: Hamburg
  Munich: München
  Cologne: Köln
  Nuremberg: Nürnberg
  Hanover: Hannover
  Vienna: Wien
  Geneva: Genf
  Gothenburg: Göteborg
  Copenhagen: Kopenhagen
  Brussels: Brüssel
  Rome: Rom
  Milan: Mailand
  Lisbon: Lissabon
  Athens: Athen
  Prague: Prag
  Warsaw: Warschau
  Moscow: Moskau
  Beijing: Peking

occupations:
  sport: trainer torwart torhüter stürmer fußballer fußballspieler schwimmer schiedsrichter
  science: professor dozent forscher wissenschaftler biolog chemiker physiker historiker
  medicine: arzt chirurg krankenpfleger krankenschwester hebamme
  stage: schauspieler sänger musiker gitarrist pianist tänzer komiker
  art: maler bildhauer töpfer
  law: anwalt jurist
  church: pfarrer priester bischof
  press: journalist reporter korrespondent
  trade: landwirt tischler schreiner klempner elektriker mechaniker bäcker metzger

ministries: ministerium
public_bodies: >
  regierung bundesregierung parlament senat kongress nationalrat bundesrat gerichtshof
  verfassungsgericht polizei armee marine luftwaffe zentralbank nationalbank
general_words: oberste oberster obersten
belonging: in von
countries:
  Sweden: Schweden schwedische schwedischen
  Norway: Norwegen norwegische norwegischen
  Denmark: Dänemark dänische dänischen
  Finland: Finnland finnische finnischen
  Germany: Deutschland Bundesrepublik_Deutschland deutsche deutschen
  France: Frankreich französische französischen
  Spain: Spanien spanische spanischen
  Italy: Italien italienische italienischen
  Poland: Polen polnische polnischen
  Russia: Russland russische russischen
  Ukraine: Ukraine ukrainische ukrainischen
  United Kingdom: Großbritannien Vereinigtes_Königreich britische britischen
  United States: USA Vereinigte_Staaten Vereinigten_Staaten amerikanische amerikanischen
  China: China chinesische chinesischen
  Turkey: Türkei türkische türkischen
  Austria: Österreich österreichische österreichischen
  Switzerland: Schweiz schweizerische schweizerischen
commonplace_names: deutsche erste nord süd ost allgemeine vereinigte
