-- Format 1. A later format is a further numbered file, which is run on graphs of the one before.

CREATE TABLE meta (key TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;

-- What each document says. These rows depend on that document alone, but for statements.fact.

CREATE TABLE documents (
    key      INTEGER PRIMARY KEY,
    name     TEXT NOT NULL UNIQUE,
    source   TEXT,  -- the file, which may hold many records; NULL for a pipe or a caller's text
    digest   TEXT NOT NULL,  -- of the text and its metadata as they were read
    bytes    TEXT,  -- the digest of a file that is slow to read
    pipeline TEXT NOT NULL,  -- the versions of the model, rules and schema that read it
    parsed   INTEGER NOT NULL,  -- whether it came with its parse
    words    INTEGER NOT NULL,
    language TEXT NOT NULL,
    detected INTEGER NOT NULL,  -- whether the language was detected, rather than given
    title    TEXT,
    date     TEXT,
    url      TEXT,
    file_date TEXT
);
CREATE INDEX documents_by_source ON documents (source);

CREATE TABLE texts (
    document INTEGER PRIMARY KEY,
    text     TEXT NOT NULL,
    pages    TEXT NOT NULL,  -- JSON: the offset of each page
    parse    TEXT  -- CoNLL-U
);

CREATE TABLE referents (
    document INTEGER NOT NULL,
    profile  TEXT NOT NULL,  -- profiles.id; for a Concept or Time, which has none, entities.id
    names    TEXT NOT NULL,  -- JSON: every form, cleaned and as written
    mentions TEXT NOT NULL,  -- JSON: pairs of offsets
    PRIMARY KEY (document, profile)
) WITHOUT ROWID;
CREATE INDEX referents_by_profile ON referents (profile);

CREATE TABLE statements (
    document   INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    subject    TEXT NOT NULL,  -- referents.profile, like object
    relation   TEXT NOT NULL,
    object     TEXT NOT NULL,
    negated    INTEGER NOT NULL,
    modality   TEXT,
    speaker    TEXT,
    qualifiers TEXT NOT NULL,  -- JSON
    confidence REAL NOT NULL,
    quote      TEXT NOT NULL,
    evidence   TEXT NOT NULL,  -- JSON: [start, end, predicate, arguments, extractors, links, page]
    fact       TEXT NOT NULL,  -- names no fact when both ends proved to be one entity
    UNIQUE (document, number)
);
CREATE INDEX statements_by_fact ON statements (fact);

-- Who is who.

CREATE TABLE profiles (
    id        TEXT PRIMARY KEY,
    block     TEXT NOT NULL,
    profile   TEXT NOT NULL,  -- JSON: the name and what tells its bearer from namesakes
    documents INTEGER NOT NULL,
    entity    TEXT NOT NULL,
    reason    TEXT NOT NULL  -- why it belongs to that entity
) WITHOUT ROWID;
CREATE INDEX profiles_by_block ON profiles (block);
CREATE INDEX profiles_by_entity ON profiles (entity);

-- The short names that could stand for a profile.
CREATE TABLE offers (
    block   TEXT NOT NULL,
    type    TEXT NOT NULL,
    tie     TEXT NOT NULL,
    profile TEXT NOT NULL,
    PRIMARY KEY (block, type, tie, profile)
) WITHOUT ROWID;

CREATE TABLE names (
    profile   TEXT NOT NULL,
    name      TEXT NOT NULL,
    folded    TEXT NOT NULL,
    documents INTEGER NOT NULL,
    PRIMARY KEY (profile, name)
) WITHOUT ROWID;
CREATE INDEX names_by_folded ON names (folded);

-- The graph.

CREATE TABLE entities (id TEXT PRIMARY KEY, name TEXT NOT NULL, type TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE facts (
    id         TEXT PRIMARY KEY,
    subject    TEXT NOT NULL,
    relation   TEXT NOT NULL,
    object     TEXT NOT NULL,
    negated    INTEGER NOT NULL,
    modality   TEXT,
    speaker    TEXT,
    qualifiers TEXT NOT NULL,  -- JSON
    confidence REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX facts_by_subject ON facts (subject);
CREATE INDEX facts_by_object ON facts (object);

-- What each commit added, altered or removed, as JSON lists. Projections catch up from here.
CREATE TABLE changes (
    revision  INTEGER PRIMARY KEY,
    documents TEXT NOT NULL,
    entities  TEXT NOT NULL,
    facts     TEXT NOT NULL
);
