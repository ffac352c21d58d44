// The trail's tables in `trail.db`.

export const PENDING_MIGRATIONS = [
  // A database of format 1 has these already.
  `CREATE TABLE IF NOT EXISTS waiting (session TEXT NOT NULL, path TEXT NOT NULL, change TEXT NOT NULL, PRIMARY KEY (session, path)) STRICT, WITHOUT ROWID;
   CREATE TABLE IF NOT EXISTS offers (id TEXT PRIMARY KEY, session TEXT NOT NULL, changes TEXT NOT NULL) STRICT;
   CREATE INDEX IF NOT EXISTS waiting_deletions ON waiting (session, change ->> 'at') WHERE change ->> 'current' IS NULL;
   CREATE TABLE IF NOT EXISTS seen (session TEXT NOT NULL, path TEXT NOT NULL, PRIMARY KEY (session, path)) STRICT, WITHOUT ROWID;
   CREATE TABLE IF NOT EXISTS journal (id INTEGER PRIMARY KEY, record TEXT NOT NULL) STRICT;`,
  // A path may have several changes waiting. A row with no path is a summary, whose changes are in `summarised`.
  `ALTER TABLE waiting RENAME TO waiting_by_path;
   CREATE TABLE waiting (seq INTEGER PRIMARY KEY AUTOINCREMENT, session TEXT NOT NULL, path TEXT, change TEXT NOT NULL) STRICT;
   INSERT INTO waiting (session, path, change)
     SELECT session, path, iif(change ->> 'isNoise', json_set(change, '$.cause', 'background'), change) FROM waiting_by_path;
   DROP TABLE waiting_by_path;
   CREATE INDEX waiting_by_session ON waiting (session, path);
   UPDATE offers SET changes = (
     SELECT json_group_array(seq) FROM json_each(offers.changes) AS told JOIN waiting
     ON waiting.session = offers.session AND waiting.path = told.value ->> 'path'
     WHERE change ->> '$.current.hash' IS told.value ->> '$.current.hash');
   ALTER TABLE offers ADD COLUMN at INTEGER NOT NULL DEFAULT 0;
   CREATE TABLE summarised (session TEXT NOT NULL, path TEXT NOT NULL, summary INTEGER NOT NULL, change TEXT NOT NULL, UNIQUE (session, path)) STRICT;
   CREATE INDEX summarised_by_summary ON summarised (summary);
   CREATE TRIGGER summary_gone AFTER DELETE ON waiting WHEN old.path IS NULL BEGIN DELETE FROM summarised WHERE summary = old.seq; END;
   CREATE TABLE dropped (session TEXT NOT NULL, path TEXT NOT NULL, change TEXT NOT NULL, latest TEXT, UNIQUE (session, path, change)) STRICT;
   CREATE INDEX dropped_by_latest ON dropped (session, latest);`,
]

export const TEXTS_IN_USE = ['waiting', 'summarised', 'dropped']
  .flatMap((table) =>
    ['known.hash', 'known.basis', 'current.hash'].map(
      (field) => `SELECT change ->> '$.${field}' FROM ${table}`,
    ),
  )
  .join(' UNION ALL ')
