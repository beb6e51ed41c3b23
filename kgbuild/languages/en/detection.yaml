# Common words that tell this language from its neighbours. Not "is", "was", "of" or "in": Dutch too.
telltales: [the, and, that, with, from, this, they, their, have, been, were, which, who, would, she, his,
  said, says, about, after, when, there, it, its, you, your, not, works, worked, runs, leads, owns, heads,
  chairs, manages, joined, left, founded, employs, lives, born, died, married, bought, became, sued]
# Words that are no names, though they have a capital letter at the start of a sentence.
openers: [The, He, She, It, We, They, This, That, His, Her]
