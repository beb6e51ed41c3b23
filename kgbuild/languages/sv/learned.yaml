# Written by tools/learn_words.py. To correct a noun, give it a class in nouns.yaml.

staff: [datavetenskapsman, filmregissör, försvarsminister, general, generalmajor, guvernör,
  inrikesminister, justitieminister, minister, pastor, premiärminister, statsminister]

outsider: [alumn, brorson, drottning, efternamn, familj, farfar, greve, kommunalråd, kung, liberal,
  mormor, musiker, namn, poet, senator, titel]

wordings: []

places: [aare, acadia, acre, afghanistan, afrika, afrikas, albanien, albany, alby, algeriet,
  allston, alperna, alsace, amalfi, amazonas, amerika, amerikas, annam, antiochia, argentina,
  armenien, arnhem, asien, atlanten, auckland, australien, australiens, azerbajdzjan, bagdad,
  bakersfield, balkan, ballarat, baltikum, belgien, bendigo, beneden merwede, berlin, boden,
  bodensjön, bonn, boston, brandenburg, brasilien, bryssel, bulgarien, cambridge, carillon,
  central valley, centralasien, centraleuropa, charles river, charleston, christchurch, creek,
  cypern, dakar, dalarna, danderyd, danmark, danmarks, donau, dublin, duisburg, dyrrachium,
  edinburgh, egypten, egyptens, engelska kanalen, england, eritrea, estland, etiopien, europa,
  europas, filippinerna, finland, fjärran östern, florida, fort bull, fort caroline, fort duquesne,
  fort le boeuf, fort william henry, frankfurt, frankrike, frankrikes, frenos, fresno,
  fresno street, fresnos, fécamp, gallien, gamla stan, gaza, geelong, genève, georgien, gibraltar,
  grekland, göteborg, hamburg, harvard stadium, harvard yard, het scheur, holland, hong kong,
  iberia, ijssel, ijsselmeer, indien, indiens, inland empire, inre mongoliet, irak, iran, irland,
  island, israel, israels, italien, japan, jerusalem, jordanien, jumonville glen, kabul,
  kalifornien, kaliforniens, kanada, kanarieöarna, kap det goda hoppet, karibien, kastrup,
  kearney boulevard, kent, kern, khanbaliq, kina, konstantinopel, korea, kosovo, kraków, kroatien,
  kuba, köln, lake ontario, lampedusa, landskrona, las vegas, latinamerika, lek, lettland, libanon,
  libyen, liechtenstein, limassol, linköping, litauen, logstown, london, long beach, los,
  los angeles, louisbourg, lund, luxemburg, main, mainz, makedonien, malmö, malta, massachusetts,
  medelhavet, melbourne, mellanöstern, merwede, meuse, milano, mindre asien, minnesota, mississippi,
  moldavien, mongoliet, montenegro, montreal, mosel, neckar, nederländerna, nederrijn, nedre rhen,
  nevada, new orleans, new rochelle, new south wales, new york, new york city, niagara, nieuwe maas,
  nieuwe merwede, nigeria, nordafrika, nordamerika, norden, nordsjön, norge, normandie, norrköping,
  norrland, nova scotia, nya frankrike, nya frankrikes, ohio, orange, orange county, oswego,
  oude maas, pakistan, palestina, paris, peking, pennsylvania, phoenix, pickawillany, pittsburgh,
  polen, polens, portugal, preussen, qocho, quebec, qufu, quzhou, rheinland, rhen, rhens, rhône,
  rijn, rinkeby, riverside, rom, ronna, rosengård, rotterdam, rumänien, ryssland, sahara, samarqand,
  san bernardino, san diego, san joaquin valley, san luis obispo, santa barbara, saudiarabien,
  schweiz, seinen, senegal, serbien, shangdu, sicilien, skandinavien, skottland, skottlands, skåne,
  slovakien, slovenien, solna, solnas, somalia, south carolina, sovjetunionen, spanien,
  stilla havet, stockholm, stockholms, stockholms län, storbritannien, storbritanniens, strasbourg,
  sudan, sundsvall, svarta havet, sverige, sveriges, sydafrika, sydamerika, sydney, syrien, syriens,
  södertälje, södra, södra kalifornien, sörmland, thailand, ticonderoga, tijuana, tjeckien,
  tower district, turkiet, tyskland, tysklands, täby, ukraina, umeå, ungern, upplands väsby,
  uppsala, usa, uzbekistan, valona, vellinge, ventura, victoria, victorias, vietnam, vistula,
  vistula river, vogeserna, västeuropa, västfrankrike, västmanland, waal, wales, warszawa,
  warszawas, waterford, wellington, wola, woodward park, örebro, österrike, östersjön, österåker,
  östeuropa, övre rhen]
