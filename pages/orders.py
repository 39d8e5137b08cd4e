"""Importing an order or shipment file, and taking a wrong parcel off an order."""

import streamlit as st

from support_tools.orders.files.questions import BadFile, Choices
from support_tools.staff import corrections
from support_tools.staff.health.orders import from_records
from support_tools.staff.uploads import Checked, Upload
from support_tools.ui import matching, staff
from support_tools.ui.html import draw

PARCELS = {"add": "Add it: the order has one more parcel", "replace": "Replace: the old number was wrong"}

owner = staff.owner()
state = st.session_state


def take_file(key: str) -> None:
    file = state[key]
    state.upload = file and Upload(owner, file.name, file.getvalue())


def begin_import(upload: Upload) -> None:
    upload.begin_import()
    state.imports = state.get("imports", 0) + 1  # A new key empties the file box.


def show_bad(upload: Upload, bad: BadFile) -> None:
    if bad.problems:
        draw("orders.problems", bad)
        if len(bad.problems) > 8:
            st.download_button("Download the whole list", "\n".join(bad.problems), "problems.txt", on_click="ignore")
    if bad.layout and bad.questions:
        draw("orders.heading", "Help us read this file", "Your answers are remembered for files with these columns.")
        matching.ask(upload, bad.layout, bad.questions)
    if bad.layout:
        matching.review(upload, bad.layout)


def show_preview(upload: Upload, checked: Checked) -> None:
    changes, choices = checked.changes, upload.choices
    draw("orders.outcome", changes, done=False)
    if changes.other_parcels:
        draw("orders.label", changes.parcels_question)
        parcels = st.radio("Add or replace", PARCELS, None, PARCELS.get, label_visibility="collapsed", horizontal=True)
        choices = choices._replace(parcels=parcels)  # type: ignore[arg-type]
    if changes.behind:
        choices = Choices(choices.parcels, st.checkbox("The file is right: let these orders go back"))
    if choices != upload.choices:
        upload.choose(choices)
        st.rerun()
    st.button("Import", type="primary", disabled=bool(changes.question), on_click=begin_import, args=[upload])
    draw("orders.examples", changes)
    matching.review(upload, checked.layout)


def import_a_file() -> None:
    result, key = st.container(), f"file {state.get('imports', 0)}"
    label = "Orders or shipments, from any shop system or spreadsheet"
    file = st.file_uploader(label, ["csv", "tsv", "txt", "xlsx"], key=key, on_change=take_file, args=[key], width=760)
    upload: Upload | None = state.get("upload")
    if upload and upload.has_begun:
        with result, st.spinner("Importing. The chat keeps working meanwhile.", show_time=True):
            try:
                draw("orders.outcome", upload.imported(), done=True, demo=owner.setup.demo, into=result)
            except BadFile as bad:
                draw("chat.alert", ["The import did not finish.", *bad.problems], into=result)
    elif upload and file:
        try:
            with st.spinner("Checking the file", show_time=True):
                checked = upload.checked()
        except BadFile as bad:
            show_bad(upload, bad)
        else:
            show_preview(upload, checked)
    else:
        state.upload = None
        stock = owner.read(from_records, owner.setup).detail
        draw("orders.quiet", f"{stock} Files go to your real shop, never into the demo." if owner.setup.demo else stock)


def as_code(text: str) -> str:
    """An option's label is Markdown, in which only code is shown as it was typed."""
    return f"`{text.replace('`', '')}`"


def remove_a_parcel() -> None:
    if owner.setup.demo:
        draw("orders.quiet", "You can remove a parcel here once the server runs your real shop in place of the demo.")
        return
    if not (number := st.text_input("Order number", max_chars=64, width=280).strip()):
        return
    if parcels := owner.read(corrections.parcels_of, number):
        numbers = [parcel.tracking_number for parcel in parcels]
        # The key changes with the parcels, so nothing is chosen when the second half of a double click arrives.
        chosen = st.radio("Which parcel is wrong?", numbers, None, as_code, key=f"{number} {numbers}")
        st.button("Remove", disabled=not chosen, on_click=owner.write, args=[corrections.remove_parcel, number, chosen])
    else:
        draw("staff.text", "There is no such order." if parcels is None else "This order has no parcels.")
    st.caption("A removed parcel comes back if a later file or sync lists it again.")


st.title("Orders", anchor=False)
st.caption("Nothing changes until you have seen a preview. Importing an order again updates it.", width=760)
importing, removing = st.tabs(["Import a file", "Remove a parcel"])
with removing:
    remove_a_parcel()
with importing:
    import_a_file()
