"""Who may log in, and what each may do."""

import subprocess
from dataclasses import replace

import pytest
from sqlalchemy import select

from support_tools.domain.people import Person
from support_tools.domain.refusals import TooMany
from support_tools.domain.tickets import Standing
from support_tools.staff import people
from support_tools.staff.accounts import WRONG_FROM_STRANGERS, Accounts, NotLoggedIn, NotOwner
from support_tools.store import documents, tables, tickets
from tests.product import Product

KIMS = "a long password"


def with_kim(shop, name="Kim Lee"):
    shop.write(people.add, name, people.hashed(KIMS))
    return Accounts(shop.desk.setup, "right")


def test_a_login_holds_across_processes_until_logout_or_a_new_admin_password(either_shop):
    shop = either_shop
    here, there, changed = (Accounts(shop.desk.setup, password) for password in ("right", "right", "new"))
    token = shop.wait(here.log_in, "right", "client")
    assert there.staff(token).person == Person("Owner", is_owner=True)
    for intruder in (changed.staff(token), here.staff("")):
        with pytest.raises(NotLoggedIn):
            intruder.write(people.name_owner, "Mallory")
    shop.wait(there.log_out, token)
    with pytest.raises(NotLoggedIn):
        here.staff(token).authorise()


def test_a_person_logs_in_by_name_and_is_refused_each_action_of_the_owners(either_shop):
    shop, accounts = either_shop, with_kim(either_shop)
    assert KIMS not in str(shop.read(lambda db: db.execute(select(tables.accounts)).all()))
    assert shop.wait(accounts.log_in, "right", "client", name="Kim Lee") is None
    assert shop.wait(accounts.log_in, KIMS, "client") is None
    kim = accounts.staff(shop.wait(accounts.log_in, KIMS, "client", name=" kim  LEE"))
    assert (kim.person, kim.person.first_name) == (Person("Kim Lee"), "Kim")
    as_owner = replace(kim, must_be_owner=True)
    for action in (as_owner.authorise, lambda: as_owner.read(documents.profile), lambda: as_owner.write(people.names)):
        with pytest.raises(NotOwner):
            action()


def test_a_new_password_or_removal_ends_a_persons_logins_and_removal_frees_their_tickets(either_shop):
    shop, accounts = either_shop, with_kim(either_shop)
    owner, kim = (
        accounts.staff(shop.wait(accounts.log_in, *how[:2], name=how[2]))
        for how in (("right", "a", ""), (KIMS, "b", "Kim Lee"))
    )
    shop.write(people.set_password, "kim lee", people.hashed("another long one"))
    with pytest.raises(NotLoggedIn):
        kim.authorise()

    kim = accounts.staff(shop.wait(accounts.log_in, "another long one", "b", name="Kim Lee"))
    ticket = shop.write(tickets.create, "person", "chat", Standing(), "Help", "en")
    shop.write(tickets.change, ticket, assignee="Kim Lee")
    owner.write(people.remove, "KIM LEE")
    with_kim(shop)  # A namesake doesn't bring the old login back.
    with pytest.raises(NotLoggedIn):
        kim.authorise()
    assert owner.read(tickets.by_id, ticket.id).assignee is None


def test_a_password_that_is_replaced_while_it_is_being_checked_gives_no_login(shop, monkeypatch):
    accounts, has_password = with_kim(shop), people.has_password

    def replaced_meanwhile(account, password):
        shop.write(people.set_password, "Kim Lee", "another hash")
        return has_password(account, password)

    monkeypatch.setattr(people, "has_password", replaced_meanwhile)
    assert shop.wait(accounts.log_in, KIMS, "client", name="Kim Lee") is None


def test_the_owner_keeps_their_tickets_under_a_new_name(shop):
    ticket = shop.write(tickets.create, "person", "chat", Standing(), "Help", "en")
    shop.write(tickets.change, ticket, assignee="Owner")
    assert shop.read(people.everyone)[0].first_name == ""
    shop.write(people.name_owner, "Ana Ruiz")
    assert shop.read(people.everyone)[0].first_name == "Ana"
    assert shop.read(tickets.by_id, ticket.id).assignee == "Ana Ruiz"


@pytest.mark.parametrize("name", ["", "  ", "kim lee", "ＫＩＭ Lee", "owner", "x" * 61, "Kim\x00", "Kim\ud800"])
def test_a_name_must_be_readable_and_free(shop, name):
    shop.write(people.add, "Kim Lee", "hash")
    with pytest.raises(people.BadAccount):
        shop.write(people.add, name, "hash")
    assert shop.read(people.names) == ["Owner", "Kim Lee"]


def test_five_wrong_passwords_pause_that_address_alone(shop):
    accounts = Accounts(shop.desk.setup, "right")
    assert [shop.wait(accounts.log_in, "wrong", "client", name=f"name {n}") for n in range(5)] == [None] * 5
    with pytest.raises(TooMany):
        shop.wait(accounts.log_in, "right", "client")
    assert shop.wait(accounts.log_in, "right", "a colleague")


def test_guesses_from_many_addresses_stop_strangers_and_not_the_staff(shop):
    accounts = with_kim(shop)
    assert shop.wait(accounts.log_in, "right", "office", browser="laptop")
    for n in range(WRONG_FROM_STRANGERS):
        assert shop.wait(accounts.log_in, "wrong", f"bot {n}", browser=f"bot {n}") is None
    with pytest.raises(TooMany):
        shop.wait(accounts.log_in, "right", "one more bot", browser="new")
    assert shop.wait(accounts.log_in, "right", "office", browser="another laptop")
    assert shop.wait(accounts.log_in, "right", "train", browser="laptop")
    assert shop.wait(accounts.log_in, KIMS, "home", name="Kim Lee")
    with pytest.raises(TooMany):  # Kim's own login makes her no less a stranger to the owner's password.
        shop.wait(accounts.log_in, "right", "home")


def test_a_familiar_browser_gets_five_guesses_wherever_it_goes(shop):
    accounts = Accounts(shop.desk.setup, "right")
    shop.wait(accounts.log_in, "right", "office", browser="stolen")
    for n in range(5):
        shop.wait(accounts.log_in, "wrong", f"cafe {n}", browser="stolen")
    with pytest.raises(TooMany):
        shop.wait(accounts.log_in, "right", "cafe 6", browser="stolen")


def test_accounts_from_the_command_line(tmp_path):
    product = Product(tmp_path)
    assert "at least 10" in product.run("staff", "add", "Kim Lee", "--password", "short", check=False).stderr
    typed = {"input": f"{KIMS}\n{KIMS}\n", "text": True, "start_new_session": True, "capture_output": True}
    added = subprocess.run([product.command, "staff", "add", "Kim Lee"], env=product.environment, cwd=tmp_path, **typed)
    assert "can now log in" in added.stdout and "demo" in added.stdout
    assert product.run("staff", "list").stdout.splitlines()[1:] == ["Kim Lee"]
    product.run("staff", "remove", "kim lee")
    assert "no account" in product.run("staff", "remove", "Kim Lee", check=False).stderr
