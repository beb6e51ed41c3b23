# Not "die" and "hat", which are English words too.
stop_words: >
  wer wen wem wessen was welche welcher welches wann wo warum wie ist sind haben hatte wurde
  der das dem des ein eine von zu im am bei für über mit und
