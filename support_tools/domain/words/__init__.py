"""Everything that code says to a shopper. The translations are in `data/translations`."""

from support_tools.domain.words.about_orders import *
from support_tools.domain.words.about_parcels import *
from support_tools.domain.words.formats import *
from support_tools.domain.words.from_staff import *
from support_tools.domain.words.in_mail import *
from support_tools.domain.words.not_accepted import *
from support_tools.domain.words.on_cards import *
from support_tools.domain.words.on_the_page import *
from support_tools.domain.words.parcel_mail import *
from support_tools.domain.words.phrases import *
from support_tools.domain.words.questions import *
from support_tools.domain.words.replies import *
