# Wordings of one open relation, under the name that facts get. "verb *" stands for the verb with
# whatever follows it. tools/group_wordings.py proposes them, and says why they are then checked.

groups:
  arbeta: [jobba *]
  börja: [påbörja *]
  genomföra: [utföra *]
  publicera: [offentliggöra *]
  straffa: [bestraffa *]
  svara på: [besvara]
  säga till: [berätta för]
  testa: [prova]
  ändra: [förändra *]
  öka: [utöka *]
