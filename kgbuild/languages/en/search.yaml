# Words of a question that a search leaves out, unless they are in a phrase or all that is typed.
stop_words: >
  who whom whose what which when where why how did does do is are was were has have had
  a an the of to in on at by for from with about and
