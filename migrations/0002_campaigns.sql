-- A row of `servers` is now a campaign, and `server_id` in every table is that campaign's id.
-- A server's first campaign keeps the server's own id, so old rows and buttons stay valid.
ALTER TABLE servers ADD COLUMN guild_id INTEGER; -- The server of any later campaign.
ALTER TABLE servers ADD COLUMN party TEXT NOT NULL DEFAULT '{}'; -- Its clock, store and notes.
CREATE INDEX servers_by_guild ON servers (guild_id) WHERE guild_id IS NOT NULL;

-- The channels, threads and categories that a campaign claims. The rest are the first campaign's.
CREATE TABLE links (
    channel_id INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    server_id  INTEGER NOT NULL
);
CREATE INDEX links_by_guild ON links (guild_id);

ALTER TABLE characters ADD COLUMN borrower_id INTEGER;
ALTER TABLE characters ADD COLUMN away INTEGER NOT NULL DEFAULT 0;
ALTER TABLE places ADD COLUMN private INTEGER NOT NULL DEFAULT 0; -- Whether the thread is.
ALTER TABLE seats ADD COLUMN category_id INTEGER;

-- For an undo: the ids of the entries that it took back, as a JSON list.
ALTER TABLE journal ADD COLUMN reverses TEXT;
DROP INDEX journal_by_press;
CREATE UNIQUE INDEX journal_by_press ON journal (server_id, press)
WHERE press IS NOT NULL AND NOT undone;

-- The messages that tell of an entry, so that undo can strike them out.
CREATE TABLE cards (
    server_id  INTEGER NOT NULL,
    entry_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (entry_id, message_id)
);

-- Each turn card shows the journal's entries from `since` up to the next card's.
CREATE TABLE turn_cards (
    server_id  INTEGER NOT NULL,
    scene_id   INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    since      INTEGER NOT NULL,
    turn       INTEGER NOT NULL,
    for_npcs   INTEGER NOT NULL,
    title      TEXT NOT NULL,
    at         INTEGER NOT NULL,
    reminded   INTEGER NOT NULL,
    closed     INTEGER NOT NULL,
    PRIMARY KEY (server_id, scene_id, message_id)
);

-- Maps never change, so they are kept once, outside scenes and undo, under a digest of each.
CREATE TABLE maps (
    server_id INTEGER NOT NULL,
    key       TEXT NOT NULL,
    layout    TEXT NOT NULL,
    picture   BLOB NOT NULL,
    PRIMARY KEY (server_id, key)
);

-- Documents that could not be read, kept until a GM decides what becomes of them.
CREATE TABLE set_aside (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL,
    kind      TEXT NOT NULL,
    name      TEXT NOT NULL,
    player_id INTEGER,
    doc       TEXT NOT NULL,
    last_good TEXT,
    seen      INTEGER NOT NULL DEFAULT 0 -- By a GM.
);
CREATE INDEX set_aside_by_server ON set_aside (server_id);

-- A recap lists the wounds of its scene. Format 1 did not say which those were, so all count.
-- Each list goes through json(), since newer SQLite takes a subquery's result for plain text.
UPDATE characters SET doc = json_set(
    doc,
    '$.physical_trauma', json((
        SELECT json_group_array(json_set(value, '$.scene', scene_id))
        FROM json_each(doc, '$.physical_trauma'))),
    '$.mental_trauma', json((
        SELECT json_group_array(json_set(value, '$.scene', scene_id))
        FROM json_each(doc, '$.mental_trauma'))))
WHERE scene_id IS NOT NULL AND json_valid(doc);

-- Format 1 kept four kinds of state in a condition's note, and knew some injuries by name.
UPDATE characters SET doc = json_set(
    doc,
    '$.format', 2,
    '$.conditions', json((
        SELECT json_group_array(json_patch(value, json_object(
            'limbs', CASE WHEN name = 'bound' AND instr(note, 'legs') THEN
                iif(instr(note, 'hands'), 'hands and legs', 'legs') END,
            'grip', CASE WHEN name IN ('grappled', 'restrained')
                AND note IN ('rear', 'neck', 'arm', 'leg') THEN note END,
            'tactic', CASE WHEN name = 'unimpressed' THEN nullif(note, '') END,
            'location', CASE WHEN name = 'aiming' THEN (
                SELECT place.key + 1 FROM json_each(json_array(
                    'left foot', 'right foot', 'left leg', 'right leg', 'left hand', 'right hand',
                    'left shoulder & arm', 'right shoulder & arm', 'lower torso', 'upper torso',
                    'neck', 'head')) AS place
                WHERE place.value = lower(note)) END)))
        FROM (
            SELECT value, json_extract(value, '$.name') AS name, json_extract(value, '$.note') AS note
            FROM json_each(doc, '$.conditions')))),
    '$.injuries', json((
        SELECT json_group_array(json_set(
            value, '$.breath', iif(json_extract(value, '$.name') = 'Reduced Lung Capacity', 50, 100),
            '$.hands_lost', json_extract(value, '$.name') IN ('Loss of Hand', 'Loss of Arm')))
        FROM json_each(doc, '$.injuries'))))
WHERE json_valid(doc);
