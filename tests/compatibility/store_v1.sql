-- The store after a batch of three orders: paid, unknown and refused. FOLDER stands for the batch's folder.
BEGIN TRANSACTION;
CREATE TABLE batch_rows (
            id INTEGER PRIMARY KEY, batch INTEGER NOT NULL REFERENCES batches, fact TEXT NOT NULL,
            occurrence INTEGER NOT NULL, digest TEXT NOT NULL, began REAL NOT NULL DEFAULT 0,
            run_ids TEXT NOT NULL DEFAULT '', outcome TEXT NOT NULL DEFAULT '{}'
        );
INSERT INTO "batch_rows" VALUES(1,1,'586937ae46de2f984568535646726e06',0,'9dbca20730a29c76ccc37549f51eb9c5',1.79821159874403166769e+09,'20261225-151318-7210be','{"status": "done", "outputs": {}, "error": "", "bundle": "", "run_id": "20261225-151318-7210be"}');
INSERT INTO "batch_rows" VALUES(2,1,'2a186b1be7c05ae5a21ebac8b2dc83cf',0,'460508426581b720736e7328ac0d130d',1.79821159949421763421e+09,'20261225-151319-372597','{"status": "unknown", "outputs": {}, "error": "Step 3: POST http://127.0.0.1:42693/order: the server answered 502, which does not say whether it was stored; the page says \"Something went wrong\"", "bundle": "", "run_id": "20261225-151319-372597"}');
INSERT INTO "batch_rows" VALUES(3,1,'38543316de187de6c7079696b09669f3',0,'e4d27935154880cc8cbbda8ba38b3531',1.79821160040570187568e+09,'20261225-151320-28ca42','{"status": "failed", "outputs": {}, "error": "Step 3: the write was refused: POST http://127.0.0.1:42693/order: the server answered 200, saying that it failed: \"Sold out\"; the page says \"Thank you\"", "bundle": "", "run_id": "20261225-151320-28ca42"}');
CREATE TABLE batches (
            id INTEGER PRIMARY KEY, recipe TEXT NOT NULL, account TEXT NOT NULL, rows TEXT NOT NULL,
            results TEXT NOT NULL, again INTEGER NOT NULL, finished INTEGER NOT NULL DEFAULT 0
        );
INSERT INTO "batches" VALUES(1,'shop','','FOLDER/rows.csv','FOLDER/results.csv',0,1);
CREATE TABLE effect_runs (
            id INTEGER PRIMARY KEY, key TEXT NOT NULL, run_id TEXT NOT NULL, recipe TEXT NOT NULL,
            account TEXT NOT NULL, summary TEXT NOT NULL, again INTEGER NOT NULL,
            status TEXT NOT NULL DEFAULT '', outputs TEXT NOT NULL DEFAULT '{}'
        );
INSERT INTO "effect_runs" VALUES(1,'586937ae46de2f984568535646726e06','20261225-151318-7210be','shop','','buyer=Ana',0,'done','{}');
INSERT INTO "effect_runs" VALUES(2,'2a186b1be7c05ae5a21ebac8b2dc83cf','20261225-151319-372597','shop','','buyer=Ben',0,'unknown','{}');
INSERT INTO "effect_runs" VALUES(3,'38543316de187de6c7079696b09669f3','20261225-151320-28ca42','shop','','buyer=Cy',0,'failed','{}');
CREATE TABLE effects (
            id INTEGER PRIMARY KEY, run INTEGER NOT NULL REFERENCES effect_runs, run_id TEXT NOT NULL,
            step_id TEXT NOT NULL, item TEXT NOT NULL, destructive INTEGER NOT NULL, intent TEXT NOT NULL,
            sent_at REAL NOT NULL, outcome TEXT NOT NULL DEFAULT 'unknown',
            evidence TEXT NOT NULL DEFAULT 'the run ended before an answer was seen',
            reference TEXT NOT NULL DEFAULT '', url_after TEXT NOT NULL DEFAULT '', carried TEXT NOT NULL DEFAULT '{}'
        );
INSERT INTO "effects" VALUES(1,1,'20261225-151318-7210be','pay','',1,'Click #pay',1.79821159937703895564e+09,'done','accepted, record not read (POST http://127.0.0.1:42693/order: the server answered 200 as demonstrated)','http://127.0.0.1:42693/thanks','http://127.0.0.1:42693/thanks','{"values": {}, "outputs": {}, "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 33.0, "accepted": true, "confirmed": false}');
INSERT INTO "effects" VALUES(2,2,'20261225-151319-372597','pay','',1,'Click #pay',1.79821159999231100076e+09,'unknown','POST http://127.0.0.1:42693/order: the server answered 502, which does not say whether it was stored','','http://127.0.0.1:42693/effects/shop.html','{"values": {}, "outputs": {}, "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 33.0, "accepted": false, "confirmed": false}');
INSERT INTO "effects" VALUES(3,3,'20261225-151320-28ca42','pay','',1,'Click #pay',1.79821160094996738434e+09,'failed','POST http://127.0.0.1:42693/order: the server answered 200, saying that it failed: "Sold out"','','http://127.0.0.1:42693/thanks','{"values": {}, "outputs": {}, "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 33.0, "accepted": false, "confirmed": false}');
CREATE TABLE recipe_versions (
            path TEXT NOT NULL, number INTEGER NOT NULL, at REAL NOT NULL, kind TEXT NOT NULL, reason TEXT NOT NULL,
            meaning TEXT NOT NULL, text TEXT NOT NULL, PRIMARY KEY (path, number));
