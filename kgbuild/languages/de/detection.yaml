# Common words that tell this language from its neighbours. Not "die", "der" or "den": Dutch or Danish too.
telltales: [und, ist, nicht, für, auf, sich, eine, einen, einem, einer, auch, wird, wurde, wurden, zum,
  dass, über, nach, aus, beim, seit, sagte, arbeitet, arbeitete, leitet, führt, gründete, besitzt,
  verließ, kaufte, wohnt]
openers: [Der, Die, Das, Ein, Eine, Im, Er, Sie, Es, Wir, Ich, Herr, Frau]
