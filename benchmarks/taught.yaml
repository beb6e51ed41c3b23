# The eight relations of CORE that are not built in. Written from its descriptions, without its text.
CLIENT_OF:
  description: "[The client] is a customer of {the supplier}."
  subject: Organization
  object: Organization
  examples:
    - "[Acme] is a customer of {Norrow}."
    - "{Halvex} supplies engines to [Beta Air]."
    - "The clients of {Kvarn} include [Solvik]."
    - "[Tidal] uses software from {Marlow Group}."
    - "{Orion} won a contract to provide services for [Delta Foods]."
COLLABORATION:
  description: "[One company] works in partnership with {another}."
  subject: Organization
  object: Organization
  symmetric: true
  examples:
    - "[Acme] partnered with {Norrow} in 2015."
    - "[Halvex] announced a partnership with {Beta Air}."
    - "[Kvarn] and {Solvik} formed a joint venture."
    - "[Tidal] developed the product in collaboration with {Marlow Group}."
    - "[Orion] signed an agreement with {Delta Foods} to work together."
COMPETITOR_OF:
  description: "[One company] competes with {another}."
  subject: Organization
  object: Organization
  symmetric: true
  examples:
    - "[Acme] competes with {Norrow}."
    - "The main competitors of [Halvex] include {Beta Air}."
    - "[Kvarn] is a rival of {Solvik}."
    - "[Tidal] faces competition from {Marlow Group}."
    - "[Orion] overtook its competitor {Delta Foods}."
MERGED_WITH:
  description: "[One company] merged with {another}."
  subject: Organization
  object: Organization
  symmetric: true
  examples:
    - "[Acme] merged with {Norrow} in 1998."
    - "The company was formed by the merger of [Halvex] and {Beta Air}."
    - "[Kvarn] and {Solvik} merged to form a new group."
    - "[Tidal] completed its merger with {Marlow Group}."
    - "[Orion] was merged into {Delta Foods}."
PRODUCT_OR_SERVICE_OF:
  description: "[The product] is a product or service of {the company}."
  subject: [Object, Organization]
  object: Organization
  examples:
    - "{Acme} makes [pumps]."
    - "[Skyline] is a product developed by {Norrow}."
    - "{Halvex} is a company that provides [insurance]."
    - "{Kvarn} launched [PayQuick] in 2012."
    - "{Orion} is a manufacturer of [bicycles]."
BRAND_OF:
  description: "[The brand] is a brand of {the company}."
  subject: [Object, Organization]
  object: Organization
  examples:
    - "[Skyline] is a brand of {Norrow}."
    - "{Acme} sells shoes under the [Stride] brand."
    - "The brands of {Halvex} include [Freshly]."
    - "[Tidal] is a trademark owned by {Marlow Group}."
    - "{Orion} markets its beer as [Golden Bay]."
TRADED_ON:
  description: "[The company] is listed on {the exchange}."
  subject: Organization
  object: Organization
  examples:
    - "[Acme] is listed on the {London Stock Exchange}."
    - "Shares of [Norrow] are traded on {Nasdaq}."
    - "[Halvex] went public on the {New York Stock Exchange} in 2004."
    - "[Kvarn] trades on {Euronext} under the symbol KVN."
    - "[Orion] is a public company quoted on the {Tokyo Stock Exchange}."
REGULATED_BY:
  description: "[The company] is regulated by {the authority}."
  subject: Organization
  object: Organization
  examples:
    - "[Acme] is regulated by the {Financial Conduct Authority}."
    - "The {Central Bank} supervises [Norrow]."
    - "[Halvex] is licensed by the {Gambling Commission}."
    - "[Kvarn] received approval from the {Food and Drug Administration}."
    - "[Orion] is registered with the {Securities and Exchange Commission}."
