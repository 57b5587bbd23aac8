-- A frozen sample of the store's versions and runs. RECIPE stands for the file's path.
BEGIN TRANSACTION;
CREATE TABLE recipe_versions (
            path TEXT NOT NULL, number INTEGER NOT NULL, at REAL NOT NULL, kind TEXT NOT NULL, reason TEXT NOT NULL,
            meaning TEXT NOT NULL, text TEXT NOT NULL, PRIMARY KEY (path, number));
INSERT INTO "recipe_versions" VALUES('RECIPE',1,1700000000,'save','first','5574818a88e5067d47625593a8372122','steps: [action: back]');
INSERT INTO "recipe_versions" VALUES('RECIPE',2,1700000000,'heal','renamed','e0d196185770fc824f2491300e54911a','steps: [action: reload]');
CREATE TABLE run_steps (
            run INTEGER NOT NULL, position INTEGER NOT NULL, step_id TEXT NOT NULL, status TEXT NOT NULL,
            found_by TEXT, seconds REAL NOT NULL, PRIMARY KEY (run, position)) WITHOUT ROWID;
INSERT INTO "run_steps" VALUES(1,0,'back','done','recorded',0.5);
CREATE TABLE runs (
            id INTEGER PRIMARY KEY, recipe TEXT NOT NULL, run_id TEXT NOT NULL, name TEXT NOT NULL, version INTEGER,
            at REAL NOT NULL, status TEXT NOT NULL, seconds REAL NOT NULL, model_calls INTEGER NOT NULL,
            model_cost REAL NOT NULL, failed_step INTEGER, reason TEXT NOT NULL, bundle TEXT, flag TEXT NOT NULL);
INSERT INTO "runs" VALUES(1,'RECIPE','run-1','r',1,1700000000,'done',0.0,0,0.0,NULL,'',NULL,'');
CREATE TABLE schema_versions (part TEXT PRIMARY KEY, version INTEGER NOT NULL);
INSERT INTO "schema_versions" VALUES('versions',1);
INSERT INTO "schema_versions" VALUES('runs',1);
CREATE INDEX runs_by_recipe ON runs (recipe, version);
COMMIT;
