"""Who may log in."""

import streamlit as st

from support_tools.domain import words
from support_tools.domain.people import Person
from support_tools.staff import people
from support_tools.ui import dialogs, staff
from support_tools.ui.html import draw

member = staff.owner()


def password_box(label: str) -> str:
    hint = f"At least {people.SHORTEST_PASSWORD} characters"
    return st.text_input(label, type="password", placeholder=hint, autocomplete="new-password")


@st.dialog("Add a person")
def add() -> None:
    with st.form("add", border=False):
        name = st.text_input("Full name", placeholder="They log in with it, and shoppers see the first word")
        password = password_box("Their password")
        dialogs.submit(
            "Add", lambda: member.write(people.add, name, people.hashed(password)), f"{name} can now log in."
        )


@st.dialog("Your name")
def name_owner(owner: Person) -> None:
    with st.form("owner", border=False):
        name = st.text_input("Full name", owner.first_name and owner.name, placeholder="Shoppers see the first word")
        dialogs.submit("Save", lambda: member.write(people.name_owner, name), "Your name is saved.")


@st.dialog("New password")
def set_password(name: str) -> None:
    with st.form("password", border=False):
        draw("staff.text", f"{name} will be logged out everywhere.")
        password = password_box("Their new password")
        done = f"{name} has a new password."
        dialogs.submit("Save", lambda: member.write(people.set_password, name, people.hashed(password)), done)


@st.dialog("Remove this person?")
def remove(name: str) -> None:
    with st.form("remove", border=False):
        draw(
            "staff.text", f"{name} is logged out at once. Their open tickets become unassigned, and their replies stay."
        )
        dialogs.submit("Remove and log out", lambda: member.write(people.remove, name), f"{name} is removed.")


def row(person: Person) -> None:
    with st.container(horizontal=True, vertical_alignment="center", border=True, key=f"row {person.name}"):
        draw("staff.person", person)
        if person.is_owner:
            if st.button("Change name"):
                name_owner(person)
            return
        with st.container(horizontal=True, wrap=False, gap="xsmall", width="content"):
            if st.button("New password", key=f"password {person.name}"):
                set_password(person.name)
            if st.button("Remove", key=f"remove {person.name}"):
                remove(person.name)


st.title("People", anchor=False)
st.caption(
    f"Everyone can answer tickets and read the reports. Only the owner can open {words.listing(staff.owners_pages())}. "
    + ("Accounts that you add here stay in the demo." if member.setup.demo else ""),
    width=760,
)
with st.container(width=760, gap="xsmall"):
    dialogs.show_outcome()
    for person in member.read(people.everyone):
        row(person)
if st.button("Add a person", type="primary", icon=":material/person_add:"):
    add()
