BEGIN TRANSACTION;
CREATE TABLE batch_rows (
            id INTEGER PRIMARY KEY, batch INTEGER NOT NULL REFERENCES batches, fact TEXT NOT NULL,
            occurrence INTEGER NOT NULL, digest TEXT NOT NULL, began REAL NOT NULL DEFAULT 0,
            run_ids TEXT NOT NULL DEFAULT '', outcome TEXT NOT NULL DEFAULT '{}'
        );
INSERT INTO "batch_rows" VALUES(1,1,'597a91b2b0dcb8f84432d16ab73257fd',0,'16a2c3b12c81089eff1f21cd39f26368',1.79869284168194746966e+09,'20261231-045401-41dbf1','{"status": "done", "outputs": {}, "error": "", "bundle": "", "run_id": "20261231-045401-41dbf1"}');
INSERT INTO "batch_rows" VALUES(2,1,'598d04fa9adad6906a20e4c679db6737',0,'c2e477a88e4d3b7e3d2064cea365aba5',1.79869284341626906389e+09,'20261231-045403-1fd39c','{"status": "done", "outputs": {}, "error": "", "bundle": "", "run_id": "20261231-045403-1fd39c"}');
INSERT INTO "batch_rows" VALUES(3,1,'598d04fa9adad6906a20e4c679db6737',1,'c2e477a88e4d3b7e3d2064cea365aba5',1.79869284418000793457e+09,'20261231-045404-133d0e','{"status": "done", "outputs": {}, "error": "", "bundle": "", "run_id": "20261231-045404-133d0e"}');
INSERT INTO "batch_rows" VALUES(4,1,'8c9e99eef82fd091f930a7e1462c51a7',0,'cfe2ea4c125a53a030150e0240f63bc6',1.79869284502374625206e+09,'20261231-045405-25c749','{"status": "done", "outputs": {}, "error": "", "bundle": "", "run_id": "20261231-045405-25c749"}');
INSERT INTO "batch_rows" VALUES(5,1,'7a9763effbbf14215b2fc0a5e50e52d2',0,'3cc9cd07e480e3179387334013f344fa',1.79869284577895903586e+09,'20261231-045405-09d1d0','{"status": "done", "outputs": {}, "error": "", "bundle": "", "run_id": "20261231-045405-09d1d0"}');
INSERT INTO "batch_rows" VALUES(6,1,'1fd4aa6f8a77ebd71d864b683d539c5f',0,'929e0a768d74d0ad0251f1dc580c5095',1.79869284634322381018e+09,'20261231-045406-4cbbd9','{"status": "done", "outputs": {}, "error": "", "bundle": "", "run_id": "20261231-045406-4cbbd9"}');
INSERT INTO "batch_rows" VALUES(7,1,'28f683a61e323304a25f2ed2fb7dcd3c',0,'c313a04662ac897dd570692ecb06acf6',1798692847.33757,'20261231-045407-1bb6cb','{"status": "unknown", "outputs": {}, "error": "Step 3: POST http://127.0.0.1:37797/add: no answer came (net::ERR_EMPTY_RESPONSE)", "bundle": "", "run_id": "20261231-045407-1bb6cb"}');
INSERT INTO "batch_rows" VALUES(8,1,'edb1836966d5d934d3eb0f165cdee3b8',0,'05d22633f3319c65843a4970cc226614',1798692848.27745,'20261231-045408-ebc19f','{"status": "failed", "outputs": {}, "error": "Step 3: the write was refused: POST http://127.0.0.1:37797/add: the server answered 422", "bundle": "", "run_id": "20261231-045408-ebc19f"}');
INSERT INTO "batch_rows" VALUES(9,1,'05f10e3284d0d09456672f848d960f0e',0,'fcc784dbb4adce8fd0fd9ded8fc3de7c',0.0,'','{}');
INSERT INTO "batch_rows" VALUES(10,1,'598d04fa9adad6906a20e4c679db6737',2,'c2e477a88e4d3b7e3d2064cea365aba5',0.0,'','{}');
CREATE TABLE batches (
            id INTEGER PRIMARY KEY, recipe TEXT NOT NULL, account TEXT NOT NULL, rows TEXT NOT NULL,
            results TEXT NOT NULL, again INTEGER NOT NULL, finished INTEGER NOT NULL DEFAULT 0
        );
