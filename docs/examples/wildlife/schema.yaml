# A food web. The animals come from a table, so each has one name in all three languages.
types:
  Animal: {names: animals.csv}

EATS:
  description: "[The hunter] eats {the prey}."
  subject: Animal
  object: Animal
  examples:
    - "[Owls] eat {mice}."
    - "The [otter] feeds on {trout}."
    - "[Wolves] hunt {deer} in winter."
    - "{Voles} are caught by [kestrels]."
    - "[Herons] prey on {frogs}."
  wordings:
    en: [X live on Y]
