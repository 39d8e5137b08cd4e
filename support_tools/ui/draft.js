// Keeps a reply that is being written in this tab's storage, so that it outlasts a reload or a login.
window.keepingDrafts ??= (() => {
  const restored = new Set();
  return setInterval(() => {
    const box = document.querySelector('[class*="st-key-draft-"] textarea');
    if (!box) return;
    const name = box.closest('[class*="st-key-draft-"]').className.match(/draft-PD-\w+/)[0];
    const kept = sessionStorage.getItem(name);
    if (!restored.has(name) && kept && !box.value) {
      box.focus();
      document.execCommand("insertText", false, kept);  // As if typed, or the page would not know of it.
    }
    restored.add(name);
    if (box.value) sessionStorage.setItem(name, box.value);
    else sessionStorage.removeItem(name);
  }, 250);
})();
