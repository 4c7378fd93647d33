-- A tournament in format 1, as SQLite dumps it. It must stay readable.
BEGIN TRANSACTION;
CREATE TABLE arena_entries (
    id    INTEGER PRIMARY KEY,
    place INTEGER,
    name  TEXT NOT NULL,
    entry TEXT NOT NULL -- JSON
);
INSERT INTO "arena_entries" VALUES(1,0,'Jürgen''); DROP TABLE arena_games; --','{"name":"Jürgen''); DROP TABLE arena_games; --","kind":"lisp","path":"j.lisp","source":"OyBK/HJnZW4A","hash":"1","options":{},"authors":"Jürgen","warnings":["setq"]}');
INSERT INTO "arena_entries" VALUES(2,1,'engine','{"name":"engine","kind":"builtin","path":"engine","hash":"2","options":{"threads":2}}');
INSERT INTO "arena_entries" VALUES(3,2,'broken','{"name":"broken","kind":"lisp","path":"","hash":"3","options":{},"refused":"line 1"}');
CREATE TABLE arena_games (
    black       INTEGER  NOT NULL,
    white       INTEGER  NOT NULL,
    round       INTEGER  NOT NULL,
    winner      SMALLINT NOT NULL, -- 0 nobody, 1 Black, 2 White
    black_fault SMALLINT NOT NULL, -- 0 none, 1 time-out, 2 error, 3 illegal move, 4 retired
    white_fault SMALLINT NOT NULL,
    black_us    BIGINT   NOT NULL, -- thinking time in microseconds
    white_us    BIGINT   NOT NULL,
    swapped     BOOLEAN  NOT NULL, -- swap2 gave "black", the first seat, the white stones
    ending      TEXT     NOT NULL,
    moves       BLOB   NOT NULL, -- a varint each: row * width + column
    PRIMARY KEY (black, white, round)
) WITHOUT ROWID;
INSERT INTO "arena_games" VALUES(1,2,0,2,1,0,3600000000,0,0,'time',X'8C019C02');
INSERT INTO "arena_games" VALUES(2,1,0,0,0,0,0,1,1,'move cap',X'');
CREATE TABLE arena_openings (
    number INTEGER PRIMARY KEY,
    moves  TEXT NOT NULL
);
INSERT INTO "arena_openings" VALUES(0,'h8');
CREATE TABLE arena_notes (
    black INTEGER NOT NULL,
    white INTEGER NOT NULL,
    round INTEGER NOT NULL,
    notes BLOB    NOT NULL,
    PRIMARY KEY (round, black, white)
);
CREATE TABLE arena_remarks (
    black   INTEGER  NOT NULL,
    white   INTEGER  NOT NULL,
    round   INTEGER  NOT NULL,
    side    SMALLINT NOT NULL, -- 0 Black, 1 White
    remarks TEXT     NOT NULL, -- JSON
    PRIMARY KEY (black, white, round, side)
);
INSERT INTO "arena_remarks" VALUES(1,2,0,0,'{"reason":"late","output":"a\u0000b"}');
CREATE TABLE arena_tournament (
    version  INTEGER NOT NULL,
    settings TEXT    NOT NULL, -- JSON
    format   TEXT    NOT NULL, -- JSON
    rounds   INTEGER NOT NULL,
    finished BOOLEAN NOT NULL
);
INSERT INTO "arena_tournament" VALUES(1,'{"blind":false,"rules":{"Width":19,"Height":15,"K":5,"Rule":1},"seed":18446744073709551615,"move_time":1000000000,"strict":false,"limits":{"nodes":500}}','{}',1,0);
COMMIT;
