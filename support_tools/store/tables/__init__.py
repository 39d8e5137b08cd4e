"""The schema. A change here needs a migration in `migrations/versions`."""

from support_tools.store.tables.chats import *
from support_tools.store.tables.columns import metadata as metadata
from support_tools.store.tables.costs import *
from support_tools.store.tables.inbox import *
from support_tools.store.tables.json_documents import *
from support_tools.store.tables.limits import *
from support_tools.store.tables.mail import *
from support_tools.store.tables.shop_orders import *
from support_tools.store.tables.staff import *
from support_tools.store.tables.tracking import *
