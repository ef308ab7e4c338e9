-- State is stored as JSON documents. The columns beside a document are copies of its fields,
-- kept for look-ups. `serial` is the last id given to a character, scene, choice or incident.
CREATE TABLE servers (
    id           INTEGER PRIMARY KEY,
    serial       INTEGER NOT NULL DEFAULT 0,
    greeted      INTEGER NOT NULL DEFAULT 0,
    removed_at   INTEGER,
    settings     TEXT NOT NULL DEFAULT '{}',
    replacements TEXT NOT NULL DEFAULT '{}'
);

CREATE TABLE characters (
    server_id INTEGER NOT NULL,
    id        INTEGER NOT NULL,
    name      TEXT NOT NULL,
    player_id INTEGER,
    scene_id  INTEGER,
    alive     INTEGER NOT NULL,
    secret    INTEGER NOT NULL,
    template  INTEGER NOT NULL,
    team      TEXT NOT NULL,
    squad     TEXT,
    encounter TEXT,
    chosen    INTEGER NOT NULL,
    links     TEXT NOT NULL,
    doc       TEXT NOT NULL,
    PRIMARY KEY (server_id, id)
);
CREATE INDEX characters_by_player ON characters (player_id) WHERE player_id IS NOT NULL;

CREATE TABLE scenes (
    server_id INTEGER NOT NULL,
    id        INTEGER NOT NULL,
    ended     INTEGER NOT NULL,
    doc       TEXT NOT NULL,
    PRIMARY KEY (server_id, id)
);

-- Where a scene is on Discord. Kept apart from the scene, because undo must not touch it.
CREATE TABLE places (
    server_id  INTEGER NOT NULL,
    scene_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    thread_id  INTEGER,
    tracker_id INTEGER,
    PRIMARY KEY (server_id, scene_id)
);

-- A DM does not say which servers a user shares with the bot, so GMs' servers are remembered.
CREATE TABLE seats (
    user_id     INTEGER NOT NULL,
    server_id   INTEGER NOT NULL,
    server_name TEXT NOT NULL,
    channel_id  INTEGER NOT NULL,
    scene_id    INTEGER,
    picked      INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, server_id)
);
CREATE INDEX seats_by_server ON seats (server_id);

-- One row for each command or button press. Buttons carry these ids, so none is ever reused.
CREATE TABLE journal (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id   INTEGER NOT NULL,
    scene_id    INTEGER NOT NULL,         -- The undo stack: 0 is the server's own.
    channel_id  INTEGER NOT NULL,
    user_id     INTEGER NOT NULL,
    at          INTEGER NOT NULL,
    interaction TEXT NOT NULL,
    press       TEXT,                     -- The button that this used up.
    root_id     INTEGER,                  -- The command that this is a later step of.
    undone      INTEGER NOT NULL DEFAULT 0,
    players     TEXT NOT NULL,            -- Whose characters appear in it, as ' 1 2 '.
    doc         TEXT NOT NULL,
    changes     TEXT                      -- Before-images, or NULL if there is nothing to undo.
);
-- Its last two columns let /privacy find a user's servers without reading the entries.
CREATE INDEX journal_by_server ON journal (server_id, id, user_id, players);
CREATE INDEX journal_by_scene ON journal (server_id, scene_id, id);
CREATE UNIQUE INDEX journal_by_interaction ON journal (interaction, server_id);
CREATE UNIQUE INDEX journal_by_press ON journal (server_id, press) WHERE press IS NOT NULL;