INSERT INTO "batches" VALUES(1,'5f0c2a91d7b34e68','','FOLDER/rows.xlsx','FOLDER/results.csv',0,0);
CREATE TABLE effect_runs (
            id INTEGER PRIMARY KEY, key TEXT NOT NULL, run_id TEXT NOT NULL, recipe TEXT NOT NULL,
            account TEXT NOT NULL, summary TEXT NOT NULL, again INTEGER NOT NULL,
            status TEXT NOT NULL DEFAULT '', outputs TEXT NOT NULL DEFAULT '{}'
        );
INSERT INTO "effect_runs" VALUES(1,'597a91b2b0dcb8f84432d16ab73257fd','20261231-045401-41dbf1','add','','code=1500%',0,'done','{}');
INSERT INTO "effect_runs" VALUES(2,'598d04fa9adad6906a20e4c679db6737','20261231-045403-1fd39c','add','','code=0042',0,'done','{}');
INSERT INTO "effect_runs" VALUES(3,'c08f7382a24652705df10fdc8fc704aa','20261231-045404-133d0e','add','','code=0042',0,'done','{}');
INSERT INTO "effect_runs" VALUES(4,'8c9e99eef82fd091f930a7e1462c51a7','20261231-045405-25c749','add','','code=2031-04-30',0,'done','{}');
INSERT INTO "effect_runs" VALUES(5,'7a9763effbbf14215b2fc0a5e50e52d2','20261231-045405-09d1d0','add','','code=33.33',0,'done','{}');
INSERT INTO "effect_runs" VALUES(6,'1fd4aa6f8a77ebd71d864b683d539c5f','20261231-045406-4cbbd9','add','','code=plain',0,'done','{}');
INSERT INTO "effect_runs" VALUES(7,'28f683a61e323304a25f2ed2fb7dcd3c','20261231-045407-1bb6cb','add','','code=0007',0,'unknown','{}');
INSERT INTO "effect_runs" VALUES(8,'edb1836966d5d934d3eb0f165cdee3b8','20261231-045408-ebc19f','add','','code=0008',0,'failed','{}');
CREATE TABLE effect_scopes (scope TEXT, item TEXT, effect INTEGER, PRIMARY KEY (scope, item, effect));
CREATE TABLE effects (
            id INTEGER PRIMARY KEY, run INTEGER NOT NULL REFERENCES effect_runs, run_id TEXT NOT NULL,
            step_id TEXT NOT NULL, item TEXT NOT NULL, destructive INTEGER NOT NULL, intent TEXT NOT NULL,
            sent_at REAL NOT NULL, outcome TEXT NOT NULL DEFAULT 'unknown',
            evidence TEXT NOT NULL DEFAULT 'the run ended before an answer was seen',
            reference TEXT NOT NULL DEFAULT '', url_after TEXT NOT NULL DEFAULT '', carried TEXT NOT NULL DEFAULT '{}'
        );
