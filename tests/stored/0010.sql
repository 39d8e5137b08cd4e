BEGIN TRANSACTION;
CREATE TABLE accounts (
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	password_hash TEXT NOT NULL, 
	CONSTRAINT pk_accounts PRIMARY KEY ("key")
);
INSERT INTO "accounts" VALUES('kim park','Kim Park','$argon2id$v=19$m=65536,t=3,p=4$bbCbY1kgaibSARTv2hiy8A$/5WKfbLHKQ6Ub9nrm30f+MsZNQZDAOS94rZ09UDtwdQ');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0010');
CREATE TABLE conversations (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	secret TEXT NOT NULL, 
	browser TEXT, 
	started_at DATETIME NOT NULL, 
	active_at DATETIME NOT NULL, 
	ended BOOLEAN NOT NULL, 
	staff_until DATETIME, 
	turn_count INTEGER NOT NULL, customer TEXT, 
	CONSTRAINT uq_conversations_secret UNIQUE (secret)
);
INSERT INTO "conversations" VALUES(1,'_pf9JtgIDjsNuaMXRn3PoktUXUiLtXVZ',NULL,'2027-01-04 22:36:30.425223','2027-01-04 22:36:33.594551',0,'2027-01-04 22:51:33.595147',9,NULL);
CREATE TABLE documents (
	name TEXT NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_documents PRIMARY KEY (name)
);
INSERT INTO "documents" VALUES('Profile','{"name":"Kites","accent":"#0f5f5c","greeting":"","time_zone":"UTC","language":"en","reply_time":"","policies":"## Returns\nTo ask for a return, exchange or refund, tell us in this chat. Our team looks at each request and replies with what happens next.\n\n## Cancellations and address changes\nTell us in this chat as early as you can. Our team will confirm whether the change can still be made.","stuck_after_days":5,"use_claude":false}');
INSERT INTO "documents" VALUES('LastCall','{"at":"2027-01-04T22:36:31.454377Z","problem":null,"rest":0.0}');
CREATE TABLE entries (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	ticket_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	kind TEXT NOT NULL, 
	author TEXT NOT NULL, 
	text TEXT NOT NULL, 
	searchable TEXT NOT NULL, 
	proof TEXT, 
	conversation_id INTEGER, 
	turn_id INTEGER, 
	read_at DATETIME, 
	mailed_to TEXT, 
	message_id TEXT, 
	mailed_at DATETIME, 
	CONSTRAINT fk_entries_ticket_id FOREIGN KEY(ticket_id) REFERENCES tickets (id) ON DELETE CASCADE, 
	CONSTRAINT fk_entries_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE SET NULL, 
	CONSTRAINT fk_entries_turn_id FOREIGN KEY(turn_id) REFERENCES turns (id) ON DELETE SET NULL
);
INSERT INTO "entries" VALUES(1,1,'2027-01-04 22:36:31.506785','request','','the teapot arrived cracked',' the teapot arrived cracked','code',1,7,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(2,1,'2027-01-04 22:36:31.497890','chat','','yes please',' yes please','code',1,7,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(3,1,'2027-01-04 22:36:31.510838','chat','','and I need an invoice',' and i need an invoice','code',1,8,NULL,NULL,NULL,NULL);
INSERT INTO "entries" VALUES(4,1,'2027-01-04 22:36:33.593859','reply','Kim Park','Hello from Kim.','kim park hello from kim.',NULL,NULL,NULL,NULL,'buyer5001@example.com','05ade08cf7194399bf4bafe88a85c35f',NULL);
CREATE TABLE feeds (
	source TEXT NOT NULL, 
	updated_at DATETIME, 
	problem TEXT, 
	cursor TEXT, 
	CONSTRAINT pk_feeds PRIMARY KEY (source)
);
CREATE TABLE "items" (
	order_key TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	quantity DOUBLE NOT NULL, 
	tracking_number TEXT, 
	CONSTRAINT pk_items PRIMARY KEY (order_key, position), 
	CONSTRAINT fk_items_order_key FOREIGN KEY(order_key) REFERENCES orders ("key") ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "items" VALUES('5001',0,'Teapot T5001',1.0,'1Z0000005001000000');
INSERT INTO "items" VALUES('5001',1,'Teapot T5001',1.0,'1Z0000005001000001');
CREATE TABLE leases (
	name TEXT NOT NULL, 
	until DATETIME NOT NULL, 
	CONSTRAINT pk_leases PRIMARY KEY (name)
);
CREATE TABLE login_places (
	digest TEXT NOT NULL, 
	used_at DATETIME NOT NULL, 
	CONSTRAINT pk_login_places PRIMARY KEY (digest)
);
CREATE TABLE "logins" (
	digest TEXT NOT NULL, 
	expires_at DATETIME NOT NULL, 
	account TEXT, 
	CONSTRAINT pk_logins PRIMARY KEY (digest), 
	CONSTRAINT fk_logins_account FOREIGN KEY(account) REFERENCES accounts ("key") ON DELETE CASCADE
);
CREATE TABLE mail_attempts (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	problem TEXT, 
	fault TEXT, 
	final BOOLEAN NOT NULL, 
	CONSTRAINT pk_mail_attempts PRIMARY KEY (id)
);
INSERT INTO "mail_attempts" VALUES(1,'2027-01-04 22:36:31.429698',NULL,NULL,0);
INSERT INTO "mail_attempts" VALUES(2,'2027-01-04 22:36:32.441144',NULL,NULL,0);
INSERT INTO "mail_attempts" VALUES(3,'2027-01-04 22:36:32.442622',NULL,NULL,0);
CREATE TABLE mailboxes (
	name TEXT NOT NULL, 
	validity BIGINT NOT NULL, 
	first_new_uid BIGINT NOT NULL, 
	last_uid BIGINT NOT NULL, 
	CONSTRAINT pk_mailboxes PRIMARY KEY (name)
);
CREATE TABLE mails (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	ticket_id INTEGER, 
	order_key TEXT, 
	message_id TEXT NOT NULL, 
	recipient TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	body TEXT NOT NULL, 
	attempts INTEGER NOT NULL, 
	problem TEXT, 
	due_at DATETIME, 
	expires_at DATETIME NOT NULL, purpose TEXT DEFAULT 'notice' NOT NULL, language TEXT DEFAULT 'en' NOT NULL, 
	CONSTRAINT fk_mails_order_key FOREIGN KEY(order_key) REFERENCES orders ("key") ON DELETE CASCADE, 
	CONSTRAINT fk_mails_ticket_id FOREIGN KEY(ticket_id) REFERENCES tickets (id) ON DELETE CASCADE
);
INSERT INTO "mails" VALUES(4,1,NULL,'05ade08cf7194399bf4bafe88a85c35f','buyer5001@example.com','Kites replied (PD-XHMXZA)','Hello from Kim.

Kim, Kites',0,NULL,'2027-01-04 22:36:33.593711','2027-01-06 22:36:33.593715','reply','en');
CREATE TABLE mails_taken (
	fingerprint TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_mails_taken PRIMARY KEY (fingerprint)
);
CREATE TABLE memories (
	conversation_id INTEGER NOT NULL, 
	memory TEXT NOT NULL, 
	CONSTRAINT pk_memories PRIMARY KEY (conversation_id), 
	CONSTRAINT fk_memories_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
INSERT INTO "memories" VALUES(1,'{"access":{"opened":{"5001":{"order":{"number":"5001","confirmation":null,"status":"shipped","placed_on":"2026-12-31","currency":"USD","total":"42.50","items":[{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000000"},{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000001"}],"parcels":[{"tracking_number":"1Z0000005001000000","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000000","situation":"not_checked","explanation":"","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null},{"tracking_number":"1Z0000005001000001","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000001","situation":"not_checked","explanation":"","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null}],"refunds":[],"explanation":"","has_email":true,"records_from":null},"proof":"code","email":"buyer5001@example.com"}},"parcels":{},"customer":{"email":"buyer5001@example.com","proof":"code"},"signed_in":null,"code":null,"code_failed":false},"dialogue":{"numbers":["5001"],"emails":["buyer5001@example.com"],"postcode":null,"lacks_email":false,"item":"Teapot T5001","finding":false,"choices":{"5001":["Teapot T5001","Teapot T5001"]},"questions":[],"latest":[{"text":"Email me when it''s delivered","intent":"watch_delivery","chance":1.0,"rivals":[],"subject":null}],"told":[],"proposal":{"about":"question","words":"and I need an invoice","order":"5001","item":null,"address":null,"stage":"offered","ours":false,"fitted":true,"without_order":false,"times_offered":1,"guess":null},"request":{"reference":"PD-XHMXZA","about":"damaged","order_number":"5001","state":"waiting","reply":""},"spoke_of_request":true,"asked":null,"misses":0},"language":"en"}');
CREATE TABLE mentions (
	conversation_id INTEGER NOT NULL, 
	mention TEXT NOT NULL, 
	CONSTRAINT pk_mentions PRIMARY KEY (conversation_id, mention), 
	CONSTRAINT fk_mentions_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "mentions" VALUES(1,'5001');
INSERT INTO "mentions" VALUES(1,'buyer5001@example.com');
CREATE TABLE message_ids (
	id INTEGER NOT NULL, 
	ticket_id INTEGER NOT NULL, 
	message_id TEXT NOT NULL, 
	address TEXT NOT NULL, 
	purpose TEXT, 
	CONSTRAINT pk_message_ids PRIMARY KEY (id), 
	CONSTRAINT fk_message_ids_ticket_id FOREIGN KEY(ticket_id) REFERENCES tickets (id) ON DELETE CASCADE
);
INSERT INTO "message_ids" VALUES(1,1,'3329ad59b7484f9380f3f34cf756f345','buyer5001@example.com','receipt');
INSERT INTO "message_ids" VALUES(2,1,'05ade08cf7194399bf4bafe88a85c35f','buyer5001@example.com','reply');
CREATE TABLE orders (
	"key" TEXT NOT NULL, 
	number TEXT NOT NULL, 
	status TEXT NOT NULL, 
	placed_on DATE NOT NULL, 
	email TEXT, 
	postcode TEXT, 
	currency TEXT, 
	total TEXT, confirmation TEXT, postcode_key TEXT, refunds TEXT, source_id TEXT, admin_link TEXT, 
	CONSTRAINT pk_orders PRIMARY KEY ("key")
)
 WITHOUT ROWID

;
INSERT INTO "orders" VALUES('5001','5001','shipped','2026-12-31','buyer5001@example.com','74103','USD','42.50',NULL,NULL,NULL,NULL,NULL);
CREATE TABLE outbox (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	recipient TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_outbox PRIMARY KEY (id)
);
CREATE TABLE parcel_notes (
	order_key TEXT NOT NULL, 
	tracking_number TEXT NOT NULL, 
	trouble TEXT NOT NULL, 
	sent_at DATETIME NOT NULL, 
	sent_by TEXT NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_parcel_notes PRIMARY KEY (order_key, tracking_number, trouble), 
	CONSTRAINT fk_parcel_notes_order_key FOREIGN KEY(order_key) REFERENCES orders ("key") ON DELETE CASCADE
);
CREATE TABLE parcels (
	order_key TEXT NOT NULL, 
	tracking_number TEXT NOT NULL, 
	carrier TEXT, link TEXT, source_id TEXT, 
	CONSTRAINT pk_parcels PRIMARY KEY (order_key, tracking_number), 
	CONSTRAINT fk_parcels_order_key FOREIGN KEY(order_key) REFERENCES orders ("key") ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "parcels" VALUES('5001','1Z0000005001000000','UPS',NULL,NULL);
INSERT INTO "parcels" VALUES('5001','1Z0000005001000001','UPS',NULL,NULL);
CREATE TABLE photos (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	ticket_id INTEGER NOT NULL, 
	entry_id INTEGER NOT NULL, 
	conversation_id INTEGER, 
	thumbnail BLOB NOT NULL, 
	jpeg BLOB NOT NULL, 
	CONSTRAINT fk_photos_ticket_id FOREIGN KEY(ticket_id) REFERENCES tickets (id) ON DELETE CASCADE, 
	CONSTRAINT fk_photos_entry_id FOREIGN KEY(entry_id) REFERENCES entries (id) ON DELETE CASCADE, 
	CONSTRAINT fk_photos_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
CREATE TABLE records (
	turn_id INTEGER NOT NULL, 
	turn TEXT NOT NULL, 
	CONSTRAINT pk_records PRIMARY KEY (turn_id), 
	CONSTRAINT fk_records_turn_id FOREIGN KEY(turn_id) REFERENCES turns (id) ON DELETE CASCADE
);
INSERT INTO "records" VALUES(1,'{"id":1,"at":"2027-01-04T22:36:30.426114Z","message":"order 101, buyer5001@example.com","reply":"I couldn''t find that order.","responder":"claude","topic":"order_status","author":"","language":"en","outcome":"unanswered","warnings":[],"orders":[],"parcels":[],"wants_cards":true,"proposal":null,"suggestions":["I don''t have my order number","Talk to a person"],"taps":{"I don''t have my order number":{"intent":"no_number","order":null,"words":""},"Talk to a person":{"intent":"person","order":null,"words":""}},"steps":[{"text":"Looking up your order"},{"text":"Writing a reply"}],"calls":[{"tool":"lookup_order","arguments":{"order_number":"101","email":"buyer5001@example.com"},"result":{"kind":"no_match","number":"101","records_from":null},"attempts":1,"started_ms":6,"duration_ms":5}],"model_calls":[{"model":"claude-sonnet-5-6","role":"writer","outcome":"end_turn","failed":false,"input_tokens":1000,"output_tokens":100,"micro_usd":3000,"started_ms":22,"duration_ms":29},{"model":"claude-sonnet-5-6","role":"writer","outcome":"end_turn","failed":false,"input_tokens":1000,"output_tokens":100,"micro_usd":3000,"started_ms":53,"duration_ms":4},{"model":"claude-haiku-5-5","role":"judge","outcome":"end_turn","failed":false,"input_tokens":1000,"output_tokens":100,"micro_usd":150,"started_ms":57,"duration_ms":2}],"rejection":{"draft":"That will be $999.","reason":"It gives the amount \"$999\", which is not in the evidence.","by":"code","rewrite":null},"interrupted":false,"duration_ms":60,"helpful":null}');
INSERT INTO "records" VALUES(2,'{"id":2,"at":"2027-01-04T22:36:30.492543Z","message":"I don''t have my order number","reply":"If that address has orders with us, a code of 8 digits is on its way to it. Please type the code here within 10 minutes.","responder":"builtin","topic":"order_status","author":"","language":"en","outcome":"open","warnings":[],"orders":[],"parcels":[],"wants_cards":false,"proposal":null,"suggestions":["Send a new code","I can''t get the code"],"taps":{"Send a new code":{"intent":"retry","order":null,"words":""},"I can''t get the code":{"intent":"no_email","order":null,"words":""}},"steps":[{"text":"Sending a code"}],"calls":[{"tool":"send_code","arguments":{"email":"buyer5001@example.com"},"result":{"kind":"code_sent","digits":8,"for_open_order":false,"valid_minutes":10},"attempts":1,"started_ms":2,"duration_ms":8}],"model_calls":[],"rejection":null,"interrupted":false,"duration_ms":10,"helpful":null}');
INSERT INTO "records" VALUES(3,'{"id":3,"at":"2027-01-04T22:36:31.440081Z","message":"52956151","reply":"Order 5001 comes in 2 parcels:\n• Teapot T5001 · On its way, expected on Wednesday, January 6\n• Teapot T5001 · Tracking unavailable\n\nShall I ask our team about order 5001 for you?","responder":"builtin","topic":"order_status","author":"","language":"en","outcome":"unanswered","warnings":[{"source":"carrier","text":"We can''t track this parcel, because UPS won''t give us tracking for its number. Please try the carrier''s own website, or ask our team."}],"orders":[{"number":"5001","confirmation":null,"status":"shipped","placed_on":"2026-12-31","currency":"USD","total":"42.50","items":[{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000000"},{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000001"}],"parcels":[{"tracking_number":"1Z0000005001000000","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000000","situation":"on_time","explanation":"It''s on its way, and UPS estimates delivery on Wednesday, January 6, though that isn''t a promise.","next_step":"","stale":false,"status":"in_transit","estimated_delivery":"2027-01-06","signed_by":null,"scans":[{"at":"2027-01-03T08:30:00","message":"Arrived at facility","place":"Tulsa, OK"}],"checked_at":"2027-01-04T22:36:31.447600Z"},{"tracking_number":"1Z0000005001000001","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000001","situation":"unavailable","explanation":"I can''t see where it is, because UPS won''t give us tracking for this number.","next_step":"The carrier''s own website may know more.","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null}],"refunds":[],"explanation":"","has_email":true,"records_from":null}],"parcels":[],"wants_cards":false,"proposal":{"about":"question","words":"52956151","order":"5001","item":null,"address":null,"stage":"offered","ours":true,"fitted":true,"without_order":false,"times_offered":1,"guess":null},"suggestions":["Yes, please","No, thanks"],"taps":{"Yes, please":{"intent":"yes","order":null,"words":""},"No, thanks":{"intent":"no","order":null,"words":""}},"steps":[{"text":"Checking your code"},{"text":"Looking up your order"},{"text":"Checking with UPS"}],"calls":[{"tool":"enter_code","arguments":{"code":"52956151"},"result":{"kind":"order_list","orders":[{"number":"5001","confirmation":null,"status":"shipped","placed_on":"2026-12-31","currency":"USD","total":"42.50","items":[{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000000"},{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000001"}],"parcels":[],"refunds":[],"explanation":"","has_email":true,"records_from":null}],"records_from":null},"attempts":1,"started_ms":3,"duration_ms":2},{"tool":"lookup_order","arguments":{"order_number":"5001","email":"buyer5001@example.com"},"result":{"kind":"order","order":{"number":"5001","confirmation":null,"status":"shipped","placed_on":"2026-12-31","currency":"USD","total":"42.50","items":[{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000000"},{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000001"}],"parcels":[{"tracking_number":"1Z0000005001000000","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000000","situation":"not_checked","explanation":"","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null},{"tracking_number":"1Z0000005001000001","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000001","situation":"not_checked","explanation":"","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null}],"refunds":[],"explanation":"","has_email":true,"records_from":null}},"attempts":1,"started_ms":5,"duration_ms":1},{"tool":"get_tracking_status","arguments":{"tracking_number":"1Z0000005001000000"},"result":{"kind":"parcel","parcel":{"tracking_number":"1Z0000005001000000","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000000","situation":"on_time","explanation":"It''s on its way, and UPS estimates delivery on Wednesday, January 6, though that isn''t a promise.","next_step":"","stale":false,"status":"in_transit","estimated_delivery":"2027-01-06","signed_by":null,"scans":[{"at":"2027-01-03T08:30:00","message":"Arrived at facility","place":"Tulsa, OK"}],"checked_at":"2027-01-04T22:36:31.447600Z"}},"attempts":1,"started_ms":6,"duration_ms":6},{"tool":"get_tracking_status","arguments":{"tracking_number":"1Z0000005001000001"},"result":{"kind":"failure","source":"carrier","message":"The carrier''s tracking would not track this parcel.","parcel":{"tracking_number":"1Z0000005001000001","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000001","situation":"unavailable","explanation":"I can''t see where it is, because UPS won''t give us tracking for this number.","next_step":"The carrier''s own website may know more.","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null},"unsaved":false,"lasting":true},"attempts":1,"started_ms":6,"duration_ms":6}],"model_calls":[],"rejection":null,"interrupted":false,"duration_ms":12,"helpful":null}');
INSERT INTO "records" VALUES(4,'{"id":4,"at":"2027-01-04T22:36:31.457670Z","message":"What is your return policy?","reply":"From our “Returns” policy: “To ask for a return, exchange or refund, tell us in this chat. Our team looks at each request and replies with what happens next.”\n\nShall I ask our team about order 5001 for you?","responder":"builtin","topic":"other","author":"","language":"en","outcome":"answered","warnings":[],"orders":[],"parcels":[],"wants_cards":false,"proposal":{"about":"question","words":"52956151","order":"5001","item":null,"address":null,"stage":"offered","ours":true,"fitted":true,"without_order":false,"times_offered":2,"guess":null},"suggestions":["Yes, please","No, thanks"],"taps":{"Yes, please":{"intent":"yes","order":null,"words":""},"No, thanks":{"intent":"no","order":null,"words":""}},"steps":[{"text":"Reading our policies"}],"calls":[{"tool":"look_up_policy","arguments":{"question":"What is your return policy?"},"result":{"kind":"policy","passages":[{"title":"Returns","text":"To ask for a return, exchange or refund, tell us in this chat. Our team looks at each request and replies with what happens next."}],"certain":true},"attempts":1,"started_ms":4,"duration_ms":15}],"model_calls":[],"rejection":null,"interrupted":false,"duration_ms":19,"helpful":null}');
INSERT INTO "records" VALUES(5,'{"id":5,"at":"2027-01-04T22:36:31.479777Z","message":"Email me when it''s delivered","reply":"I''ll email the address on order 5001 once, if it''s delivered within 30 days.","responder":"builtin","topic":"order_status","author":"","language":"en","outcome":"unanswered","warnings":[{"source":"carrier","text":"We can''t track this parcel, because UPS won''t give us tracking for its number. Please try the carrier''s own website, or ask our team."}],"orders":[{"number":"5001","confirmation":null,"status":"shipped","placed_on":"2026-12-31","currency":"USD","total":"42.50","items":[{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000000"},{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000001"}],"parcels":[{"tracking_number":"1Z0000005001000000","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000000","situation":"on_time","explanation":"It''s on its way, and UPS estimates delivery on Wednesday, January 6, though that isn''t a promise.","next_step":"","stale":false,"status":"in_transit","estimated_delivery":"2027-01-06","signed_by":null,"scans":[{"at":"2027-01-03T08:30:00","message":"Arrived at facility","place":"Tulsa, OK"}],"checked_at":"2027-01-04T22:36:31.447600Z"},{"tracking_number":"1Z0000005001000001","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000001","situation":"unavailable","explanation":"I can''t see where it is, because UPS won''t give us tracking for this number.","next_step":"The carrier''s own website may know more.","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null}],"refunds":[],"explanation":"","has_email":true,"records_from":null}],"parcels":[],"wants_cards":false,"proposal":null,"suggestions":["Stop the emails"],"taps":{"Stop the emails":{"intent":"stop_watching","order":null,"words":""}},"steps":[{"text":"Looking up your order"},{"text":"Checking with UPS"},{"text":"Updating your emails"}],"calls":[{"tool":"lookup_order","arguments":{"order_number":"5001","email":"buyer5001@example.com"},"result":{"kind":"order","order":{"number":"5001","confirmation":null,"status":"shipped","placed_on":"2026-12-31","currency":"USD","total":"42.50","items":[{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000000"},{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000001"}],"parcels":[{"tracking_number":"1Z0000005001000000","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000000","situation":"not_checked","explanation":"","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null},{"tracking_number":"1Z0000005001000001","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000001","situation":"not_checked","explanation":"","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null}],"refunds":[],"explanation":"","has_email":true,"records_from":null}},"attempts":1,"started_ms":3,"duration_ms":0},{"tool":"get_tracking_status","arguments":{"tracking_number":"1Z0000005001000000"},"result":{"kind":"parcel","parcel":{"tracking_number":"1Z0000005001000000","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000000","situation":"on_time","explanation":"It''s on its way, and UPS estimates delivery on Wednesday, January 6, though that isn''t a promise.","next_step":"","stale":false,"status":"in_transit","estimated_delivery":"2027-01-06","signed_by":null,"scans":[{"at":"2027-01-03T08:30:00","message":"Arrived at facility","place":"Tulsa, OK"}],"checked_at":"2027-01-04T22:36:31.447600Z"}},"attempts":1,"started_ms":3,"duration_ms":1},{"tool":"get_tracking_status","arguments":{"tracking_number":"1Z0000005001000001"},"result":{"kind":"failure","source":"carrier","message":"The carrier''s tracking would not track this parcel.","parcel":{"tracking_number":"1Z0000005001000001","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000001","situation":"unavailable","explanation":"I can''t see where it is, because UPS won''t give us tracking for this number.","next_step":"The carrier''s own website may know more.","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null},"unsaved":false,"lasting":true},"attempts":1,"started_ms":4,"duration_ms":2},{"tool":"watch_order","arguments":{"order_number":"5001","until":"delivered"},"result":{"kind":"watching","order_number":"5001","until":"delivered","expires_in_days":30},"attempts":1,"started_ms":6,"duration_ms":2}],"model_calls":[],"rejection":null,"interrupted":false,"duration_ms":8,"helpful":null}');
INSERT INTO "records" VALUES(6,'{"id":6,"at":"2027-01-04T22:36:31.490418Z","message":"the teapot arrived cracked","reply":"Oh no, I''m sorry about that.\n\nShall I report the damage on order 5001 (Teapot T5001), so that our team can put it right?","responder":"builtin","topic":"return","author":"","language":"en","outcome":"unanswered","warnings":[{"source":"carrier","text":"We can''t track this parcel, because UPS won''t give us tracking for its number. Please try the carrier''s own website, or ask our team."}],"orders":[{"number":"5001","confirmation":null,"status":"shipped","placed_on":"2026-12-31","currency":"USD","total":"42.50","items":[{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000000"},{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000001"}],"parcels":[{"tracking_number":"1Z0000005001000000","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000000","situation":"on_time","explanation":"It''s on its way, and UPS estimates delivery on Wednesday, January 6, though that isn''t a promise.","next_step":"","stale":false,"status":"in_transit","estimated_delivery":"2027-01-06","signed_by":null,"scans":[{"at":"2027-01-03T08:30:00","message":"Arrived at facility","place":"Tulsa, OK"}],"checked_at":"2027-01-04T22:36:31.447600Z"},{"tracking_number":"1Z0000005001000001","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000001","situation":"unavailable","explanation":"I can''t see where it is, because UPS won''t give us tracking for this number.","next_step":"The carrier''s own website may know more.","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null}],"refunds":[],"explanation":"","has_email":true,"records_from":null}],"parcels":[],"wants_cards":false,"proposal":{"about":"damaged","words":"the teapot arrived cracked","order":"5001","item":"Teapot T5001","address":null,"stage":"offered","ours":false,"fitted":true,"without_order":false,"times_offered":1,"guess":null},"suggestions":["Yes, please","No, thanks"],"taps":{"Yes, please":{"intent":"yes","order":null,"words":""},"No, thanks":{"intent":"no","order":null,"words":""}},"steps":[{"text":"Looking up your order"},{"text":"Checking with UPS"}],"calls":[{"tool":"lookup_order","arguments":{"order_number":"5001","email":"buyer5001@example.com"},"result":{"kind":"order","order":{"number":"5001","confirmation":null,"status":"shipped","placed_on":"2026-12-31","currency":"USD","total":"42.50","items":[{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000000"},{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000001"}],"parcels":[{"tracking_number":"1Z0000005001000000","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000000","situation":"not_checked","explanation":"","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null},{"tracking_number":"1Z0000005001000001","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000001","situation":"not_checked","explanation":"","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null}],"refunds":[],"explanation":"","has_email":true,"records_from":null}},"attempts":1,"started_ms":2,"duration_ms":1},{"tool":"get_tracking_status","arguments":{"tracking_number":"1Z0000005001000000"},"result":{"kind":"parcel","parcel":{"tracking_number":"1Z0000005001000000","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000000","situation":"on_time","explanation":"It''s on its way, and UPS estimates delivery on Wednesday, January 6, though that isn''t a promise.","next_step":"","stale":false,"status":"in_transit","estimated_delivery":"2027-01-06","signed_by":null,"scans":[{"at":"2027-01-03T08:30:00","message":"Arrived at facility","place":"Tulsa, OK"}],"checked_at":"2027-01-04T22:36:31.447600Z"}},"attempts":1,"started_ms":3,"duration_ms":1},{"tool":"get_tracking_status","arguments":{"tracking_number":"1Z0000005001000001"},"result":{"kind":"failure","source":"carrier","message":"The carrier''s tracking would not track this parcel.","parcel":{"tracking_number":"1Z0000005001000001","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000001","situation":"unavailable","explanation":"I can''t see where it is, because UPS won''t give us tracking for this number.","next_step":"The carrier''s own website may know more.","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null},"unsaved":false,"lasting":true},"attempts":1,"started_ms":3,"duration_ms":2}],"model_calls":[],"rejection":null,"interrupted":false,"duration_ms":5,"helpful":null}');
INSERT INTO "records" VALUES(7,'{"id":7,"at":"2027-01-04T22:36:31.497890Z","message":"yes please","reply":"Done, I''ve passed it to our team. Your reference is PD-XHMXZA. They''ll reply as soon as they can, here and by email.","responder":"builtin","topic":"return","author":"","language":"en","outcome":"handed_over","warnings":[],"orders":[],"parcels":[],"wants_cards":false,"proposal":null,"suggestions":[],"taps":{},"steps":[{"text":"Passing this to our team"}],"calls":[{"tool":"open_ticket","arguments":{"kind":"damaged","order_number":"5001","item":"Teapot T5001","note":"the teapot arrived cracked"},"result":{"kind":"ticket","reference":"PD-XHMXZA","about":"damaged","order_number":"5001","item":"Teapot T5001","already_open":false,"unverified":false,"reply_by_email":true,"reply_time":""},"attempts":1,"started_ms":4,"duration_ms":6}],"model_calls":[],"rejection":null,"interrupted":false,"duration_ms":10,"helpful":null}');
INSERT INTO "records" VALUES(8,'{"id":8,"at":"2027-01-04T22:36:31.510838Z","message":"and I need an invoice","reply":"That''s one for our team, and I''d rather not guess. Shall I pass your question on to them?","responder":"builtin","topic":"other","author":"","language":"en","outcome":"unanswered","warnings":[],"orders":[],"parcels":[],"wants_cards":false,"proposal":{"about":"question","words":"and I need an invoice","order":"5001","item":null,"address":null,"stage":"offered","ours":false,"fitted":true,"without_order":false,"times_offered":1,"guess":null},"suggestions":["Yes, please","No, thanks"],"taps":{"Yes, please":{"intent":"yes","order":null,"words":""},"No, thanks":{"intent":"no","order":null,"words":""}},"steps":[{"text":"Reading our policies"}],"calls":[{"tool":"look_up_policy","arguments":{"question":"and I need an invoice"},"result":{"kind":"policy","passages":[],"certain":true},"attempts":1,"started_ms":2,"duration_ms":2}],"model_calls":[],"rejection":null,"interrupted":false,"duration_ms":4,"helpful":null}');
INSERT INTO "records" VALUES(9,'{"id":9,"at":"2027-01-04T22:36:33.594551Z","message":"","reply":"Hello from Kim.","responder":"staff","topic":"human","author":"Kim","language":"en","outcome":"handed_over","warnings":[],"orders":[],"parcels":[],"wants_cards":false,"proposal":null,"suggestions":[],"taps":{},"steps":[],"calls":[],"model_calls":[],"rejection":null,"interrupted":false,"duration_ms":0,"helpful":null}');
CREATE TABLE saved_replies (
	title TEXT NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT pk_saved_replies PRIMARY KEY (title)
);
INSERT INTO "saved_replies" VALUES('Cancelled','I''ve cancelled order {order}, and your refund is on its way.');
INSERT INTO "saved_replies" VALUES('Asking the carrier','I''m sorry about the wait. I''ve asked {carrier} about parcel {tracking_number}, and I''ll write as soon as they answer.');
INSERT INTO "saved_replies" VALUES('Who is asking?','To keep the order safe, could you send me its number and the email address used at checkout?');
INSERT INTO "saved_replies" VALUES('Thanks','Thank you for waiting.');
CREATE TABLE "scans" (
	tracking_number TEXT NOT NULL, 
	checked_at DATETIME NOT NULL, 
	tracking TEXT, 
	situation TEXT, 
	carrier TEXT, 
	scanned_on DATE, 
	silent_days INTEGER, 
	days_in_transit INTEGER, 
	days_late INTEGER, 
	ask_at DATETIME, 
	paid_at DATETIME, 
	CONSTRAINT pk_scans PRIMARY KEY (tracking_number)
);
INSERT INTO "scans" VALUES('1Z0000005001000000','2027-01-04 22:36:31.447600','{"status":"in_transit","detail":null,"estimated_delivery":"2027-01-06","first_estimate":"2027-01-06","signed_by":null,"scans":[{"at":"2027-01-03T08:30:00","message":"Arrived at facility","place":"Tulsa, OK"}],"picked_up_on":"2027-01-03","attempted_on":null,"turned_back":false,"carrier":"UPS","link":null,"updated_at":null,"checked_at":"2027-01-04T22:36:31.447600Z","pushed":false}','on_time','UPS','2027-01-03',1,0,-3,'2027-01-05 04:36:31.447600',NULL);
CREATE TABLE sign_ins (
	browser TEXT NOT NULL, 
	email TEXT NOT NULL, 
	until DATETIME NOT NULL, 
	CONSTRAINT pk_sign_ins PRIMARY KEY (browser)
);
CREATE TABLE spend (
	day DATE NOT NULL, 
	micro_usd BIGINT NOT NULL, ends_at DATETIME, drafts INTEGER DEFAULT '0' NOT NULL, rejected INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_spend PRIMARY KEY (day)
);
INSERT INTO "spend" VALUES('2027-01-04',6150,'2027-01-05 00:00:00.000000',1,1);
CREATE TABLE ticket_chats (
	ticket_id INTEGER NOT NULL, 
	conversation_id INTEGER NOT NULL, 
	proof TEXT, 
	CONSTRAINT pk_ticket_chats PRIMARY KEY (ticket_id, conversation_id), 
	CONSTRAINT fk_ticket_chats_ticket_id FOREIGN KEY(ticket_id) REFERENCES tickets (id) ON DELETE CASCADE, 
	CONSTRAINT fk_ticket_chats_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "ticket_chats" VALUES(1,1,'code');
CREATE TABLE "tickets" (
	id INTEGER NOT NULL, 
	reference TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	state TEXT NOT NULL, 
	order_key TEXT, 
	verified_by TEXT, 
	email TEXT, 
	note TEXT NOT NULL, 
	opened_at DATETIME NOT NULL, 
	state_since DATETIME NOT NULL, 
	origin TEXT DEFAULT 'chat' NOT NULL, 
	withdrawn BOOLEAN DEFAULT '0' NOT NULL, 
	item TEXT, 
	language TEXT DEFAULT 'en' NOT NULL, 
	assignee TEXT, 
	first_reply_at DATETIME, 
	CONSTRAINT pk_tickets PRIMARY KEY (id), 
	CONSTRAINT uq_tickets_reference UNIQUE (reference)
);
INSERT INTO "tickets" VALUES(1,'PD-XHMXZA','damaged','answered','5001','code','buyer5001@example.com','the teapot arrived cracked','2027-01-04 22:36:31.504443','2027-01-04 22:36:33.595353','chat',0,'Teapot T5001','en','Kim Park','2027-01-04 22:36:33.595351');
CREATE TABLE tool_calls (
	id INTEGER NOT NULL, 
	turn_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	tool TEXT NOT NULL, 
	failed BOOLEAN NOT NULL, 
	outcome TEXT NOT NULL, 
	attempts INTEGER NOT NULL, 
	duration_ms INTEGER NOT NULL, 
	CONSTRAINT pk_tool_calls PRIMARY KEY (id), 
	CONSTRAINT fk_tool_calls_turn_id FOREIGN KEY(turn_id) REFERENCES turns (id) ON DELETE CASCADE
);
INSERT INTO "tool_calls" VALUES(1,1,'2027-01-04 22:36:30.426114','lookup_order',0,'No match',1,5);
INSERT INTO "tool_calls" VALUES(2,2,'2027-01-04 22:36:30.492543','send_code',0,'OK',1,8);
INSERT INTO "tool_calls" VALUES(3,3,'2027-01-04 22:36:31.440081','enter_code',0,'OK',1,2);
INSERT INTO "tool_calls" VALUES(4,3,'2027-01-04 22:36:31.440081','lookup_order',0,'OK',1,1);
INSERT INTO "tool_calls" VALUES(5,3,'2027-01-04 22:36:31.440081','get_tracking_status',0,'On time',1,6);
INSERT INTO "tool_calls" VALUES(6,3,'2027-01-04 22:36:31.440081','get_tracking_status',1,'The carrier''s tracking would not track this parcel.',1,6);
INSERT INTO "tool_calls" VALUES(7,4,'2027-01-04 22:36:31.457670','look_up_policy',0,'OK',1,15);
INSERT INTO "tool_calls" VALUES(8,5,'2027-01-04 22:36:31.479777','lookup_order',0,'OK',1,0);
INSERT INTO "tool_calls" VALUES(9,5,'2027-01-04 22:36:31.479777','get_tracking_status',0,'On time',1,1);
INSERT INTO "tool_calls" VALUES(10,5,'2027-01-04 22:36:31.479777','get_tracking_status',1,'The carrier''s tracking would not track this parcel.',1,2);
INSERT INTO "tool_calls" VALUES(11,5,'2027-01-04 22:36:31.479777','watch_order',0,'OK',1,2);
INSERT INTO "tool_calls" VALUES(12,6,'2027-01-04 22:36:31.490418','lookup_order',0,'OK',1,1);
INSERT INTO "tool_calls" VALUES(13,6,'2027-01-04 22:36:31.490418','get_tracking_status',0,'On time',1,1);
INSERT INTO "tool_calls" VALUES(14,6,'2027-01-04 22:36:31.490418','get_tracking_status',1,'The carrier''s tracking would not track this parcel.',1,2);
INSERT INTO "tool_calls" VALUES(15,7,'2027-01-04 22:36:31.497890','open_ticket',0,'OK',1,6);
INSERT INTO "tool_calls" VALUES(16,8,'2027-01-04 22:36:31.510838','look_up_policy',0,'OK',1,2);
CREATE TABLE transcripts (
	conversation_id INTEGER NOT NULL, 
	said TEXT NOT NULL, 
	CONSTRAINT pk_transcripts PRIMARY KEY (conversation_id), 
	CONSTRAINT fk_transcripts_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
INSERT INTO "transcripts" VALUES(1,'order 101, buyer5001@example.com i couldn''t find that order. i don''t have my order number if that address has orders with us, a code of 8 digits is on its way to it. please type the code here within 10 minutes. 52956151 order 5001 comes in 2 parcels:
• teapot t5001 · on its way, expected on wednesday, january 6
• teapot t5001 · tracking unavailable

shall i ask our team about order 5001 for you? what is your return policy? from our “returns” policy: “to ask for a return, exchange or refund, tell us in this chat. our team looks at each request and replies with what happens next.”

shall i ask our team about order 5001 for you? email me when it''s delivered i''ll email the address on order 5001 once, if it''s delivered within 30 days. the teapot arrived cracked oh no, i''m sorry about that.

shall i report the damage on order 5001 (teapot t5001), so that our team can put it right? yes please done, i''ve passed it to our team. your reference is pd-xhmxza. they''ll reply as soon as they can, here and by email. and i need an invoice that''s one for our team, and i''d rather not guess. shall i pass your question on to them?  hello from kim. ');
CREATE TABLE turns (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	conversation_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	lease_until DATETIME, 
	topic TEXT NOT NULL, 
	rejected BOOLEAN NOT NULL, 
	helpful BOOLEAN, 
	message TEXT NOT NULL, 
	reply TEXT NOT NULL, outcome TEXT DEFAULT 'open' NOT NULL, 
	CONSTRAINT fk_turns_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
INSERT INTO "turns" VALUES(1,1,'2027-01-04 22:36:30.426114',NULL,'order_status',1,NULL,'order 101, buyer5001@example.com','I couldn''t find that order.','unanswered');
INSERT INTO "turns" VALUES(2,1,'2027-01-04 22:36:30.492543',NULL,'order_status',0,NULL,'I don''t have my order number','If that address has orders with us, a code of 8 digits is on its way to it. Please type the code here within 10 minutes.','open');
INSERT INTO "turns" VALUES(3,1,'2027-01-04 22:36:31.440081',NULL,'order_status',0,NULL,'52956151','Order 5001 comes in 2 parcels:
• Teapot T5001 · On its way, expected on Wednesday, January 6
• Teapot T5001 · Tracking unavailable

Shall I ask our team about order 5001 for you?','unanswered');
INSERT INTO "turns" VALUES(4,1,'2027-01-04 22:36:31.457670',NULL,'other',0,NULL,'What is your return policy?','From our “Returns” policy: “To ask for a return, exchange or refund, tell us in this chat. Our team looks at each request and replies with what happens next.”

Shall I ask our team about order 5001 for you?','answered');
INSERT INTO "turns" VALUES(5,1,'2027-01-04 22:36:31.479777',NULL,'order_status',0,NULL,'Email me when it''s delivered','I''ll email the address on order 5001 once, if it''s delivered within 30 days.','unanswered');
INSERT INTO "turns" VALUES(6,1,'2027-01-04 22:36:31.490418',NULL,'return',0,NULL,'the teapot arrived cracked','Oh no, I''m sorry about that.

Shall I report the damage on order 5001 (Teapot T5001), so that our team can put it right?','unanswered');
INSERT INTO "turns" VALUES(7,1,'2027-01-04 22:36:31.497890',NULL,'return',0,NULL,'yes please','Done, I''ve passed it to our team. Your reference is PD-XHMXZA. They''ll reply as soon as they can, here and by email.','handed_over');
INSERT INTO "turns" VALUES(8,1,'2027-01-04 22:36:31.510838',NULL,'other',0,NULL,'and I need an invoice','That''s one for our team, and I''d rather not guess. Shall I pass your question on to them?','unanswered');
INSERT INTO "turns" VALUES(9,1,'2027-01-04 22:36:33.594551',NULL,'human',0,NULL,'','Hello from Kim.','handed_over');
CREATE TABLE unread (
	conversation_id INTEGER NOT NULL, 
	entry_id INTEGER NOT NULL, 
	CONSTRAINT pk_unread PRIMARY KEY (conversation_id, entry_id), 
	CONSTRAINT fk_unread_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE, 
	CONSTRAINT fk_unread_entry_id FOREIGN KEY(entry_id) REFERENCES entries (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "unread" VALUES(1,4);
CREATE TABLE visitor_spend (
	day DATE NOT NULL, 
	client TEXT NOT NULL, 
	micro_usd BIGINT NOT NULL, 
	CONSTRAINT pk_visitor_spend PRIMARY KEY (day, client)
)
 WITHOUT ROWID

;
INSERT INTO "visitor_spend" VALUES('2027-01-04','89128faa2ad21059a3e4a900817cb336',6150);
CREATE TABLE waiting_messages (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	conversation_id INTEGER NOT NULL, 
	message TEXT NOT NULL, 
	client TEXT NOT NULL, 
	CONSTRAINT fk_waiting_messages_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
INSERT INTO "waiting_messages" VALUES(1,1,'Thank you, Kim','0f3a');
CREATE TABLE warnings (
	turn_id INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_warnings PRIMARY KEY (turn_id, source), 
	CONSTRAINT fk_warnings_turn_id FOREIGN KEY(turn_id) REFERENCES turns (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "warnings" VALUES(3,'carrier','2027-01-04 22:36:31.440081');
INSERT INTO "warnings" VALUES(5,'carrier','2027-01-04 22:36:31.479777');
INSERT INTO "warnings" VALUES(6,'carrier','2027-01-04 22:36:31.490418');
CREATE TABLE watches (
	order_key TEXT NOT NULL, 
	until TEXT NOT NULL, 
	asked_at DATETIME NOT NULL, 
	due_at DATETIME NOT NULL, language TEXT DEFAULT 'en' NOT NULL, 
	CONSTRAINT pk_watches PRIMARY KEY (order_key, until), 
	CONSTRAINT fk_watches_order_key FOREIGN KEY(order_key) REFERENCES orders ("key") ON DELETE CASCADE
);
INSERT INTO "watches" VALUES('5001','delivered','2027-01-04 22:36:31.486389','2027-01-04 22:36:37.421279','en');
CREATE TABLE wrong_guesses (
	subject TEXT NOT NULL, 
	guess TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_wrong_guesses PRIMARY KEY (subject, guess)
)
 WITHOUT ROWID

;
INSERT INTO "wrong_guesses" VALUES('0bf9f7aaa7e4e9c645df9ab408950876','f024437f731f38ea4227beaab2109780','2027-01-04 22:36:31.505226');
INSERT INTO "wrong_guesses" VALUES('221e3501d2808481921645c76a61d618','01ef3ba51598ebdcdaf803d4167b7cd0','2027-01-04 22:36:31.503795');
INSERT INTO "wrong_guesses" VALUES('68bc11cf24f6aa909f4312964156038b','c693dc0baaddec4a2d9d389c46caa6d1','2027-01-04 22:36:30.501442');
INSERT INTO "wrong_guesses" VALUES('8d846080bad9bf0e91cf143f0df65654','c693dc0baaddec4a2d9d389c46caa6d1','2027-01-04 22:36:30.501444');
INSERT INTO "wrong_guesses" VALUES('9097eecefc3165b35eabec3eb5e7f20c','2f784fd62263ce83c46ac47b362dfe43','2027-01-04 22:36:30.436313');
INSERT INTO "wrong_guesses" VALUES('c6575b2d5c3b1d50896876b8396b6f29','2f784fd62263ce83c46ac47b362dfe43','2027-01-04 22:36:30.436311');
INSERT INTO "wrong_guesses" VALUES('d6e2484526e8b9b20b2e88b7751cea27','c693dc0baaddec4a2d9d389c46caa6d1','2027-01-04 22:36:30.501445');
INSERT INTO "wrong_guesses" VALUES('f61ec8607cc0fa78a111db418302a4b3','2f784fd62263ce83c46ac47b362dfe43','2027-01-04 22:36:30.436314');
CREATE INDEX ix_conversations_active_at ON conversations (active_at);
CREATE INDEX ix_conversations_browser ON conversations (browser);
CREATE INDEX ix_conversations_started_at ON conversations (started_at);
CREATE INDEX ix_orders_email ON orders (email);
CREATE INDEX ix_mentions_mention ON mentions (mention);
CREATE INDEX ix_turns_conversation_id ON turns (conversation_id);
CREATE INDEX ix_turns_topic ON turns (topic, at);
CREATE UNIQUE INDEX one_running_turn ON turns (conversation_id) WHERE lease_until IS NOT NULL;
CREATE INDEX ix_watches_due_at ON watches (due_at);
CREATE INDEX ix_mails_due_at ON mails (due_at);
CREATE INDEX ix_mails_order_key ON mails (order_key);
CREATE INDEX ix_mails_ticket_id ON mails (ticket_id);
CREATE INDEX ix_tool_calls_tool ON tool_calls (tool, duration_ms, at, failed);
CREATE INDEX ix_tool_calls_turn_id ON tool_calls (turn_id);
CREATE INDEX ix_warnings_at ON warnings (at, source);
CREATE INDEX ix_parcels_tracking_number ON parcels (tracking_number);
CREATE INDEX ix_spend_ends_at ON spend (ends_at);
CREATE INDEX ix_waiting_messages_conversation_id ON waiting_messages (conversation_id);
CREATE INDEX ix_scans_checked_at ON scans (checked_at);
CREATE INDEX ix_scans_ask_at ON scans (ask_at);
CREATE INDEX ix_scans_paid_at ON scans (paid_at);
CREATE INDEX ix_scans_situation ON scans (situation, silent_days, tracking_number, carrier, scanned_on, days_in_transit, days_late);
CREATE INDEX ix_tickets_email ON tickets (email);
CREATE INDEX ix_tickets_order_key ON tickets (order_key);
CREATE INDEX ix_tickets_state ON tickets (state, state_since);
CREATE INDEX ix_ticket_chats_conversation_id ON ticket_chats (conversation_id);
CREATE INDEX ix_entries_conversation_id ON entries (conversation_id);
CREATE INDEX ix_entries_message_id ON entries (message_id);
CREATE INDEX ix_entries_ticket_id ON entries (ticket_id);
CREATE INDEX ix_entries_turn_id ON entries (turn_id);
CREATE INDEX ix_unread_entry_id ON unread (entry_id);
CREATE INDEX ix_message_ids_ticket_id ON message_ids (ticket_id);
CREATE INDEX ix_message_ids_message_id ON message_ids (message_id);
CREATE INDEX ix_mails_taken_at ON mails_taken (at);
CREATE INDEX ix_photos_entry_id ON photos (entry_id);
CREATE INDEX ix_photos_conversation_id ON photos (conversation_id);
CREATE INDEX ix_photos_ticket_id ON photos (ticket_id);
CREATE INDEX ix_orders_postcode_key ON orders (postcode_key) WHERE postcode_key IS NOT NULL;
CREATE INDEX ix_orders_source_id ON orders (source_id) WHERE source_id IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('waiting_messages',1);
INSERT INTO "sqlite_sequence" VALUES('conversations',1);
INSERT INTO "sqlite_sequence" VALUES('turns',9);
INSERT INTO "sqlite_sequence" VALUES('mails',4);
INSERT INTO "sqlite_sequence" VALUES('entries',4);
COMMIT;
