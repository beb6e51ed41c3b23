# The format is described in ../en/time.yaml.
months: [januari jan, februari feb, mars, april apr, maj, juni, juli, augusti aug, september sep sept,
  oktober okt, november nov, december dec]
weekdays: [måndag måndags måndagen, tisdag tisdags tisdagen, onsdag onsdags onsdagen,
  torsdag torsdags torsdagen, fredag fredags fredagen, lördag lördags lördagen, söndag söndags söndagen]
other: >
  år månad vecka dag decennium sekel timme minut årsskifte morgon förmiddag eftermiddag kväll natt
  helg vår våras sommar somras höst höstas vinter vintras säsong idag igår går imorgon fjol ifjol
numbers: [ett en, två, tre, fyra, fem, sex, sju, åtta, nio, tio]

markers:
  start: [sedan, sen, från, mellan]
  end: [till, tills, t.o.m., "-", –, —]
  vague: [före, efter, innan, senast, omkring, runt, cirka, inom, än]
between: [mellan, och]

relative:
  - ['förra året|i ?fjol', year, -1]
  - ['i år|i våras|i somras', year, 0]
  - ['nästa år', year, 1]
  - ['för (\w+) år sedan', year, -n]
  - ['förra månaden', month, -1]
  - ['denna månad|den här månaden', month, 0]
  - ['nästa månad', month, 1]
  - ['för (\w+) månad(?:er)? sedan', month, -n]
  - ['i ?går', day, -1]
  - ['i ?dag', day, 0]
  - ['i ?morgon', day, 1]

past: [sedan, sen, förra]
anaphoric: [samma, följande, senare, därpå, efter]

bare_years: true  # a year needs no preposition
numbered: >
  rum sal lokal byggnad våning lägenhet box nummer nr anknytning flight modell paragraf sida ärende
parts: början slutet mitten kvartal termin halvår
sources: >
  brev promemoria pm anteckning dagbok intervju rapport artikel krönika bok memoar protokoll telegram
  mejl dokument personaltidning vittnesmål inspelning
stakes: andel aktie minoritet
transfers: {sell: sälja sälja_av avyttra, buy: köpa förvärva, move: flytta emigrera utvandra,
  from: från av, to: till}

posts:
  chief executive: [vd, 'verkställande direktör', koncernchef, koncern-vd]
  finance chief: ['(?:finans|ekonomi)(?:chef|direktör)']
  chair: ['(?:styrelse|förbunds|parti|klubb)?ordförande', partiledare]
  council leader: ['kommunstyrelsens? ?ordförande']
  editor: [chefredaktör]
  coach: [huvudtränare, chefstränare, förbundskapten]
  rector: [rektor]
  secretary general: [generalsekreterare, partisekreterare]
  director general: [generaldirektör, riksbankschef, rikspolischef]
  artistic director: ['konstnärlig ledare', teaterchef, museichef]
  shared leader: [ledare, tränare]
post_fillers: [ny, nya, nye, nuvarande, nytillträdd, nytillträdda]