INSERT INTO "effects" VALUES(1,1,'20261231-045401-41dbf1','click-button','',0,'Click button',1.79869284317811155317e+09,'done','accepted, record not read (POST http://127.0.0.1:37797/add: the server answered 303 and redirected to http://127.0.0.1:37797/form)','http://127.0.0.1:37797/form','http://127.0.0.1:37797/form','{"values": {}, "outputs": {}, "callers": [], "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 40.0, "accepted": true, "confirmed": false}');
INSERT INTO "effects" VALUES(2,2,'20261231-045403-1fd39c','click-button','',0,'Click button',1.79869284398722600933e+09,'done','accepted, record not read (POST http://127.0.0.1:37797/add: the server answered 303 and redirected to http://127.0.0.1:37797/form)','http://127.0.0.1:37797/form','http://127.0.0.1:37797/form','{"values": {}, "outputs": {}, "callers": [], "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 40.0, "accepted": true, "confirmed": false}');
INSERT INTO "effects" VALUES(3,3,'20261231-045404-133d0e','click-button','',0,'Click button',1.79869284479756689066e+09,'done','accepted, record not read (POST http://127.0.0.1:37797/add: the server answered 303 and redirected to http://127.0.0.1:37797/form)','http://127.0.0.1:37797/form','http://127.0.0.1:37797/form','{"values": {}, "outputs": {}, "callers": [], "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 40.0, "accepted": true, "confirmed": false}');
INSERT INTO "effects" VALUES(4,4,'20261231-045405-25c749','click-button','',0,'Click button',1.79869284559699559207e+09,'done','accepted, record not read (POST http://127.0.0.1:37797/add: the server answered 303 and redirected to http://127.0.0.1:37797/form)','http://127.0.0.1:37797/form','http://127.0.0.1:37797/form','{"values": {}, "outputs": {}, "callers": [], "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 40.0, "accepted": true, "confirmed": false}');
INSERT INTO "effects" VALUES(5,5,'20261231-045405-09d1d0','click-button','',0,'Click button',1.79869284621070361137e+09,'done','accepted, record not read (POST http://127.0.0.1:37797/add: the server answered 303 and redirected to http://127.0.0.1:37797/form)','http://127.0.0.1:37797/form','http://127.0.0.1:37797/form','{"values": {}, "outputs": {}, "callers": [], "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 40.0, "accepted": true, "confirmed": false}');
INSERT INTO "effects" VALUES(6,6,'20261231-045406-4cbbd9','click-button','',0,'Click button',1.79869284704753279683e+09,'done','accepted, record not read (POST http://127.0.0.1:37797/add: the server answered 303 and redirected to http://127.0.0.1:37797/form)','http://127.0.0.1:37797/form','http://127.0.0.1:37797/form','{"values": {}, "outputs": {}, "callers": [], "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 40.0, "accepted": true, "confirmed": false}');
INSERT INTO "effects" VALUES(7,7,'20261231-045407-1bb6cb','click-button','',0,'Click button',1.79869284786160635943e+09,'unknown','POST http://127.0.0.1:37797/add: no answer came (net::ERR_EMPTY_RESPONSE)','','','{"values": {}, "outputs": {}, "callers": [], "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 40.0, "accepted": false, "confirmed": false}');
INSERT INTO "effects" VALUES(8,8,'20261231-045408-ebc19f','click-button','',0,'Click button',1.79869284860833358766e+09,'failed','POST http://127.0.0.1:37797/add: the server answered 422','','','{"values": {}, "outputs": {}, "callers": [], "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 40.0, "accepted": false, "confirmed": false}');
CREATE TABLE recipe_versions (
            path TEXT NOT NULL, number INTEGER NOT NULL, at REAL NOT NULL, kind TEXT NOT NULL, reason TEXT NOT NULL,
            meaning TEXT NOT NULL, text TEXT NOT NULL, PRIMARY KEY (path, number));
