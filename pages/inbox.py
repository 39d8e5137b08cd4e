"""Tickets, and answering one."""

import streamlit as st

st.title("Inbox", anchor=False)
