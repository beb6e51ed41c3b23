-- Format 3. store/migrations.py has the Python steps that follow this script.

-- The files that this graph was exported to, which are never read as sources.
CREATE TABLE exports (
    name   TEXT PRIMARY KEY,  -- formed like documents.source
    digest TEXT NOT NULL
) WITHOUT ROWID;

-- So that a moved file is known by its content.
CREATE INDEX documents_by_digest ON documents (digest);

ALTER TABLE corrections RENAME COLUMN sealed TO redacted;
DROP INDEX corrections_sealed;
CREATE INDEX corrections_redacted ON corrections (id) WHERE redacted;

-- Why a correction has put a found entity where it is, in words for the user.
ALTER TABLE originals ADD COLUMN reason TEXT;
UPDATE originals SET reason = (
    SELECT iif(kind = 'known', 'in the list of known entities', 'correction ' || c.id)
    FROM bindings JOIN corrections c ON c.id = correction
    WHERE found = originals.id AND kind IN ('merge', 'split', 'known') ORDER BY kind, c.id
);