INSERT INTO "recipe_versions" VALUES('FOLDER/shop.yaml',1,1.79821159949177455904e+09,'found','the file as first seen','db7b5e024ab8e10dba72c88dd45bb634','version: 1
name: shop
id: shop
params:
  - name: buyer
    default: Ana
steps:
  - action: navigate
    url: http://127.0.0.1:42693/effects/shop.html
  - action: type
    value: "{{buyer}}"
    page: /effects/shop.html
    selector: "#buyer"
  - action: click
    id: pay
    commit: true
    destructive: true
    verify:
      requests:
        - {method: POST, url: /order, status: 200, shape: [ok=true]}
    page: /effects/shop.html
    selector: "#pay"
');
CREATE TABLE run_steps (
            run INTEGER NOT NULL, position INTEGER NOT NULL, step_id TEXT NOT NULL, status TEXT NOT NULL,
            found_by TEXT, seconds REAL NOT NULL, PRIMARY KEY (run, position)) WITHOUT ROWID;
INSERT INTO "run_steps" VALUES(1,0,'navigate-effects-shop-html','done',NULL,5.81046500010415911674e-02);
INSERT INTO "run_steps" VALUES(1,1,'type-buyer','done','recorded',1.86680456004978623241e-01);
INSERT INTO "run_steps" VALUES(1,2,'pay','done','recorded',1.22230380002292804419e-01);
INSERT INTO "run_steps" VALUES(2,0,'navigate-effects-shop-html','done',NULL,2.90965120002510957419e-02);
INSERT INTO "run_steps" VALUES(2,1,'type-buyer','done','recorded',1.32281362995854578912e-01);
INSERT INTO "run_steps" VALUES(2,2,'pay','failed','recorded',4.08468906003690790385e-01);
INSERT INTO "run_steps" VALUES(3,0,'navigate-effects-shop-html','done',NULL,4.3639493997034151107e-02);
INSERT INTO "run_steps" VALUES(3,1,'type-buyer','done','recorded',1.49857812000846024602e-01);
INSERT INTO "run_steps" VALUES(3,2,'pay','failed','recorded',4.14672548999078571796e-01);
CREATE TABLE runs (
            id INTEGER PRIMARY KEY, recipe TEXT NOT NULL, run_id TEXT NOT NULL, name TEXT NOT NULL, version INTEGER,
            at REAL NOT NULL, status TEXT NOT NULL, seconds REAL NOT NULL, model_calls INTEGER NOT NULL,
            model_cost REAL NOT NULL, failed_step INTEGER, reason TEXT NOT NULL, bundle TEXT, flag TEXT NOT NULL);
INSERT INTO "runs" VALUES(1,'FOLDER/shop.yaml','20261225-151318-7210be','FOLDER/shop.yaml',1,1.79821159949266576772e+09,'done',7.2447723600004110267e-01,0,0.0,NULL,'',NULL,'');
INSERT INTO "runs" VALUES(2,'FOLDER/shop.yaml','20261225-151319-372597','FOLDER/shop.yaml',1,1.79821160040146517757e+09,'unknown',8.96631221999996341764e-01,0,0.0,3,'POST http://127.0.0.1:42693/order: the server answered 502, which does not say whether it was stored',NULL,'');
INSERT INTO "runs" VALUES(3,'FOLDER/shop.yaml','20261225-151320-28ca42','FOLDER/shop.yaml',1,1.79821160136222267154e+09,'failed',9.53683441999999104154e-01,0,0.0,3,'the write was refused: POST http://127.0.0.1:42693/order: the server answered 200, saying that it failed: "Sold out"',NULL,'');
CREATE TABLE schema_versions (part TEXT PRIMARY KEY, version INTEGER NOT NULL);
INSERT INTO "schema_versions" VALUES('batches',1);
INSERT INTO "schema_versions" VALUES('ledger',1);
INSERT INTO "schema_versions" VALUES('versions',1);
INSERT INTO "schema_versions" VALUES('runs',1);
CREATE INDEX batch_rows_by_batch ON batch_rows (batch);
CREATE INDEX effect_runs_by_key ON effect_runs (key);
CREATE INDEX effects_by_run ON effects (run);
CREATE INDEX runs_by_recipe ON runs (recipe, version);
COMMIT;
