// Keeps the newest turn in view. Streamlit's own scrolling gives up when the page shrinks for a moment, as it does
// when the suggestions go, and a warning would then appear below the fold.
window.parcelDeskFollows ??= (() => {
  let shown;
  const observer = new MutationObserver(() => {
    const ending = [...document.querySelectorAll(".st-key-log .pd-turn, .st-key-taps")].slice(-2);
    const present = ending.map((part) => part.textContent).join() + document.querySelector(".st-key-taps > *")?.className;
    const scroller = ending[0]?.closest('[data-testid="stAppScrollToBottomContainer"], .st-key-window');
    if (present === shown || !scroller || !ending.some((part) => part.matches(".pd-turn"))) return;
    shown = present;
    const scroll = () => {
      scroller.scrollTo({ top: scroller.scrollHeight });
      ending.findLast((part) => part.matches(".pd-turn")).querySelector(".pd-alert")?.scrollIntoView({ block: "nearest" });
    };
    for (const delay of [0, 200]) setTimeout(scroll, delay);
  });
  observer.observe(document.body, { childList: true, subtree: true });
  return observer;
})();
