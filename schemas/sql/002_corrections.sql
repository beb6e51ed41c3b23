-- Format 2: the user's corrections and list of known entities, and what they do to the graph.

-- What the user has said. All else in this file follows from these rows and the documents.
CREATE TABLE corrections (
    id          TEXT PRIMARY KEY,
    kind        TEXT NOT NULL,  -- merge, split, rename, reject, confirm or known
    rule        TEXT NOT NULL,  -- JSON, as in a file of corrections
    number      INTEGER NOT NULL,  -- rising; only `undo` reads it
    sealed      INTEGER NOT NULL,  -- whether hashes stand for words of removed documents
    replaced_by INTEGER  -- the number of a later correction, whose undoing brings this one back
) WITHOUT ROWID;
CREATE INDEX corrections_by_kind ON corrections (kind, number);
CREATE INDEX corrections_sealed ON corrections (id) WHERE sealed;

-- The documents and blocks in which a change can alter what a correction refers to.
CREATE TABLE anchors (
    key        TEXT NOT NULL,
    correction TEXT NOT NULL,
    PRIMARY KEY (key, correction)
) WITHOUT ROWID;
CREATE INDEX anchors_by_correction ON anchors (correction);

-- The entity that the identity rules found, before merges and the list of known entities.
ALTER TABLE profiles ADD COLUMN found TEXT NOT NULL DEFAULT '';
UPDATE profiles SET found = entity;

-- The found entities that each part of a correction refers to.
CREATE TABLE bindings (
    correction TEXT NOT NULL,
    slot       TEXT NOT NULL,
    found      TEXT NOT NULL,
    PRIMARY KEY (correction, slot, found)
) WITHOUT ROWID;
CREATE INDEX bindings_by_found ON bindings (found);

-- Found entities that a correction refers to, as they were found, and what they have become.
CREATE TABLE originals (
    id     TEXT PRIMARY KEY,
    name   TEXT NOT NULL,
    type   TEXT NOT NULL,
    entity TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX originals_by_entity ON originals (entity);

CREATE TABLE identifiers (
    entity TEXT NOT NULL,
    scheme TEXT NOT NULL,
    value  TEXT NOT NULL,
    PRIMARY KEY (entity, scheme)
) WITHOUT ROWID;

-- The facts that each rejection and confirmation applies to.
CREATE TABLE rulings (
    fact       TEXT NOT NULL,
    correction TEXT NOT NULL,
    PRIMARY KEY (fact, correction)
) WITHOUT ROWID;
CREATE INDEX rulings_by_correction ON rulings (correction);

-- Those facts as they were. `facts` lacks the rejected, and has the confirmed at confidence 1.
CREATE TABLE judged_facts (
    id         TEXT PRIMARY KEY,
    subject    TEXT NOT NULL,
    relation   TEXT NOT NULL,
    object     TEXT NOT NULL,
    negated    INTEGER NOT NULL,
    modality   TEXT,
    speaker    TEXT,
    qualifiers TEXT NOT NULL,
    confidence REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX judged_facts_by_subject ON judged_facts (subject);
CREATE INDEX judged_facts_by_object ON judged_facts (object);

-- So that `review` reads no table whole.
DROP INDEX facts_by_subject;
CREATE INDEX facts_by_subject ON facts (subject, object);
CREATE INDEX facts_denied ON facts (subject, relation, object, negated, modality, confidence)
    WHERE negated OR modality = 'denied';
CREATE INDEX facts_of_lives ON facts (subject) WHERE substr(relation, 1, 5) IN ('BORN_', 'DIED_');
CREATE INDEX entities_named ON entities (name, type) WHERE type NOT IN ('Concept', 'Time');
CREATE INDEX profiles_recurring ON profiles (documents, entity) WHERE documents > 1;
CREATE INDEX profiles_guessed ON profiles (entity) WHERE reason NOT IN ('', 'same name')
    AND instr(reason, 'a shared tie') = 0;
