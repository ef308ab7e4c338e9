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
