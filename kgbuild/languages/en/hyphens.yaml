# A hyphen at the end of a PDF's line is part of the word when one of these follows it.
second_parts: [backed, based, born, chair, executive, founded, founder, founders, listed, owned, owner,
  president, profit]
# "Short- and long-term"
conjunctions: [and, or]
