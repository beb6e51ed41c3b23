# How names are written. See en/names.yaml for what each list does.

genitive_endings: ":s 's ’s ' ’"
bare_genitive: true
compounds: true
noun_endings: n en er erna

titles: >
  dr doktor prof professor docent president statsminister minister ordförande vd direktör biskop
  kyrkoherde general överste kapten advokat åklagare domare kommissarie rektor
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

designators: gruppen koncernen industrier banken if ik bk ff sk fk hk hc aik ifk bois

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

places:
  Sweden: Sverige
  Norway: Norge
  Denmark: Danmark
  Finland: Finland
  Iceland: Island
  Germany: Tyskland
  France: Frankrike
  Spain: Spanien
  Italy: Italien
  Poland: Polen
  Russia: Ryssland
  Ukraine: Ukraina
  Estonia: Estland
  Latvia: Lettland
  Lithuania: Litauen
  Netherlands: Nederländerna
  Belgium: Belgien
  Austria: Österrike
  Switzerland: Schweiz
  Greece: Grekland
  Turkey: Turkiet
  Hungary: Ungern
  Czechia: Tjeckien
  Ireland: Irland
  Scotland: Skottland
  United Kingdom: Storbritannien
  United States: USA Förenta_staterna
  Canada: Kanada
  Mexico: Mexiko
  Brazil: Brasilien
  China: Kina
  India: Indien
  Australia: Australien
  Egypt: Egypten
  Syria: Syrien
  Iraq: Irak
  South Africa: Sydafrika
  South Korea: Sydkorea
  Europe: Europa
  Asia: Asien
  Africa: Afrika
  Baltic Sea: Östersjön
  Stockholm: Stockholm
  Gothenburg: Göteborg
  Malmö: Malmö
  Uppsala: Uppsala
  Lund: Lund
  Copenhagen: Köpenhamn
  Oslo: Oslo
  Helsinki: Helsingfors
  Turku: Åbo
  Munich: München
  Cologne: Köln
  Vienna: Wien
  Brussels: Bryssel
  Geneva: Genève
  Rome: Rom
  Milan: Milano
  Lisbon: Lissabon
  Athens: Aten
  Prague: Prag
  Warsaw: Warszawa
  Moscow: Moskva
  Beijing: Peking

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

ministries: departementet ministeriet
public_bodies: >
  regeringen parlamentet senaten kongressen domstolen polisen armén marinen flottan flygvapnet
  centralbanken
general_words: högsta
belonging: i
home_country: Sweden
countries:
  Sweden: Sverige svenska
  Norway: Norge norska
  Denmark: Danmark danska
  Finland: Finland finska
  Germany: Tyskland tyska
  France: Frankrike franska
  Spain: Spanien spanska
  Italy: Italien italienska
  Poland: Polen polska
  Russia: Ryssland ryska
  Ukraine: Ukraina ukrainska
  United Kingdom: Storbritannien brittiska
  United States: USA Förenta_staterna amerikanska
  China: Kina kinesiska
  Turkey: Turkiet turkiska
  Austria: Österrike österrikiska
  Switzerland: Schweiz schweiziska
commonplace_names: svenska nordiska norra södra östra västra första
