-- Format 3. store/migrations.py has the Python steps that follow this script.

-- Every file that the graph has read, so that no export overwrites one.
CREATE TABLE files_read (name TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO files_read SELECT DISTINCT source FROM documents WHERE source NOT NULL;

-- Documents that have lost text, which may be left in unused parts of the file until a VACUUM.
CREATE TABLE erasures (name TEXT PRIMARY KEY, source TEXT) WITHOUT ROWID;
CREATE INDEX erasures_by_source ON erasures (source);
-- Earlier formats could keep text that was edited out, so an older graph is rewritten once.
INSERT INTO erasures SELECT '', NULL FROM meta LIMIT 1;
DELETE FROM meta WHERE key = 'has_traces';

-- The hash of the code, word lists, schema and weights that read the document.
ALTER TABLE documents ADD COLUMN rules TEXT NOT NULL DEFAULT '';
CREATE INDEX documents_by_rules ON documents (rules);

-- So that a moved file is known by its content.
CREATE INDEX documents_by_digest ON documents (digest);

DROP TABLE offers;
ALTER TABLE corrections RENAME COLUMN sealed TO redacted;
DROP INDEX corrections_sealed;
CREATE INDEX corrections_redacted ON corrections (id) WHERE redacted;

-- What a rename or a split is about now has the same slot as what a merge keeps.
UPDATE bindings SET slot = 'kept' WHERE slot IN ('', correction);

-- Why a correction has put a found entity where it is, in words for the user.
ALTER TABLE originals ADD COLUMN reason TEXT;
UPDATE originals SET reason = (
    SELECT iif(kind = 'known', 'in the list of known entities', 'correction ' || c.id)
    FROM bindings JOIN corrections c ON c.id = correction
    WHERE found = originals.id AND kind IN ('merge', 'split', 'known') ORDER BY kind, c.id
);

-- When each asserted, lasting fact held, as ISO days. identity/periods.py explains the bounds.
CREATE TABLE periods (
    fact           TEXT PRIMARY KEY,
    object         TEXT NOT NULL,
    object_type    TEXT NOT NULL,  -- as it was when `team` was worked out
    team           TEXT,  -- people in one team at one object can be colleagues
    sightings      TEXT NOT NULL,  -- JSON: qualifiers from documents' dates, deaths and successors
    possible_from  TEXT NOT NULL,
    possible_until TEXT NOT NULL,
    known_from     TEXT,
    known_until    TEXT,
    current_until  TEXT,
    likely_until   TEXT
) WITHOUT ROWID;
CREATE INDEX periods_by_object ON periods (object, object_type);

-- The facts that can end one another, as identity/succession.py explains.
CREATE TABLE claims (
    fact      TEXT NOT NULL,
    place     TEXT NOT NULL,
    seat      TEXT NOT NULL,
    holder    TEXT NOT NULL,
    first     TEXT NOT NULL,
    last      TEXT NOT NULL,
    seen      TEXT NOT NULL,
    is_told   INTEGER NOT NULL,
    documents INTEGER NOT NULL,
    PRIMARY KEY (fact, place, seat)
) WITHOUT ROWID;
CREATE INDEX claims_by_place ON claims (place);
CREATE INDEX claims_by_holder ON claims (holder);

-- The evidence gains a last member: the marked words, where the extractor knows them. An argument
-- may now be its offset and length in the quote.
UPDATE statements SET evidence = json_insert(evidence, '$[#]', json('[]'));

-- A text is stored once, cut into its sentences, so a quote is read without its whole document.
CREATE TABLE sentences (
    id      INTEGER PRIMARY KEY,  -- its document's key times 2^32, plus its offset there
    text    TEXT NOT NULL,
    gap     TEXT NOT NULL,  -- what follows it, up to the next sentence
    implied TEXT NOT NULL  -- words that it only stands for: the name behind "she", and its relations
);
ALTER TABLE texts RENAME TO remainders;
ALTER TABLE remainders RENAME COLUMN text TO head;  -- what stands before the first sentence
CREATE VIEW texts AS SELECT document, head || coalesce((
    SELECT group_concat(text || gap, '') FROM (
        SELECT * FROM sentences WHERE id >= document << 32 AND id < (document + 1) << 32 ORDER BY id
    )), '') AS text, pages, parse FROM remainders;

-- The quote is '' if it is the sentence at `start`. store/sql.py has the expression that reads it.
ALTER TABLE statements RENAME COLUMN quote TO excerpt;
ALTER TABLE statements ADD COLUMN start INTEGER AS (json_extract(evidence, '$[0]'));
ALTER TABLE statements ADD COLUMN stop INTEGER AS (json_extract(evidence, '$[1]'));

-- The search index, which keeps no copy of the text.
CREATE VIEW titled_sentences AS
    SELECT id, text, implied, title FROM sentences CROSS JOIN documents ON key = id >> 32;
CREATE VIRTUAL TABLE search USING fts5(
    text, implied, title, content = titled_sentences, content_rowid = id,
    tokenize = 'unicode61 remove_diacritics 2'
);
CREATE VIRTUAL TABLE sentence_words USING fts5vocab(search, row);
-- A row a document, with "sells_sell" for each inflected word in it. A pair whose words begin
-- differently is there both ways: "sold_sell" and "sell_sold".
CREATE VIRTUAL TABLE inflections USING fts5(
    pairs, detail = none, columnsize = 0, tokenize = 'unicode61 remove_diacritics 2 tokenchars _'
);
CREATE VIRTUAL TABLE inflection_pairs USING fts5vocab(inflections, row);

-- Sentences that quote or report someone. The speaker is one of referents.mentions, as it is written
-- there, so it follows every merge and split.
CREATE TABLE quotations (
    document   INTEGER NOT NULL,
    start      INTEGER NOT NULL,
    stop       INTEGER NOT NULL,
    speaker    TEXT NOT NULL,
    direct     INTEGER NOT NULL,
    confidence REAL NOT NULL,
    PRIMARY KEY (document, start, speaker)
) WITHOUT ROWID;

-- The documents that the last ingest added or edited. `kept` has, as JSON, the offsets of the cited
-- sentences that the earlier version had too.
CREATE TABLE additions (name TEXT PRIMARY KEY, kept TEXT NOT NULL) WITHOUT ROWID;

-- The chance that a profile is not its entity's, by which `review` ranks merges.
ALTER TABLE profiles ADD COLUMN doubt REAL NOT NULL DEFAULT 0;
DROP INDEX profiles_guessed;
CREATE INDEX profiles_doubted ON profiles (doubt) WHERE doubt >= 0.05;

-- Whether an identifier comes from the shipped tables, and not from the user's list.
ALTER TABLE identifiers ADD COLUMN shipped INTEGER NOT NULL DEFAULT 0;
CREATE INDEX profiles_linked ON profiles (entity) WHERE instr(profile, '"link":');

-- The blocks in which a profile's short and former names would be.
CREATE TABLE short_name_keys (
    block   TEXT NOT NULL,
    type    TEXT NOT NULL,
    profile TEXT NOT NULL,
    PRIMARY KEY (block, profile, type)  -- SQLite 3.40 reports a false NULL if a key skips a column
) WITHOUT ROWID;
