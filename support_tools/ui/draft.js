// Keeps a reply that is being written, so that it outlasts a reload or a login. The text stays in this tab's storage.
// How far its writer had read the thread goes in a cookie, where ticket.py finds it after the reload.
window.keepingDrafts ??= (() => {
  const boxes = new Map();
  return setInterval(() => {
    const holder = document.querySelector('[class*="st-key-draft-PD-"]');
    const box = holder?.querySelector("textarea");
    const seen = document.querySelector(".pd-thread")?.dataset.seen;
    if (!box || !seen) return;
    const [key, name] = holder.className.match(/(draft-PD-\w+)-\d+/);
    const kept = sessionStorage.getItem(name);
    const remember = (seconds) => (document.cookie = `${name}=${seen}; max-age=${seconds}; path=/; samesite=strict`);

    if (!boxes.has(name) && kept && !box.value) {
      box.focus();
      document.execCommand("insertText", false, kept);  // As if typed, or the page would not know of it.
    } else if (boxes.has(name) && boxes.get(name) !== key) {
      box.focus({ preventScroll: true });  // Sending has replaced the box, and the button that had the focus.
    }
    boxes.set(name, key);

    if (box.value) {
      sessionStorage.setItem(name, box.value);
      remember(24 * 60 * 60);
    } else if (kept) {
      sessionStorage.removeItem(name);
      remember(0);
    }
  }, 250);
})();
