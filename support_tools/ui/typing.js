// The message box stays open while a turn runs. Streamlit keeps only one of two messages that it hasn't yet handed to
// the page, so a second one stays in the box until the first is on the screen.
window.parcelDeskTypes ??= (() => {
  const BOX = '[data-testid="stChatInputTextArea"]', SEND = '[data-testid="stChatInputSubmitButton"]';
  const lastShown = () => [...document.querySelectorAll(".pd-message")].map((each) => each.dataset.key).join();
  let sent, held;

  function submitting(event) {
    if (!document.querySelector(BOX)?.value.trim()) return;
    if (sent) {
      held = true;
      event.preventDefault();
      event.stopPropagation();
    } else {
      sent = { after: lastShown(), timer: setTimeout(release, 5000) };
    }
  }

  function release() {
    clearTimeout(sent.timer);
    sent = null;
    if (held) setTimeout(() => document.querySelector(SEND)?.click());
    held = false;
  }

  // Streamlit's own controls have English names, which a screen reader would read out.
  function translate() {
    const header = document.querySelector(".pd-header[lang]");
    if (!header) return;
    document.documentElement.lang = header.lang;
    for (const [selector, name] of Object.entries(JSON.parse(header.dataset.names))) {
      for (const control of document.querySelectorAll(selector)) control.ariaLabel = name;
    }
  }

  addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.target.matches(BOX)) submitting(event);
  }, true);
  addEventListener("click", (event) => {
    if (event.target.closest(SEND)) submitting(event);
    // A button that was pressed by keyboard is about to go, and would take the focus with it.
    const isTap = event.target.closest('.st-key-taps button, [class*="st-key-retry_"] button');
    if (isTap && event.detail === 0) setTimeout(() => document.querySelector(BOX)?.focus());
  }, true);
  const observer = new MutationObserver(() => {
    if (sent && lastShown() !== sent.after) release();
    translate();
  });
  observer.observe(document.body, { childList: true, subtree: true });
  return observer;
})();
