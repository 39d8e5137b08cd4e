"""The classifier, the encoder, and the identifiers in a message."""

import asyncio
import shutil
import subprocess
import sys

import numpy as np
import pytest
from huggingface_hub import hf_hub_download
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.conversations import CASES, messages
from support_tools.agent.reading import reader_with
from support_tools.agent.reading.classifier import TRAINED
from support_tools.agent.reading.encoder import FILES
from support_tools.agent.reading.examples import INTENTS, examples, fingerprint
from support_tools.agent.reading.mentions import MOST_NUMBERS
from support_tools.domain.reading import Mentions
from support_tools.settings import Settings
from tests.fakes.mail import free_port
from tests.product import Product

ENCODER = Settings.model_fields["encoder"].default


def read(message, asked=None, numbers=()):
    return asyncio.run(reader_with(ENCODER).read(message, asked, numbers))


def test_the_classifier_was_trained_on_the_present_examples():
    assert str(np.load(TRAINED)["examples"]) == fingerprint(), "Run `make train`."


@pytest.mark.parametrize("language", ["en", "es", "fr", "de"])
def test_every_intent_has_examples(language):
    assert {example.intent for example in examples() if example.language == language} == INTENTS


def test_a_heading_that_is_no_intent_is_refused(tmp_path):
    (tmp_path / "en.txt").write_text("## status\nwhere is it\n## stauts\nwhere is it now\n")
    with pytest.raises(ValueError, match=r"Line 4 of en\.txt is under “stauts”"):
        list(examples(tmp_path))


def test_messages_that_it_never_saw():
    taught = {example.message.lower() for example in examples()}
    assert not taught & {example.message.lower() for example in examples(CASES / "messages")}
    requests, others, _ = asyncio.run(messages(reader_with(ENCODER)))
    assert np.mean(requests) >= 0.9 and np.mean(others) >= 0.9


def test_the_server_imports_no_scikit_learn():
    check = "import sys, support_tools.web.routes; assert 'sklearn' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_the_encoder_can_come_from_a_folder(tmp_path):
    (tmp_path / "onnx").mkdir()
    for file in FILES:
        shutil.copy(hf_hub_download(ENCODER, file, local_files_only=True), tmp_path / file)
    assert asyncio.run(reader_with(str(tmp_path)).problem()) is None


def test_without_the_encoder_the_chat_works_and_the_doctor_says_so(tmp_path):
    product = Product(tmp_path, HF_HOME=str(tmp_path / "empty"), HF_ENDPOINT=f"http://127.0.0.1:{free_port()}")
    with product:
        turn = product.say("please cancel order 4525, cleo@example.com")
        assert turn["proposal"] == {"about": "cancel", "order": "4525"}
        assert "30 days" in product.say("what is your return policy?")["reply"]
    assert "n-grams alone" in product.run("doctor", check=False).stdout


@pytest.mark.parametrize(
    ("message", "asked", "found"),
    [
        ("order 4752, 303-555-0181", None, Mentions(("4752",), named=True)),
        ("not 4521, I meant 4522", None, Mentions(("4522",))),
        ("I paid $1200 on 2026-12-28, it's been 14 days", None, Mentions()),
        ("ordered Dec 28, 2026 with the card ending 4242", None, Mentions()),
        ("see https://shop.example/orders/99887766", None, Mentions()),
        ("orders 4521, 4522 and 4523 cost 1500", None, Mentions(("4521", "4522", "4523"), named=True)),
        ("ship it to 55 Ocean Drive, Miami FL 33101", None, Mentions(address="55 Ocean Drive, Miami FL 33101")),
        ("I paid for 3-6 day shipping and have a 10k on Saturday", None, Mentions()),
        ("no 10k is the race, order no 4521", None, Mentions(("4521",), named=True)),
        ("33101", "proof", Mentions(postcode="33101")),
        ("sw1a 1aa", "proof", Mentions(postcode="SW1A 1AA")),
        ("1234 5678", "code", Mentions(code="12345678")),
        ("found it, order 123456", "code", Mentions(("123456",), named=True)),
        ("what about pd-7k2m9q", None, Mentions(reference="PD-7K2M9Q")),
    ],
)
def test_identifiers(message, asked, found):
    assert read(message, asked, ("4521",) if asked == "proof" else ()).mentions == found


def test_a_pasted_receipt_asks_for_nothing():
    small_print = ["To cancel your order, talk to a person in our team."] * 10
    reading = read("\n".join(["Order #7001", *small_print, "where is this?"]))
    assert reading.mentions.numbers == ("7001",) and not {"cancel", "person"} & {each.intent for each in reading.points}


@given(st.text(min_size=1) | st.text("0123456789 -#@.,\nabAB?", min_size=1), st.sampled_from([None, "code", "address"]))
def test_any_text_can_be_read(text, asked):
    reading = read(text, asked, ("4521",))
    assert reading.points and len(reading.mentions.numbers) <= MOST_NUMBERS
