-- What is true of the whole file. It has one row.
CREATE TABLE installation (
    id             INTEGER PRIMARY KEY CHECK (id = 1),
    application_id INTEGER,                   -- Its Discord application, once that is known.
    migrated_after INTEGER NOT NULL DEFAULT 0 -- The last journal entry before the last migration.
);
INSERT INTO installation (id) VALUES (1);

-- Each date on which the bot has run, in the order seen. Ages are counted in these rows.
CREATE TABLE days (
    number     INTEGER PRIMARY KEY,
    date       TEXT NOT NULL UNIQUE,
    last_entry INTEGER NOT NULL -- The journal's newest entry when the date was first seen.
);

-- The Discord servers that have data here.
CREATE TABLE memberships (
    guild_id       INTEGER PRIMARY KEY,
    application_id INTEGER, -- The application last seen in it. Formats 1 and 2 did not say.
    removed_on     INTEGER  -- The number of the day on which the bot was found to be gone.
);
-- A countdown that was under way begins again, since a wrong clock may have started it.
INSERT INTO memberships (guild_id, removed_on)
SELECT coalesce(guild_id, id), iif(count(removed_at) = count(*), 1, NULL)
FROM servers WHERE id GROUP BY 1;

-- This drops `removed_at`. DROP COLUMN can corrupt a table before SQLite 3.35.5.
CREATE TABLE new_servers (
    id           INTEGER PRIMARY KEY,
    serial       INTEGER NOT NULL DEFAULT 0,
    greeted      INTEGER NOT NULL DEFAULT 0,
    settings     TEXT NOT NULL DEFAULT '{}',
    replacements TEXT NOT NULL DEFAULT '{}',
    guild_id     INTEGER,
    party        TEXT NOT NULL DEFAULT '{}'
);
INSERT INTO new_servers
SELECT id, serial, greeted, settings, replacements, guild_id, party FROM servers;
DROP TABLE servers;
ALTER TABLE new_servers RENAME TO servers;
CREATE INDEX servers_by_guild ON servers (guild_id) WHERE guild_id IS NOT NULL;

-- The copies that a migration or a restore left beside the database, and the day each was found.
CREATE TABLE spare_copies (
    name     TEXT PRIMARY KEY,
    found_on INTEGER NOT NULL
);

-- The day on which nothing was found to use a map.
ALTER TABLE maps ADD COLUMN unused_since INTEGER;

-- The journal lasts as long as its campaign. An aged entry keeps its story, and cannot be undone.
ALTER TABLE journal ADD COLUMN aged INTEGER NOT NULL DEFAULT 0;
-- These keep housekeeping and undo from reading a campaign's whole history.
CREATE INDEX journal_not_aged ON journal (id) WHERE NOT aged;
CREATE INDEX journal_with_images ON journal (server_id, id) WHERE changes IS NOT NULL;
CREATE INDEX journal_by_root ON journal (root_id) WHERE root_id IS NOT NULL;

-- A turn's id now comes from the campaign's serial, which must not give out an old turn's number.
UPDATE servers SET serial = max(serial, coalesce((
    SELECT max(turn) FROM turn_cards WHERE server_id = servers.id), 0), coalesce((
    SELECT max(json_extract(doc, '$.turn')) FROM scenes
    WHERE server_id = servers.id AND json_valid(doc)), 0));

-- Formats 1 and 2 kept no record of whom the party had seen, so whoever is in the fog is unknown.
UPDATE characters SET doc = json_set(
    doc,
    '$.format', 3,
    '$.unknown', json(iif(json_extract(doc, '$.fighter.in_fog'), 'true', 'false')),
    '$.met', json(iif(scene_id IS NOT NULL AND NOT secret, 'true', 'false')),
    '$.stem', iif(
        secret AND rtrim(name, '0123456789') = squad || ' ', squad, NULL))
WHERE json_valid(doc);

ALTER TABLE characters ADD COLUMN died_unseen INTEGER NOT NULL DEFAULT 0;

