verbs: >
  hävda påstå mena anse tycka antyda insistera argumentera vittna förneka neka dementera lova
  skämta klaga beklaga rekommendera förutspå bedöma beskriva kalla fråga uppmana kräva upprepa twittra
  tweeta tillkännage tillkännagav poängtera påminna försäkra intyga notera uttala sammanfatta
  resonera slå_fast framföra föreslå anklaga kritisera hota ropa sa sade tillade tillägger
  twittrade tweetade
complementizers: att
