# How names are written. See en/names.yaml for what each list does.

articles: der die das dem den des
genitive_endings: "'s ’s ' ’"
bare_genitive: true
compounds: true
noun_endings: e n en s in innen

titles: >
  dr doktor prof professor professorin präsident
  präsidentin bundespräsident kanzler kanzlerin bundeskanzler bundeskanzlerin minister ministerin
  bürgermeister bürgermeisterin oberbürgermeister direktor direktorin pfarrer bischof richterin
degrees: dipl ing med phil jur rer nat hc mag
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

designators: gruppe konzern werke
clubs: sv tsv vfb vfl sc tsg fsv rb borussia eintracht fortuna werder hertha dynamo bayer
team_sport: tor torwart torhüter stürmer trainer bundesliga liga halbzeit elfmeter fußball spieltag derby
opposing: gegen für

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

commonplace_names: deutsche erste nord süd ost allgemeine vereinigte

spellings:
  gebrüder: gebr
  gesellschaft: ges

ministries: ministerium
public_bodies: >
  regierung bundesregierung parlament senat kongress nationalrat bundesrat gerichtshof
  verfassungsgericht verfassungsgerichtshof polizei armee marine luftwaffe zentralbank nationalbank
  sozialdemokraten demokraten republikaner grüne grünen repräsentantenhaus landtag landesregierung
  stadtrat gemeinderat feuerwehr amtsgericht landgericht staatsanwaltschaft stadtwerke
general_words: oberste oberster obersten die
local_bodies: >
  landtag landesregierung stadtrat gemeinderat feuerwehr amtsgericht landgericht staatsanwaltschaft
  stadtwerke
working: arbeiten angestellt beschäftigt tätig
personal_verbs: >
  treffen empfangen werfen vorwerfen beschuldigen verklagen danken gratulieren widersprechen
  kritisieren loben heiraten ablösen ersetzen entlassen ernennen
sites: schule gymnasium krankenhaus kirche
body_words:
  government: regierung bundesregierung
  parliament: parlament
  senate: senat
  congress: kongress
  court: gerichtshof gericht
  supreme: oberste oberster obersten
  police: polizei
  army: armee
usual_bodies:
  United States: demokraten republikaner repräsentantenhaus

earlier_name:
  - (früher|vormals|ehemals|vorm.|ehem.|geborene|geborener|geb.|alias|bürgerlich|hieß früher)( bekannt als)? _
  - (die|der|das) (früher|vormals|zuvor) _ hieß
later_name:
  - (heute|jetzt|später|heißt (heute|jetzt|inzwischen|nun|seit)|firmiert (heute |jetzt |seit )?(als|unter)) _
  - (wurde|ist|hat sich) (später )?in _ umbenannt
  - (benannte sich in _ um|änderte (ihren|seinen) namen in _)
namesake_marks: anderer andere anderen weiterer namensvetter namensvetterin nicht_verwandt
seniority: {elder: der_ältere d.Ä., younger: der_jüngere d.J.}
namesake_kin: sohn tochter vater mutter enkel enkelin großvater großmutter onkel neffe cousin