-- The choices on one drawing of a message. An id is random, so that none is given out twice.
CREATE TABLE drawings (
    id        INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL,
    entry_id  INTEGER,                  -- The command that it answered, if that is in the journal.
    scene_id  INTEGER,
    turn      INTEGER,                  -- The scene's turn at the time.
    user_id   INTEGER,                  -- Who asked for it.
    live      TEXT,                     -- Which of its scene's live messages it is.
    shown     TEXT NOT NULL DEFAULT '', -- For one of those, a digest of what Discord last took.
    day       INTEGER NOT NULL,
    offers    TEXT NOT NULL
);
CREATE UNIQUE INDEX drawings_live ON drawings (server_id, scene_id, live) WHERE live IS NOT NULL;
CREATE INDEX drawings_by_server ON drawings (server_id);
CREATE INDEX drawings_by_entry ON drawings (entry_id) WHERE entry_id IS NOT NULL;
CREATE INDEX drawings_by_user ON drawings (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX drawings_by_day ON drawings (day) WHERE entry_id IS NULL AND live IS NULL;

-- Posted buttons carry their entry's id, so their drawing takes it. Run turn was a kind of Tap.
INSERT INTO drawings (id, server_id, entry_id, scene_id, user_id, day, offers)
SELECT id, server_id, id, nullif(scene_id, 0), user_id, 1,
    replace(replace(json_extract(doc, '$.offers'),
        '"kind":"Tap"', '"kind":"OpenPanel"'), ',"verb":"panel"}', '}')
FROM journal WHERE iif(json_valid(doc), json_array_length(doc, '$.offers'), 0);
UPDATE journal SET doc = json_remove(doc, '$.offers') WHERE json_valid(doc);

-- A menu was stored as an entry with nothing to tell.
DELETE FROM journal
WHERE changes IS NULL AND press IS NULL AND root_id IS NULL
AND iif(json_valid(doc), json_array_length(doc, '$.events') = 0, 0);
UPDATE drawings SET entry_id = NULL WHERE entry_id NOT IN (SELECT id FROM journal);

-- A reveal points at its entry. Earlier ones copied it, and are known by their button.
ALTER TABLE journal ADD COLUMN reveals INTEGER;
UPDATE journal SET reveals = (
    SELECT min(secret.id) FROM journal AS secret
    WHERE secret.id < journal.id AND secret.id >= journal.root_id
    AND secret.server_id = journal.server_id
    AND journal.root_id IN (secret.id, secret.root_id)
    AND secret.id IN (SELECT id FROM drawings WHERE instr(offers, '"kind":"Reveal"'))
    AND iif(json_valid(secret.doc), json_extract(secret.doc, '$.events[0]'), NULL)
        = json_extract(journal.doc, '$.events[0]'))
WHERE root_id IS NOT NULL AND json_valid(doc) AND json_extract(doc, '$.heard') != 'nothing'
AND (press IS NULL OR press LIKE '%:reveal');

-- /recap reads only the entries that may have something to tell. Earlier ones are judged roughly.
ALTER TABLE journal ADD COLUMN notable INTEGER NOT NULL DEFAULT 1;
UPDATE journal SET notable = 0 WHERE reveals IS NOT NULL OR NOT (
    id IN (SELECT min(id) FROM journal WHERE scene_id GROUP BY server_id, scene_id)
    OR instr(doc, '"kind":"wounded"') OR instr(doc, '"kind":"fated"') OR instr(doc, '"kind":"owed"')
    OR instr(doc, '"milestone":true') OR instr(doc, '"epic_failure":true')
    OR instr(doc, '"faces":[12,') OR instr(doc, '"text":"“') OR doc GLOB '*"injury":"[^"]*'
    OR instr(doc, '"outcome":"caught"') OR instr(doc, '"outcome":"escaped"')
    OR (instr(doc, '"veils":{"') AND NOT instr(doc, '"kind":"rolled"')));
CREATE INDEX journal_notable ON journal (server_id, id) WHERE notable AND NOT undone;
CREATE INDEX journal_voids ON journal (server_id) WHERE press LIKE '%:void';

-- A map with things in it, which belongs to the campaign and remembers.
CREATE TABLE sites (
    server_id INTEGER NOT NULL,
    id        INTEGER NOT NULL,
    name      TEXT NOT NULL,
    doc       TEXT NOT NULL,
    PRIMARY KEY (server_id, id)
);

ALTER TABLE turn_cards ADD COLUMN exploring INTEGER NOT NULL DEFAULT 0;

-- Portraits, and the texts and pictures of handouts. Like maps, each is kept once under a digest.
CREATE TABLE media (
    server_id    INTEGER NOT NULL,
    key          TEXT NOT NULL,
    unused_since INTEGER,
    content      BLOB NOT NULL,
    PRIMARY KEY (server_id, key)
);

-- The key of the portrait that is attached to a turn card.
ALTER TABLE turn_cards ADD COLUMN face TEXT NOT NULL DEFAULT '';
