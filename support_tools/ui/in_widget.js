// Inside the widget's frame. It tells the shop's page how the connection stands, and nothing of the conversation.
window.parcelDeskInWidget ??= (() => {
  const tell = (news) => parent.postMessage(news, "*");
  const connected = new URLSearchParams(location.search).has("expired") ? "expired" : "connected";
  let told, wantsFocus;

  function look() {
    const state = document.querySelector('[data-testid="stApp"]')?.dataset.testConnectionState;
    const news = state === "CONNECTED" ? connected : "disconnected";
    if (news !== told) tell((told = news));
    const box = wantsFocus && document.querySelector('[data-testid="stChatInputTextArea"]:enabled');
    if (box) {
      box.focus();
      wantsFocus = document.activeElement !== box;
    }
  }

  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data !== "focus") return;
    wantsFocus = true;
    look();
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !document.querySelector('[role="dialog"]')) tell("close");
  }, true);
  const observer = new MutationObserver(look);
  observer.observe(document.body, { childList: true, subtree: true, attributeFilter: ["data-test-connection-state", "disabled"] });
  look();
  return observer;
})();
