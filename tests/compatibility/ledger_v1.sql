BEGIN TRANSACTION;
CREATE TABLE effect_runs (
            id INTEGER PRIMARY KEY, key TEXT NOT NULL, run_id TEXT NOT NULL, recipe TEXT NOT NULL,
            account TEXT NOT NULL, summary TEXT NOT NULL, again INTEGER NOT NULL,
            status TEXT NOT NULL DEFAULT '', outputs TEXT NOT NULL DEFAULT '{}'
        );
INSERT INTO "effect_runs" VALUES(1,'02467b683337853453640100ac1c44c5','20261231-052831-c032ac','pay','','amount=1,234.5, due=30.04.2031, note=1,50, payees=Ana',0,'done','{}');
INSERT INTO "effect_runs" VALUES(2,'233c3c8701f686838671d6ad5427d77c','20261231-052832-4cc7c1','pay','','amount=64.50, due=30.04.2031, note=2.5, payees=Ana',0,'done','{}');
INSERT INTO "effect_runs" VALUES(3,'045936bd4339a89395520f0ebe0cf066','20261231-052832-09e2ac','pay','','amount=64.50, due=2031-06-14, note=1,50, payees=Ana',0,'done','{}');
INSERT INTO "effect_runs" VALUES(4,'4690c4c195ca9a833408943b76c46dd1','20261231-052833-b5e80c','pay','','amount=64.50, due=2031-05-13, note=1,50, payees=Lost',0,'unknown','{}');
INSERT INTO "effect_runs" VALUES(5,'1ce2f792b435f4c542ea71865af59d6f','20261231-052834-d4a269','pay','','amount=7,000.25, due=30.04.2031, note=1,50, payees=Ana
Refused',0,'failed','{}');
INSERT INTO "effect_runs" VALUES(6,'d145dbc1996e11823e0d22f6cf4f21db','20261231-052836-b5c896','pay','','amount=9,999.5, due=30.04.2031, note=0042, payees=Ana',0,'done','{}');
INSERT INTO "effect_runs" VALUES(7,'73a2c7f60979ce2506b36f15a6be19e8','20261231-052836-ccc2a2','pay','','amount=9,999.5, due=30.04.2031, note=42.0, payees=Ana',0,'done','{}');
INSERT INTO "effect_runs" VALUES(8,'23c146f5b5c811fb05b07fcfc8d536ec','20261231-052837-07f25a','pay','','amount=9,999.5, due=30.04.2031, note=0042, payees=Ana',0,'done','{}');
INSERT INTO "effect_runs" VALUES(9,'f0e991e0649d9968aee4776dba622d8c','20261231-052837-4b0460','pay','','amount=9,999.5, due=30.04.2031, note=33.33, payees=Ana',0,'done','{}');
CREATE TABLE effect_scopes (scope TEXT, item TEXT, effect INTEGER, PRIMARY KEY (scope, item, effect));
INSERT INTO "effect_scopes" VALUES('3447128538db458a7ca078bb52fa12c6','''Ana'' (1)',1);
INSERT INTO "effect_scopes" VALUES('21944ce752f0316d8313f2669a625b0e','''Ana'' (1)',2);
INSERT INTO "effect_scopes" VALUES('7d0be41d991060251471bd779d229840','''Ana'' (1)',3);
INSERT INTO "effect_scopes" VALUES('7412b955b971f3787b20fbce55f9c456','''Lost'' (1)',4);
INSERT INTO "effect_scopes" VALUES('d113b42c5c03024cc43be8ebb1c79843','''Ana'' (1)',5);
INSERT INTO "effect_scopes" VALUES('d113b42c5c03024cc43be8ebb1c79843','''Refused'' (1)',6);
INSERT INTO "effect_scopes" VALUES('cf714f90464f1881de52c6726d1dbdd5','''Ana'' (1)',7);
INSERT INTO "effect_scopes" VALUES('a02dca059ce9fc2727a480c216fccca0','''Ana'' (1)',8);
INSERT INTO "effect_scopes" VALUES('00dded5280271f5a8469f2d2b5678578','''Ana'' (1)',9);
INSERT INTO "effect_scopes" VALUES('e9deb1bd351b59a82bdf06332a29c481','''Ana'' (1)',10);
CREATE TABLE effects (
            id INTEGER PRIMARY KEY, run INTEGER NOT NULL REFERENCES effect_runs, run_id TEXT NOT NULL,
            step_id TEXT NOT NULL, item TEXT NOT NULL, destructive INTEGER NOT NULL, intent TEXT NOT NULL,
            sent_at REAL NOT NULL, outcome TEXT NOT NULL DEFAULT 'unknown',
            evidence TEXT NOT NULL DEFAULT 'the run ended before an answer was seen',
            reference TEXT NOT NULL DEFAULT '', url_after TEXT NOT NULL DEFAULT '', carried TEXT NOT NULL DEFAULT '{}'
        );
INSERT INTO "effects" VALUES(1,1,'20261231-052831-c032ac','pay','''Ana'' (1)',1,'Click button',1.79869491214337873458e+09,'done','accepted, record not read (POST http://127.0.0.1:43357/pay: the server answered 200 as demonstrated)','http://127.0.0.1:43357/form','http://127.0.0.1:43357/form','{"values": {"payee": "Ana"}, "outputs": {}, "callers": [], "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 40.0, "accepted": true, "confirmed": false}');
INSERT INTO "effects" VALUES(2,2,'20261231-052832-4cc7c1','pay','''Ana'' (1)',1,'Click button',1.79869491263377070423e+09,'done','accepted, record not read (POST http://127.0.0.1:43357/pay: the server answered 200 as demonstrated)','http://127.0.0.1:43357/form','http://127.0.0.1:43357/form','{"values": {"payee": "Ana"}, "outputs": {}, "callers": [], "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 40.0, "accepted": true, "confirmed": false}');
INSERT INTO "effects" VALUES(3,3,'20261231-052832-09e2ac','pay','''Ana'' (1)',1,'Click button',1.79869491321023750301e+09,'done','accepted, record not read (POST http://127.0.0.1:43357/pay: the server answered 200 as demonstrated)','http://127.0.0.1:43357/form','http://127.0.0.1:43357/form','{"values": {"payee": "Ana"}, "outputs": {}, "callers": [], "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 40.0, "accepted": true, "confirmed": false}');
INSERT INTO "effects" VALUES(4,4,'20261231-052833-b5e80c','pay','''Lost'' (1)',1,'Click button',1.79869491363231253627e+09,'unknown','POST http://127.0.0.1:43357/pay: the server answered 502, which does not say whether it was stored','','http://127.0.0.1:43357/form','{"values": {"payee": "Lost"}, "outputs": {}, "callers": [], "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 40.0, "accepted": false, "confirmed": false}');
INSERT INTO "effects" VALUES(5,5,'20261231-052834-d4a269','pay','''Ana'' (1)',1,'Click button',1.79869491511724090577e+09,'done','accepted, record not read (POST http://127.0.0.1:43357/pay: the server answered 200 as demonstrated)','http://127.0.0.1:43357/form','http://127.0.0.1:43357/form','{"values": {"payee": "Ana"}, "outputs": {}, "callers": [], "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 40.0, "accepted": true, "confirmed": false}');
INSERT INTO "effects" VALUES(6,5,'20261231-052834-d4a269','pay','''Refused'' (1)',1,'Click button',1.79869491521280598644e+09,'failed','POST http://127.0.0.1:43357/pay: the server answered 422','','http://127.0.0.1:43357/form','{"values": {"payee": "Refused"}, "outputs": {}, "callers": [], "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 40.0, "accepted": false, "confirmed": false}');
INSERT INTO "effects" VALUES(7,6,'20261231-052836-b5c896','pay','''Ana'' (1)',1,'Click button',1.79869491672482085227e+09,'done','accepted, record not read (POST http://127.0.0.1:43357/pay: the server answered 200 as demonstrated)','http://127.0.0.1:43357/form','http://127.0.0.1:43357/form','{"values": {"payee": "Ana"}, "outputs": {}, "callers": [], "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 40.0, "accepted": true, "confirmed": false}');
INSERT INTO "effects" VALUES(8,7,'20261231-052836-ccc2a2','pay','''Ana'' (1)',1,'Click button',1.79869491713343024252e+09,'done','accepted, record not read (POST http://127.0.0.1:43357/pay: the server answered 200 as demonstrated)','http://127.0.0.1:43357/form','http://127.0.0.1:43357/form','{"values": {"payee": "Ana"}, "outputs": {}, "callers": [], "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 40.0, "accepted": true, "confirmed": false}');
INSERT INTO "effects" VALUES(9,8,'20261231-052837-07f25a','pay','''Ana'' (1)',1,'Click button',1.79869491758414721486e+09,'done','accepted, record not read (POST http://127.0.0.1:43357/pay: the server answered 200 as demonstrated)','http://127.0.0.1:43357/form','http://127.0.0.1:43357/form','{"values": {"payee": "Ana"}, "outputs": {}, "callers": [], "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 40.0, "accepted": true, "confirmed": false}');
INSERT INTO "effects" VALUES(10,9,'20261231-052837-4b0460','pay','''Ana'' (1)',1,'Click button',1.79869491795170164108e+09,'done','accepted, record not read (POST http://127.0.0.1:43357/pay: the server answered 200 as demonstrated)','http://127.0.0.1:43357/form','http://127.0.0.1:43357/form','{"values": {"payee": "Ana"}, "outputs": {}, "callers": [], "before": {"count": null, "is_whole": false, "digest": 0}, "patience": 40.0, "accepted": true, "confirmed": false}');
CREATE TABLE schema_versions (part TEXT PRIMARY KEY, version INTEGER NOT NULL);
INSERT INTO "schema_versions" VALUES('ledger',1);
INSERT INTO "schema_versions" VALUES('effect_scopes',1);
CREATE INDEX effect_runs_by_key ON effect_runs (key);
CREATE INDEX effects_by_run ON effects (run);
COMMIT;