INSERT INTO "recipe_versions" VALUES('FOLDER/add.yaml',1,1.7986928415312373638e+09,'found','the file as first seen','b10bd6c930fc0bb64d3eb3f254020f43','
id: 5f0c2a91d7b34e68
params: [{name: code}]
steps:
- {action: navigate, url: "http://127.0.0.1:37797/form"}
- {action: type, page: /form, selector: input, value: "{{code}}"}
- action: click
  page: /form
  selector: button
  commit: true
  verify: {loads: true, requests: [{method: POST, url: /add, status: 303, redirect: /form}]}
');
CREATE TABLE run_steps (
            run INTEGER NOT NULL, position INTEGER NOT NULL, step_id TEXT NOT NULL, status TEXT NOT NULL,
            found_by TEXT, seconds REAL NOT NULL, PRIMARY KEY (run, position)) WITHOUT ROWID;
INSERT INTO "run_steps" VALUES(1,0,'navigate-form','done',NULL,8.30181299970718100666e-02);
INSERT INTO "run_steps" VALUES(1,1,'type-input','done','recorded',1.17519785009790211915e-01);
INSERT INTO "run_steps" VALUES(1,2,'click-button','done','recorded',2.12251500008278526365e-01);
INSERT INTO "run_steps" VALUES(2,0,'navigate-form','done',NULL,4.20815379911800846457e-02);
INSERT INTO "run_steps" VALUES(2,1,'type-input','done','recorded',1.62710112999775446951e-01);
INSERT INTO "run_steps" VALUES(2,2,'click-button','done','recorded',1.95573456003330647945e-01);
INSERT INTO "run_steps" VALUES(3,0,'navigate-form','done',NULL,0.0753785850101849);
INSERT INTO "run_steps" VALUES(3,1,'type-input','done','recorded',1.00523554996470920741e-01);
INSERT INTO "run_steps" VALUES(3,2,'click-button','done','recorded',2.38584547012578696012e-01);
INSERT INTO "run_steps" VALUES(4,0,'navigate-form','done',NULL,5.1735229993937537074e-02);
INSERT INTO "run_steps" VALUES(4,1,'type-input','done','recorded',1.49384865988395176827e-01);
INSERT INTO "run_steps" VALUES(4,2,'click-button','done','recorded',1.15926277998369187116e-01);
INSERT INTO "run_steps" VALUES(5,0,'navigate-form','done',NULL,3.75919799989787861704e-02);
INSERT INTO "run_steps" VALUES(5,1,'type-input','done','recorded',1.19162604998564347624e-01);
INSERT INTO "run_steps" VALUES(5,2,'click-button','done','recorded',1.12592726000002585351e-01);
INSERT INTO "run_steps" VALUES(6,0,'navigate-form','done',NULL,0.0983583350025583);
INSERT INTO "run_steps" VALUES(6,1,'type-input','done','recorded',3.17872492989408783614e-01);
INSERT INTO "run_steps" VALUES(6,2,'click-button','done','recorded',2.04546762004611082375e-01);
INSERT INTO "run_steps" VALUES(7,0,'navigate-form','done',NULL,4.5130395999876782298e-02);
INSERT INTO "run_steps" VALUES(7,1,'type-input','done','recorded',1.34493232995737344026e-01);
INSERT INTO "run_steps" VALUES(7,2,'click-button','failed','recorded',3.40510062000248581171e-01);
INSERT INTO "run_steps" VALUES(8,0,'navigate-form','done',NULL,3.91406439885031431913e-02);
INSERT INTO "run_steps" VALUES(8,1,'type-input','done','recorded',7.28908500022953376173e-02);
INSERT INTO "run_steps" VALUES(8,2,'click-button','failed','recorded',9.28178350004600360989e-02);
CREATE TABLE runs (
            id INTEGER PRIMARY KEY, recipe TEXT NOT NULL, run_id TEXT NOT NULL, name TEXT NOT NULL, version INTEGER,
            at REAL NOT NULL, status TEXT NOT NULL, seconds REAL NOT NULL, model_calls INTEGER NOT NULL,
            model_cost REAL NOT NULL, failed_step INTEGER, reason TEXT NOT NULL, bundle TEXT, flag TEXT NOT NULL);
INSERT INTO "runs" VALUES(1,'FOLDER/add.yaml','20261231-045401-41dbf1','add.yaml',1,1.79869284341490173338e+09,'done',9.75163399999928515171e-01,0,0.0,NULL,'',NULL,'');
INSERT INTO "runs" VALUES(2,'FOLDER/add.yaml','20261231-045403-1fd39c','add.yaml',1,1.79869284417899346351e+09,'done',7.61006919000010384479e-01,0,0.0,NULL,'',NULL,'');
INSERT INTO "runs" VALUES(3,'FOLDER/add.yaml','20261231-045404-133d0e','add.yaml',1,1.79869284502283191679e+09,'done',8.19984088000069277768e-01,0,0.0,NULL,'',NULL,'');
INSERT INTO "runs" VALUES(4,'FOLDER/add.yaml','20261231-045405-25c749','add.yaml',1,1.79869284577363967893e+09,'done',7.10146298000040587794e-01,0,0.0,NULL,'',NULL,'');
INSERT INTO "runs" VALUES(5,'FOLDER/add.yaml','20261231-045405-09d1d0','add.yaml',1,1.79869284632420516015e+09,'done',5.43509661999905802076e-01,0,0.0,NULL,'',NULL,'');
INSERT INTO "runs" VALUES(6,'FOLDER/add.yaml','20261231-045406-4cbbd9','add.yaml',1,1.79869284728781390187e+09,'done',9.42524447999971926037e-01,0,0.0,NULL,'',NULL,'');
INSERT INTO "runs" VALUES(7,'FOLDER/add.yaml','20261231-045407-1bb6cb','add.yaml',1,1.7986928482722213268e+09,'unknown',9.32261373999949682911e-01,0,0.0,3,'POST http://127.0.0.1:37797/add: no answer came (net::ERR_EMPTY_RESPONSE)',NULL,'');
INSERT INTO "runs" VALUES(8,'FOLDER/add.yaml','20261231-045408-ebc19f','add.yaml',1,1.79869284873101544378e+09,'failed',4.5169648099999903934e-01,0,0.0,3,'the write was refused: POST http://127.0.0.1:37797/add: the server answered 422',NULL,'');
CREATE TABLE schema_versions (part TEXT PRIMARY KEY, version INTEGER NOT NULL);
INSERT INTO "schema_versions" VALUES('versions',1);
INSERT INTO "schema_versions" VALUES('batches',1);
INSERT INTO "schema_versions" VALUES('ledger',1);
INSERT INTO "schema_versions" VALUES('effect_scopes',1);
INSERT INTO "schema_versions" VALUES('runs',1);
CREATE INDEX batch_rows_by_batch ON batch_rows (batch);
CREATE INDEX effect_runs_by_key ON effect_runs (key);
CREATE INDEX effects_by_run ON effects (run);
CREATE INDEX runs_by_recipe ON runs (recipe, version);
COMMIT;
