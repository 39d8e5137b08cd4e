"""What `parceldesk doctor` says."""

import streamlit as st

from support_tools.server import wait
from support_tools.staff.health import doctor
from support_tools.ui import staff
from support_tools.ui.html import draw

member = staff.member()
member.authorise()
st.title("Health", anchor=False)
st.caption("Each service was asked just now. The two model calls cost a fraction of a cent, and no mail is sent.")
with st.spinner("Checking"):
    draw("staff.findings", wait(doctor.examine(member.setup)))
st.button("Check again")
