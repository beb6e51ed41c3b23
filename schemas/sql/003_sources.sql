-- Format 3. store/migrations.py has the Python steps that follow this script.

-- The files that this graph was exported to, which are never read as sources.
CREATE TABLE exports (
    name   TEXT PRIMARY KEY,  -- formed like documents.source
    digest TEXT NOT NULL
) WITHOUT ROWID;

-- So that a moved file is known by its content.
CREATE INDEX documents_by_digest ON documents (digest);
