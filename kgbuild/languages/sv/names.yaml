# How names are written. See en/names.yaml for what each list does.

genitive_endings: ":s 's ’s ' ’"
bare_genitive: true
compounds: true
noun_endings: n en er erna

titles: >
  dr doktor prof professor docent president statsminister minister ordförande vd direktör biskop
  kyrkoherde general överste kapten advokat åklagare domare kommissarie rektor
degrees: fil tekn lic jur med
male_titles: herr hr
female_titles: fru fröken
connectors: för i och av på vid om

legal_forms:
  ab: AB Aktiebolag Aktiebolaget
  publ: publ
  hb: HB
  kb: KB
  as: AS
  asa: ASA
  aps: ApS
  oy: Oy
  oyj: Oyj Abp

designators: gruppen koncernen industrier banken
clubs: if ik bk ff sk fk hk hc aik ifk bois
team_sport: match målvakt anfallare mittfältare tränare allsvenskan halvlek klubb fotboll ishockey derby
opposing: mot för över

institutions: >
  universitet universitetet högskola högskolan skola gymnasium sjukhus lasarett
  universitetssjukhus flygplats kommun stad län museum bibliotek domkyrka tingsrätt hamn

translations:
  university: universitet universitetet högskola högskolan
  municipality: kommun
  airport: flygplats

names_in_s: >
  anders lars hans mats nils jens jonas tomas mattias andreas tobias niklas nicklas klas claes
  johannes hannes elias lukas lucas måns mathias ines sas securitas atlas
endings_in_s: ås näs fors

occupations:
  sport: tränare målvakt anfallare mittfältare fotbollsspelare hockeyspelare simmare skidåkare
  science: professor lektor forskare biolog kemist fysiker geolog astronom statistiker historiker
  medicine: läkare kirurg sjuksköterska barnmorska veterinär
  stage: skådespelare sångare sångerska musiker gitarrist pianist dansare komiker
  art: konstnär skulptör krukmakare
  law: advokat åklagare jurist
  church: präst kyrkoherde biskop
  press: journalist reporter korrespondent
  trade: lantbrukare bonde fiskare snickare rörmokare elektriker mekaniker bagare kock brandman

commonplace_names: svenska nordiska norra södra östra västra första

spellings:
  saint: sankt s:t
  brothers: bröderna br:a
  universitet: universitetet
  högskola: högskolan

ministries: departementet ministeriet
public_bodies: >
  regeringen parlamentet senaten kongressen domstolen polisen armén marinen flottan flygvapnet
  centralbanken socialdemokraterna kristdemokraterna liberalerna demokraterna republikanerna
  representanthuset arbetarpartiet kommunistpartiet tingsrätten hovrätten kommunfullmäktige
  kommunstyrelsen räddningstjänsten länsstyrelsen
general_words: högsta
local_bodies: tingsrätten hovrätten kommunfullmäktige kommunstyrelsen räddningstjänsten länsstyrelsen
working: arbeta jobba anställd
personal_verbs: träffa möta anklaga stämma efterträda ersätta tacka kritisera anställa
sites: skola skolan sjukhus sjukhuset kyrka kyrkan
body_words:
  government: regeringen regering
  parliament: parlamentet
  senate: senaten
  congress: kongressen
  court: domstolen domstol
  supreme: högsta
  police: polisen polis
  army: armén armé
usual_bodies:
  United States: demokraterna republikanerna representanthuset
home_country: Sweden

earlier_name:
  - (som )?(tidigare|förr|då) (hette|kallat|kallad|kallades|känd som|känt som) _
  - (tidigare|f.d.|f d|fd|före detta|född|f.|alias|dåvarande|hette tidigare) _
later_name:
  - (numera|nuvarande|sedermera|(som )?(numera|nu|i dag|idag) heter|heter (numera|nu|i dag|idag)) _
  - (som )?(bytte|har bytt|bytt|byter|ändrade) (sedan |senare )?namn till _
namesake_marks: annan namne namnen ej_släkt inte_släkt
seniority: {elder: den_äldre d.ä., younger: den_yngre d.y.}
namesake_kin: son sonen dotter dottern far mor sonson sondotter dotterson farfar farmor morfar mormor kusin
