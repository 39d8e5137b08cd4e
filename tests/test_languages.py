"""Our own text, in the shopper's language."""

from string import Formatter

import pytest
from babel.messages import pofile
from babel.messages.extract import extract_from_dir

from support_tools.domain import words
from support_tools.paths import ROOT
from tests.fakes.claude import say
from tests.shop import warned

ASKING = {"es": "¿Dónde está mi pedido {}?", "fr": "Où est ma commande {} ?", "de": "Wo ist meine Bestellung {}?"}


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("language", sorted({*words.LANGUAGES[1:], *ASKING}))
def test_every_phrase_is_translated_with_its_placeholders(language):
    found = extract_from_dir(ROOT / "support_tools", keywords={"phrase": None, "plural": (1, 2)})
    with (words.CATALOGUES / f"{language}.po").open("rb") as file:
        catalogue = [message for message in pofile.read_po(file) if message.id]
    assert {message.id for message in catalogue} == {text for _, _, text, _, _ in found if text}, "Run `make words`."
    for message in catalogue:
        english, forms = (message.id[1], message.string) if message.pluralizable else (message.id, [message.string])
        assert all(forms) and not message.fuzzy, english
        assert all(placeholders(form) == placeholders(english) for form in forms), english


@pytest.mark.parametrize("language", ASKING)
def test_an_outage_in_each_language(shop, impatient, language):
    shop.set(reply_time="within one business day")
    shop.carrier.always("500")
    order, shopper = shop.order(), shop.shopper()
    turn = shopper.talk(ASKING[language].format(order.number), order.email)
    ours = " ".join([turn.reply, turn.warnings[0].text, *turn.suggestions, *(step.text for step in turn.steps)])
    assert (turn.language, warned(turn)) == (language, {"carrier"})
    ours += shopper.say(turn.suggestions[-1]).reply
    assert (
        not {"the", "your", "please", "business"} & set(ours.lower().split()) and shop.tickets()[0].language == language
    )


@pytest.mark.parametrize(
    "message", ["ok", "no", "gracias", "jo@example.com", "5001", "Los Angeles?", "12 Rue Verte, Paris 75001"]
)
def test_the_language_does_not_flip_on_a_word_or_a_detail(shop, message):
    assert shop.shopper().talk("where is my order please", message).language == "en"
    assert shop.shopper().talk("Guten Tag, wo bleibt meine Bestellung?", message).language == "de"


def test_it_follows_the_shopper_from_the_page_or_the_default(shop):
    shop.set(language="fr")
    shopper = shop.shopper()
    assert [shopper.say(text).language for text in ("5001", "I would like to know where it is")] == ["fr", "en"]
    assert shopper.say("Buongiorno, vorrei sapere dove si trova il mio pacco").language == "fr"
    assert shop.wait(shop.wait(shop.desk.submit, "5001", client="page", language="de").finished).language == "de"
    assert [turn.language for turn in shop.wait(shop.desk.history, shopper.conversation)] == ["fr", "en", "fr"]


def test_claude_answers_in_any_language(claude_shop):
    claude_shop.claude.script = [say("Buongiorno! Qual è il numero del suo ordine?")]
    turn = claude_shop.shopper().say("Buongiorno, vorrei sapere dove si trova il mio pacco")
    assert (turn.responder, turn.language) == ("claude", "en")
