BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE conversations (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	secret TEXT NOT NULL, 
	browser TEXT, 
	started_at DATETIME NOT NULL, 
	active_at DATETIME NOT NULL, 
	ended BOOLEAN NOT NULL, 
	staff_until DATETIME, 
	turn_count INTEGER NOT NULL, 
	CONSTRAINT uq_conversations_secret UNIQUE (secret)
);
INSERT INTO "conversations" VALUES(1,'z0AV4K8lVW1ZK96H3G_7Lv_s3TUqIMs6',NULL,'2027-01-02 18:29:52.853837','2027-01-02 18:29:53.975209',0,'2027-01-02 18:44:53.975445',9);
CREATE TABLE documents (
	name TEXT NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_documents PRIMARY KEY (name)
);
INSERT INTO "documents" VALUES('Profile','{"name":"Kites","accent":"#0f5f5c","greeting":"I can track your order, answer questions, or put you through to our team.","time_zone":"UTC","reply_time":"as soon as they can","policies":"## Returns\nTo ask for a return, exchange or refund, tell us in this chat. Our team looks at each request and replies with what happens next.\n\n## Cancellations and address changes\nTell us in this chat as early as you can. Our team will confirm whether the change can still be made.","stuck_after_days":5,"use_claude":true}');
CREATE TABLE feeds (
	source TEXT NOT NULL, 
	updated_at DATETIME, 
	problem TEXT, 
	cursor TEXT, 
	CONSTRAINT pk_feeds PRIMARY KEY (source)
);
INSERT INTO "feeds" VALUES('file','2027-01-02 18:29:52.837417',NULL,NULL);
CREATE TABLE items (
	order_key TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	quantity INTEGER NOT NULL, 
	tracking_number TEXT, 
	CONSTRAINT pk_items PRIMARY KEY (order_key, position), 
	CONSTRAINT fk_items_order_key FOREIGN KEY(order_key) REFERENCES orders ("key") ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "items" VALUES('5001',0,'Teapot T5001',1,'1Z0000005001000000');
INSERT INTO "items" VALUES('5001',1,'Teapot T5001',1,'1Z0000005001000001');
CREATE TABLE leases (
	name TEXT NOT NULL, 
	until DATETIME NOT NULL, 
	CONSTRAINT pk_leases PRIMARY KEY (name)
);
CREATE TABLE line (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	conversation_id INTEGER NOT NULL, 
	message TEXT NOT NULL, 
	client TEXT NOT NULL, 
	CONSTRAINT fk_line_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
INSERT INTO "line" VALUES(1,1,'Thank you, Kim','0f3a');
CREATE TABLE logins (
	digest TEXT NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_logins PRIMARY KEY (digest)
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
	expires_at DATETIME NOT NULL, 
	CONSTRAINT fk_mails_order_key FOREIGN KEY(order_key) REFERENCES orders ("key") ON DELETE CASCADE, 
	CONSTRAINT fk_mails_ticket_id FOREIGN KEY(ticket_id) REFERENCES tickets (id) ON DELETE CASCADE
);
INSERT INTO "mails" VALUES(2,1,NULL,'30da7b6450284ac0b0a41dae9cccb59c','help@shop.example','PD-8YPP5V: request to talk to a person for order 5001','A shopper is waiting. Open PD-8YPP5V in the Parcel Desk inbox to read the chat and reply.',0,NULL,'2027-01-02 18:29:53.967536','2027-01-04 18:29:53.967537');
INSERT INTO "mails" VALUES(3,1,NULL,'5fcd158464d14ffe8212bb1c2c009794','buyer5001@example.com','Kites replied (PD-8YPP5V)','Hello from Kim.

You can answer in our chat, or by replying to this email.',0,NULL,'2027-01-02 18:29:53.976227','2027-01-04 18:29:53.976229');
CREATE TABLE memories (
	conversation_id INTEGER NOT NULL, 
	memory TEXT NOT NULL, 
	CONSTRAINT pk_memories PRIMARY KEY (conversation_id), 
	CONSTRAINT fk_memories_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
INSERT INTO "memories" VALUES(1,'{"opened":{"5001":{"order":{"number":"5001","status":"shipped","placed_on":"2026-12-29","currency":"USD","total":"42.50","items":[{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000000"},{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000001"}],"parcels":[{"tracking_number":"1Z0000005001000000","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000000","situation":"not_checked","explanation":"","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null},{"tracking_number":"1Z0000005001000001","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000001","situation":"not_checked","explanation":"","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null}],"explanation":"","has_email":true,"records_from":null},"proof":"code","email":"buyer5001@example.com"}},"customer":{"email":"buyer5001@example.com","proof":"code"},"signed_in":null,"code":null,"code_failed":false,"ticket":{"kind":"person","order_number":"5001","has_email":true},"numbers":["5001"],"email":"buyer5001@example.com","postcode":null,"wish":null,"note":"","address":null,"agreed":false,"finding":false,"offer":null,"misses":0}');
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
CREATE TABLE orders (
	"key" TEXT NOT NULL, 
	number TEXT NOT NULL, 
	status TEXT NOT NULL, 
	placed_on DATE NOT NULL, 
	email TEXT, 
	postcode TEXT, 
	currency TEXT, 
	total TEXT, 
	CONSTRAINT pk_orders PRIMARY KEY ("key")
)
 WITHOUT ROWID

;
INSERT INTO "orders" VALUES('5001','5001','shipped','2026-12-29','buyer5001@example.com','74103','USD','42.50');
CREATE TABLE outbox (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	recipient TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	body TEXT NOT NULL, 
	CONSTRAINT pk_outbox PRIMARY KEY (id)
);
CREATE TABLE parcels (
	order_key TEXT NOT NULL, 
	tracking_number TEXT NOT NULL, 
	carrier TEXT, 
	CONSTRAINT pk_parcels PRIMARY KEY (order_key, tracking_number), 
	CONSTRAINT fk_parcels_order_key FOREIGN KEY(order_key) REFERENCES orders ("key") ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "parcels" VALUES('5001','1Z0000005001000000','UPS');
INSERT INTO "parcels" VALUES('5001','1Z0000005001000001','UPS');
CREATE TABLE records (
	turn_id INTEGER NOT NULL, 
	turn TEXT NOT NULL, 
	CONSTRAINT pk_records PRIMARY KEY (turn_id), 
	CONSTRAINT fk_records_turn_id FOREIGN KEY(turn_id) REFERENCES turns (id) ON DELETE CASCADE
);
INSERT INTO "records" VALUES(1,'{"id":1,"at":"2027-01-02T18:29:52.854569Z","message":"order 101, buyer5001@example.com","reply":"I couldn''t find order 101 with those details. Please check the number, and use the email address that you gave at checkout. If you didn''t give one, send me the delivery postcode.","responder":"builtin","topic":"order_status","warnings":[],"orders":[],"suggestions":["I don''t have my order number","Talk to a person"],"steps":[{"text":"Looking up your order"},{"text":"Writing a reply"}],"calls":[{"tool":"lookup_order","arguments":{"order_number":"101","email":"buyer5001@example.com"},"result":{"kind":"no_match","number":"101","records_from":null},"attempts":1,"started_ms":11,"duration_ms":4}],"model_calls":[{"model":"claude-sonnet-5-6","outcome":"end_turn","input_tokens":1000,"output_tokens":100,"micro_usd":3000,"started_ms":15,"duration_ms":35}],"rejection":{"draft":"I''ve refunded you.","reason":"It says that something was done, which no tool result shows."},"interrupted":false,"duration_ms":71,"helpful":null}');
INSERT INTO "records" VALUES(2,'{"id":2,"at":"2027-01-02T18:29:52.930771Z","message":"I don''t have my order number","reply":"If that address has orders with us, a 6-digit code is on its way to it. Type the code here within 10 minutes.","responder":"builtin","topic":"order_status","warnings":[],"orders":[],"suggestions":[],"steps":[{"text":"Writing a reply"},{"text":"Sending a code"}],"calls":[{"tool":"send_code","arguments":{"email":"buyer5001@example.com"},"result":{"kind":"code_sent","digits":6,"for_open_order":false,"valid_minutes":10},"attempts":1,"started_ms":8,"duration_ms":6}],"model_calls":[{"model":"claude-sonnet-5-6","outcome":"end_turn","input_tokens":1000,"output_tokens":100,"micro_usd":3000,"started_ms":4,"duration_ms":3}],"rejection":{"draft":"I''ve refunded you.","reason":"It says that something was done, which no tool result shows."},"interrupted":false,"duration_ms":14,"helpful":null}');
INSERT INTO "records" VALUES(3,'{"id":3,"at":"2027-01-02T18:29:53.884081Z","message":"471139","reply":"Sorry, I couldn''t get live tracking from UPS just now.\n\nOrder 5001 (Teapot T5001, Teapot T5001) has shipped in 2 parcels.\n\nParcel 1 (Teapot T5001): It''s on its way, and UPS estimates delivery on Monday, January 4, though that isn''t a promise.\n\nParcel 2 (Teapot T5001): I can''t see where it is right now.\n\nWould you like an email when tracking is back?","responder":"builtin","topic":"order_status","warnings":[{"source":"carrier","text":"We couldn''t get live tracking from UPS. Your order details are unaffected. Please try again in a moment."}],"orders":[{"number":"5001","status":"shipped","placed_on":"2026-12-29","currency":"USD","total":"42.50","items":[{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000000"},{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000001"}],"parcels":[{"tracking_number":"1Z0000005001000000","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000000","situation":"on_time","explanation":"It''s on its way, and UPS estimates delivery on Monday, January 4, though that isn''t a promise.","next_step":"","stale":false,"status":"in_transit","estimated_delivery":"2027-01-04","signed_by":null,"scans":[{"at":"2027-01-01T08:30:00","message":"Arrived at facility","place":"Tulsa, OK"}],"checked_at":"2027-01-02T18:29:53.890826Z"},{"tracking_number":"1Z0000005001000001","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000001","situation":"unavailable","explanation":"I can''t see where it is right now.","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null}],"explanation":"","has_email":true,"records_from":null}],"suggestions":["Email me when tracking is back","Talk to a person"],"steps":[{"text":"Checking your code"},{"text":"Looking up your order"},{"text":"Checking with UPS"},{"text":"Writing a reply"}],"calls":[{"tool":"enter_code","arguments":{"code":"471139"},"result":{"kind":"order_list","orders":[{"number":"5001","status":"shipped","placed_on":"2026-12-29","currency":"USD","total":"42.50","items":[{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000000"},{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000001"}],"parcels":[],"explanation":"","has_email":true,"records_from":null}],"records_from":null},"attempts":1,"started_ms":2,"duration_ms":2},{"tool":"lookup_order","arguments":{"order_number":"5001","email":"buyer5001@example.com"},"result":{"kind":"order","order":{"number":"5001","status":"shipped","placed_on":"2026-12-29","currency":"USD","total":"42.50","items":[{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000000"},{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000001"}],"parcels":[{"tracking_number":"1Z0000005001000000","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000000","situation":"not_checked","explanation":"","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null},{"tracking_number":"1Z0000005001000001","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000001","situation":"not_checked","explanation":"","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null}],"explanation":"","has_email":true,"records_from":null}},"attempts":1,"started_ms":5,"duration_ms":0},{"tool":"get_tracking_status","arguments":{"tracking_number":"1Z0000005001000000"},"result":{"kind":"parcel","parcel":{"tracking_number":"1Z0000005001000000","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000000","situation":"on_time","explanation":"It''s on its way, and UPS estimates delivery on Monday, January 4, though that isn''t a promise.","next_step":"","stale":false,"status":"in_transit","estimated_delivery":"2027-01-04","signed_by":null,"scans":[{"at":"2027-01-01T08:30:00","message":"Arrived at facility","place":"Tulsa, OK"}],"checked_at":"2027-01-02T18:29:53.890826Z"}},"attempts":1,"started_ms":5,"duration_ms":8},{"tool":"get_tracking_status","arguments":{"tracking_number":"1Z0000005001000001"},"result":{"kind":"failure","source":"carrier","message":"The carrier''s tracking would not track this parcel.","parcel":{"tracking_number":"1Z0000005001000001","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000001","situation":"unavailable","explanation":"I can''t see where it is right now.","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null},"unsaved":false},"attempts":1,"started_ms":5,"duration_ms":8}],"model_calls":[{"model":"claude-sonnet-5-6","outcome":"end_turn","input_tokens":1000,"output_tokens":100,"micro_usd":3000,"started_ms":14,"duration_ms":4}],"rejection":{"draft":"I''ve refunded you.","reason":"It says that something was done, which no tool result shows."},"interrupted":false,"duration_ms":26,"helpful":null}');
INSERT INTO "records" VALUES(4,'{"id":4,"at":"2027-01-02T18:29:53.913852Z","message":"What is your return policy?","reply":"From our “Returns” policy:\n“To ask for a return, exchange or refund, tell us in this chat. Our team looks at each request and replies with what happens next.”","responder":"builtin","topic":"return","warnings":[],"orders":[],"suggestions":["Talk to a person"],"steps":[{"text":"Writing a reply"},{"text":"Reading our policies"}],"calls":[{"tool":"look_up_policy","arguments":{"question":"What is your return policy?"},"result":{"kind":"policy","passages":[{"title":"Returns","text":"To ask for a return, exchange or refund, tell us in this chat. Our team looks at each request and replies with what happens next."}]},"attempts":1,"started_ms":8,"duration_ms":2}],"model_calls":[{"model":"claude-sonnet-5-6","outcome":"end_turn","input_tokens":1000,"output_tokens":100,"micro_usd":3000,"started_ms":2,"duration_ms":5}],"rejection":{"draft":"I''ve refunded you.","reason":"It says that something was done, which no tool result shows."},"interrupted":false,"duration_ms":10,"helpful":null}');
INSERT INTO "records" VALUES(5,'{"id":5,"at":"2027-01-02T18:29:53.925723Z","message":"Email me when it''s delivered","reply":"Sorry, I couldn''t get live tracking from UPS just now.\n\nI''ll email the address on order 5001 once, if it''s delivered within 30 days.","responder":"builtin","topic":"order_status","warnings":[{"source":"carrier","text":"We couldn''t get live tracking from UPS. Your order details are unaffected. Please try again in a moment."}],"orders":[{"number":"5001","status":"shipped","placed_on":"2026-12-29","currency":"USD","total":"42.50","items":[{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000000"},{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000001"}],"parcels":[{"tracking_number":"1Z0000005001000000","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000000","situation":"on_time","explanation":"It''s on its way, and UPS estimates delivery on Monday, January 4, though that isn''t a promise.","next_step":"","stale":false,"status":"in_transit","estimated_delivery":"2027-01-04","signed_by":null,"scans":[{"at":"2027-01-01T08:30:00","message":"Arrived at facility","place":"Tulsa, OK"}],"checked_at":"2027-01-02T18:29:53.890826Z"},{"tracking_number":"1Z0000005001000001","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000001","situation":"unavailable","explanation":"I can''t see where it is right now.","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null}],"explanation":"","has_email":true,"records_from":null}],"suggestions":["Stop the emails"],"steps":[{"text":"Looking up your order"},{"text":"Checking with UPS"},{"text":"Writing a reply"},{"text":"Updating your emails"}],"calls":[{"tool":"lookup_order","arguments":{"order_number":"5001","email":"buyer5001@example.com"},"result":{"kind":"order","order":{"number":"5001","status":"shipped","placed_on":"2026-12-29","currency":"USD","total":"42.50","items":[{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000000"},{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000001"}],"parcels":[{"tracking_number":"1Z0000005001000000","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000000","situation":"not_checked","explanation":"","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null},{"tracking_number":"1Z0000005001000001","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000001","situation":"not_checked","explanation":"","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null}],"explanation":"","has_email":true,"records_from":null}},"attempts":1,"started_ms":1,"duration_ms":1},{"tool":"get_tracking_status","arguments":{"tracking_number":"1Z0000005001000000"},"result":{"kind":"parcel","parcel":{"tracking_number":"1Z0000005001000000","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000000","situation":"on_time","explanation":"It''s on its way, and UPS estimates delivery on Monday, January 4, though that isn''t a promise.","next_step":"","stale":false,"status":"in_transit","estimated_delivery":"2027-01-04","signed_by":null,"scans":[{"at":"2027-01-01T08:30:00","message":"Arrived at facility","place":"Tulsa, OK"}],"checked_at":"2027-01-02T18:29:53.890826Z"}},"attempts":1,"started_ms":2,"duration_ms":1},{"tool":"get_tracking_status","arguments":{"tracking_number":"1Z0000005001000001"},"result":{"kind":"failure","source":"carrier","message":"The carrier''s tracking would not track this parcel.","parcel":{"tracking_number":"1Z0000005001000001","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000001","situation":"unavailable","explanation":"I can''t see where it is right now.","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null},"unsaved":false},"attempts":1,"started_ms":2,"duration_ms":2},{"tool":"watch_order","arguments":{"order_number":"5001","until":"delivered"},"result":{"kind":"watching","order_number":"5001","until":"delivered","expires_in_days":30},"attempts":1,"started_ms":9,"duration_ms":1}],"model_calls":[{"model":"claude-sonnet-5-6","outcome":"end_turn","input_tokens":1000,"output_tokens":100,"micro_usd":3000,"started_ms":4,"duration_ms":3}],"rejection":{"draft":"I''ve refunded you.","reason":"It says that something was done, which no tool result shows."},"interrupted":false,"duration_ms":10,"helpful":null}');
INSERT INTO "records" VALUES(6,'{"id":6,"at":"2027-01-02T18:29:53.937583Z","message":"stop the emails","reply":"Done. I won''t send that email.","responder":"builtin","topic":"other","warnings":[],"orders":[],"suggestions":[],"steps":[{"text":"Writing a reply"},{"text":"Updating your emails"}],"calls":[{"tool":"stop_watching","arguments":{},"result":{"kind":"watch_stopped","count":1},"attempts":1,"started_ms":11,"duration_ms":2}],"model_calls":[{"model":"claude-sonnet-5-6","outcome":"end_turn","input_tokens":1000,"output_tokens":100,"micro_usd":3000,"started_ms":1,"duration_ms":3}],"rejection":{"draft":"I''ve refunded you.","reason":"It says that money is or will be given back, which no tool result shows."},"interrupted":false,"duration_ms":13,"helpful":null}');
INSERT INTO "records" VALUES(7,'{"id":7,"at":"2027-01-02T18:29:53.952334Z","message":"Email me when it''s delivered","reply":"Sorry, I couldn''t get live tracking from UPS just now.\n\nI''ll email the address on order 5001 once, if it''s delivered within 30 days.","responder":"builtin","topic":"order_status","warnings":[{"source":"carrier","text":"We couldn''t get live tracking from UPS. Your order details are unaffected. Please try again in a moment."}],"orders":[{"number":"5001","status":"shipped","placed_on":"2026-12-29","currency":"USD","total":"42.50","items":[{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000000"},{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000001"}],"parcels":[{"tracking_number":"1Z0000005001000000","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000000","situation":"on_time","explanation":"It''s on its way, and UPS estimates delivery on Monday, January 4, though that isn''t a promise.","next_step":"","stale":false,"status":"in_transit","estimated_delivery":"2027-01-04","signed_by":null,"scans":[{"at":"2027-01-01T08:30:00","message":"Arrived at facility","place":"Tulsa, OK"}],"checked_at":"2027-01-02T18:29:53.890826Z"},{"tracking_number":"1Z0000005001000001","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000001","situation":"unavailable","explanation":"I can''t see where it is right now.","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null}],"explanation":"","has_email":true,"records_from":null}],"suggestions":["Stop the emails"],"steps":[{"text":"Looking up your order"},{"text":"Checking with UPS"},{"text":"Writing a reply"},{"text":"Updating your emails"}],"calls":[{"tool":"lookup_order","arguments":{"order_number":"5001","email":"buyer5001@example.com"},"result":{"kind":"order","order":{"number":"5001","status":"shipped","placed_on":"2026-12-29","currency":"USD","total":"42.50","items":[{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000000"},{"name":"Teapot T5001","quantity":1,"tracking_number":"1Z0000005001000001"}],"parcels":[{"tracking_number":"1Z0000005001000000","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000000","situation":"not_checked","explanation":"","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null},{"tracking_number":"1Z0000005001000001","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000001","situation":"not_checked","explanation":"","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null}],"explanation":"","has_email":true,"records_from":null}},"attempts":1,"started_ms":2,"duration_ms":0},{"tool":"get_tracking_status","arguments":{"tracking_number":"1Z0000005001000000"},"result":{"kind":"parcel","parcel":{"tracking_number":"1Z0000005001000000","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000000","situation":"on_time","explanation":"It''s on its way, and UPS estimates delivery on Monday, January 4, though that isn''t a promise.","next_step":"","stale":false,"status":"in_transit","estimated_delivery":"2027-01-04","signed_by":null,"scans":[{"at":"2027-01-01T08:30:00","message":"Arrived at facility","place":"Tulsa, OK"}],"checked_at":"2027-01-02T18:29:53.890826Z"}},"attempts":1,"started_ms":2,"duration_ms":1},{"tool":"get_tracking_status","arguments":{"tracking_number":"1Z0000005001000001"},"result":{"kind":"failure","source":"carrier","message":"The carrier''s tracking would not track this parcel.","parcel":{"tracking_number":"1Z0000005001000001","carrier":"UPS","link":"https://www.ups.com/track?tracknum=1Z0000005001000001","situation":"unavailable","explanation":"I can''t see where it is right now.","next_step":"","stale":false,"status":null,"estimated_delivery":null,"signed_by":null,"scans":[],"checked_at":null},"unsaved":false},"attempts":1,"started_ms":3,"duration_ms":1},{"tool":"watch_order","arguments":{"order_number":"5001","until":"delivered"},"result":{"kind":"watching","order_number":"5001","until":"delivered","expires_in_days":30},"attempts":1,"started_ms":9,"duration_ms":1}],"model_calls":[{"model":"claude-sonnet-5-6","outcome":"end_turn","input_tokens":1000,"output_tokens":100,"micro_usd":3000,"started_ms":5,"duration_ms":3}],"rejection":{"draft":"I''ve refunded you.","reason":"It says that money is or will be given back, which no tool result shows."},"interrupted":false,"duration_ms":10,"helpful":null}');
INSERT INTO "records" VALUES(8,'{"id":8,"at":"2027-01-02T18:29:53.964027Z","message":"Talk to a person","reply":"I''ve passed your request to talk to a person to our team. Your reference is PD-8YPP5V. They''ll reply as soon as they can, here and by email.","responder":"builtin","topic":"human","warnings":[],"orders":[],"suggestions":[],"steps":[{"text":"Passing this to our team"},{"text":"Writing a reply"}],"calls":[{"tool":"open_ticket","arguments":{"kind":"person","order_number":"5001","note":"Talk to a person"},"result":{"kind":"ticket","reference":"PD-8YPP5V","about":"person","order_number":"5001","already_open":false,"unverified":false,"reply_by_email":true,"reply_time":"as soon as they can"},"attempts":1,"started_ms":1,"duration_ms":3}],"model_calls":[{"model":"claude-sonnet-5-6","outcome":"end_turn","input_tokens":1000,"output_tokens":100,"micro_usd":3000,"started_ms":4,"duration_ms":4}],"rejection":{"draft":"I''ve refunded you.","reason":"It leaves out the new ticket''s reference, PD-8YPP5V."},"interrupted":false,"duration_ms":8,"helpful":null}');
INSERT INTO "records" VALUES(9,'{"id":9,"at":"2027-01-02T18:29:53.975209Z","message":"","reply":"Hello from Kim.","responder":"staff","topic":"human","warnings":[],"orders":[],"suggestions":[],"steps":[],"calls":[],"model_calls":[],"rejection":null,"interrupted":false,"duration_ms":0,"helpful":null}');
CREATE TABLE scans (
	tracking_number TEXT NOT NULL, 
	checked_at DATETIME NOT NULL, 
	tracking TEXT NOT NULL, 
	CONSTRAINT pk_scans PRIMARY KEY (tracking_number)
);
INSERT INTO "scans" VALUES('1Z0000005001000000','2027-01-02 18:29:53.890826','{"status":"in_transit","detail":null,"estimated_delivery":"2027-01-04","signed_by":null,"scans":[{"at":"2027-01-01T08:30:00","message":"Arrived at facility","place":"Tulsa, OK"}],"checked_at":"2027-01-02T18:29:53.890826Z"}');
CREATE TABLE spend (
	day DATE NOT NULL, 
	micro_usd BIGINT NOT NULL, 
	CONSTRAINT pk_spend PRIMARY KEY (day)
);
INSERT INTO "spend" VALUES('2027-01-02',24000);
CREATE TABLE strikes (
	subject TEXT NOT NULL, 
	guess TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_strikes PRIMARY KEY (subject, guess)
)
 WITHOUT ROWID

;
INSERT INTO "strikes" VALUES('3678598452356494592b4c18ecec38ff','1ac93ce308afd0682e55be4774ea20fd','2027-01-02 18:29:52.943624');
INSERT INTO "strikes" VALUES('6a68766b1a98b24ed1f3d1fa568befa7','149d2113db986482c584497de11ade42','2027-01-02 18:29:52.868425');
INSERT INTO "strikes" VALUES('72bd730a916eace6293cb411a98a6458','1ac93ce308afd0682e55be4774ea20fd','2027-01-02 18:29:52.943623');
INSERT INTO "strikes" VALUES('9097eecefc3165b35eabec3eb5e7f20c','149d2113db986482c584497de11ade42','2027-01-02 18:29:52.868421');
INSERT INTO "strikes" VALUES('b49dd58a04c1bcab2e4beea9d5398199','149d2113db986482c584497de11ade42','2027-01-02 18:29:52.868422');
INSERT INTO "strikes" VALUES('c6575b2d5c3b1d50896876b8396b6f29','149d2113db986482c584497de11ade42','2027-01-02 18:29:52.868417');
INSERT INTO "strikes" VALUES('d6e2484526e8b9b20b2e88b7751cea27','1ac93ce308afd0682e55be4774ea20fd','2027-01-02 18:29:52.943621');
CREATE TABLE tickets (
	id INTEGER NOT NULL, 
	conversation_id INTEGER NOT NULL, 
	reference TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	state TEXT NOT NULL, 
	order_key TEXT, 
	verified_by TEXT, 
	email TEXT, 
	note TEXT NOT NULL, 
	opened_at DATETIME NOT NULL, 
	CONSTRAINT pk_tickets PRIMARY KEY (id), 
	CONSTRAINT fk_tickets_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE, 
	CONSTRAINT uq_tickets_reference UNIQUE (reference)
);
INSERT INTO "tickets" VALUES(1,1,'PD-8YPP5V','person','answered','5001','code','buyer5001@example.com','Talk to a person','2027-01-02 18:29:53.966924');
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
INSERT INTO "tool_calls" VALUES(1,1,'2027-01-02 18:29:52.854569','lookup_order',0,'No match',1,4);
INSERT INTO "tool_calls" VALUES(2,2,'2027-01-02 18:29:52.930771','send_code',0,'OK',1,6);
INSERT INTO "tool_calls" VALUES(3,3,'2027-01-02 18:29:53.884081','enter_code',0,'OK',1,2);
INSERT INTO "tool_calls" VALUES(4,3,'2027-01-02 18:29:53.884081','lookup_order',0,'OK',1,0);
INSERT INTO "tool_calls" VALUES(5,3,'2027-01-02 18:29:53.884081','get_tracking_status',0,'On time',1,8);
INSERT INTO "tool_calls" VALUES(6,3,'2027-01-02 18:29:53.884081','get_tracking_status',1,'The carrier''s tracking would not track this parcel.',1,8);
INSERT INTO "tool_calls" VALUES(7,4,'2027-01-02 18:29:53.913852','look_up_policy',0,'OK',1,2);
INSERT INTO "tool_calls" VALUES(8,5,'2027-01-02 18:29:53.925723','lookup_order',0,'OK',1,1);
INSERT INTO "tool_calls" VALUES(9,5,'2027-01-02 18:29:53.925723','get_tracking_status',0,'On time',1,1);
INSERT INTO "tool_calls" VALUES(10,5,'2027-01-02 18:29:53.925723','get_tracking_status',1,'The carrier''s tracking would not track this parcel.',1,2);
INSERT INTO "tool_calls" VALUES(11,5,'2027-01-02 18:29:53.925723','watch_order',0,'OK',1,1);
INSERT INTO "tool_calls" VALUES(12,6,'2027-01-02 18:29:53.937583','stop_watching',0,'OK',1,2);
INSERT INTO "tool_calls" VALUES(13,7,'2027-01-02 18:29:53.952334','lookup_order',0,'OK',1,0);
INSERT INTO "tool_calls" VALUES(14,7,'2027-01-02 18:29:53.952334','get_tracking_status',0,'On time',1,1);
INSERT INTO "tool_calls" VALUES(15,7,'2027-01-02 18:29:53.952334','get_tracking_status',1,'The carrier''s tracking would not track this parcel.',1,1);
INSERT INTO "tool_calls" VALUES(16,7,'2027-01-02 18:29:53.952334','watch_order',0,'OK',1,1);
INSERT INTO "tool_calls" VALUES(17,8,'2027-01-02 18:29:53.964027','open_ticket',0,'OK',1,3);
CREATE TABLE turns (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	conversation_id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	lease_until DATETIME, 
	topic TEXT NOT NULL, 
	rejected BOOLEAN NOT NULL, 
	helpful BOOLEAN, 
	message TEXT NOT NULL, 
	reply TEXT NOT NULL, 
	CONSTRAINT fk_turns_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
INSERT INTO "turns" VALUES(1,1,'2027-01-02 18:29:52.854569',NULL,'order_status',1,NULL,'order 101, buyer5001@example.com','I couldn''t find order 101 with those details. Please check the number, and use the email address that you gave at checkout. If you didn''t give one, send me the delivery postcode.');
INSERT INTO "turns" VALUES(2,1,'2027-01-02 18:29:52.930771',NULL,'order_status',1,NULL,'I don''t have my order number','If that address has orders with us, a 6-digit code is on its way to it. Type the code here within 10 minutes.');
INSERT INTO "turns" VALUES(3,1,'2027-01-02 18:29:53.884081',NULL,'order_status',1,NULL,'471139','Sorry, I couldn''t get live tracking from UPS just now.

Order 5001 (Teapot T5001, Teapot T5001) has shipped in 2 parcels.

Parcel 1 (Teapot T5001): It''s on its way, and UPS estimates delivery on Monday, January 4, though that isn''t a promise.

Parcel 2 (Teapot T5001): I can''t see where it is right now.

Would you like an email when tracking is back?');
INSERT INTO "turns" VALUES(4,1,'2027-01-02 18:29:53.913852',NULL,'return',1,NULL,'What is your return policy?','From our “Returns” policy:
“To ask for a return, exchange or refund, tell us in this chat. Our team looks at each request and replies with what happens next.”');
INSERT INTO "turns" VALUES(5,1,'2027-01-02 18:29:53.925723',NULL,'order_status',1,NULL,'Email me when it''s delivered','Sorry, I couldn''t get live tracking from UPS just now.

I''ll email the address on order 5001 once, if it''s delivered within 30 days.');
INSERT INTO "turns" VALUES(6,1,'2027-01-02 18:29:53.937583',NULL,'other',1,NULL,'stop the emails','Done. I won''t send that email.');
INSERT INTO "turns" VALUES(7,1,'2027-01-02 18:29:53.952334',NULL,'order_status',1,NULL,'Email me when it''s delivered','Sorry, I couldn''t get live tracking from UPS just now.

I''ll email the address on order 5001 once, if it''s delivered within 30 days.');
INSERT INTO "turns" VALUES(8,1,'2027-01-02 18:29:53.964027',NULL,'human',1,NULL,'Talk to a person','I''ve passed your request to talk to a person to our team. Your reference is PD-8YPP5V. They''ll reply as soon as they can, here and by email.');
INSERT INTO "turns" VALUES(9,1,'2027-01-02 18:29:53.975209',NULL,'human',0,NULL,'','Hello from Kim.');
CREATE TABLE warnings (
	turn_id INTEGER NOT NULL, 
	source TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_warnings PRIMARY KEY (turn_id, source), 
	CONSTRAINT fk_warnings_turn_id FOREIGN KEY(turn_id) REFERENCES turns (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "warnings" VALUES(3,'carrier','2027-01-02 18:29:53.884081');
INSERT INTO "warnings" VALUES(5,'carrier','2027-01-02 18:29:53.925723');
INSERT INTO "warnings" VALUES(7,'carrier','2027-01-02 18:29:53.952334');
CREATE TABLE watches (
	order_key TEXT NOT NULL, 
	until TEXT NOT NULL, 
	asked_at DATETIME NOT NULL, 
	due_at DATETIME NOT NULL, 
	CONSTRAINT pk_watches PRIMARY KEY (order_key, until), 
	CONSTRAINT fk_watches_order_key FOREIGN KEY(order_key) REFERENCES orders ("key") ON DELETE CASCADE
);
INSERT INTO "watches" VALUES('5001','delivered','2027-01-02 18:29:53.961668','2027-01-02 18:29:53.961669');
CREATE INDEX ix_conversations_active_at ON conversations (active_at);
CREATE INDEX ix_conversations_browser ON conversations (browser);
CREATE INDEX ix_conversations_started_at ON conversations (started_at);
CREATE INDEX ix_orders_email ON orders (email);
CREATE INDEX ix_scans_checked_at ON scans (checked_at);
CREATE INDEX ix_mentions_mention ON mentions (mention);
CREATE INDEX ix_tickets_conversation_id ON tickets (conversation_id);
CREATE INDEX ix_tickets_email ON tickets (email);
CREATE INDEX ix_tickets_order_key ON tickets (order_key);
CREATE INDEX ix_tickets_state ON tickets (state, opened_at);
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
CREATE INDEX ix_line_conversation_id ON line (conversation_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('conversations',1);
INSERT INTO "sqlite_sequence" VALUES('turns',9);
INSERT INTO "sqlite_sequence" VALUES('mails',3);
INSERT INTO "sqlite_sequence" VALUES('line',1);
COMMIT;
