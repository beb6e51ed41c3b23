# Common words that tell this language from its neighbours. Not "på", "som" or "har": Danish too.
telltales: [och, att, är, för, inte, till, från, ett, jag, säger, också, när, sedan, enligt, även, hade,
  någon, mycket, där, här, än, mellan, vd, arbetar, arbetade, jobbar, grundade, äger, lämnade,
  köpte, började, föddes]
openers: [Han, Hon, Det, Den, Vi, Jag, Ett, En, Hennes]
