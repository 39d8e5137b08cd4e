// The Parcel Desk chat button. Nothing else is loaded until it is clicked.
(() => {
  const { accent, ink, fallback, translations } = SHOP;
  const script = document.currentScript;
  const chat = new URL(script.src).origin;
  const language = [document.documentElement.lang, ...navigator.languages, fallback]
    .map((tag) => tag.slice(0, 2).toLowerCase())
    .find((code) => code in translations);
  const words = translations[language];
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // Who is logged in. The page that was loaded last decides for every tab, and for pages that Back restores.

  const KEY = "parceldesk-token";
  let withoutStorage = "";

  function token() {
    try { return localStorage.getItem(KEY) ?? ""; } catch { return withoutStorage; }
  }

  function claims(jwt) {
    try { return JSON.parse(atob(jwt.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"))); } catch { return {}; }
  }

  const fields = () => new URLSearchParams({ token: token(), language, site: location.origin });
  const tellChat = () => navigator.sendBeacon(`${chat}/widget/token`, fields());

  function takePagesToken() {
    const before = token();
    const given = (withoutStorage = script.dataset.token ?? "");
    try { given ? localStorage.setItem(KEY, given) : localStorage.removeItem(KEY); } catch {}
    if (before && claims(before).email !== claims(given).email) tellChat();
  }

  if (performance.getEntriesByType("navigation")[0]?.type !== "back_forward") takePagesToken();

  // The button and the panel.

  function mount() {
    const host = document.body.appendChild(make("parcel-desk", { lang: language }));
    const root = host.attachShadow({ mode: "open" });
    root.innerHTML = `
      <style>
        :host { all: initial; font: 15px/1.4 system-ui, sans-serif }
        [hidden] { display: none !important }
        button { border: 0; cursor: pointer; font: inherit }
        button:focus-visible { outline: 3px solid #1c2826; outline-offset: 2px }
        #open, dialog { position: fixed; inset: auto 20px 20px auto; z-index: 2147483647; box-shadow: 0 8px 32px #0004 }
        #open { padding: 13px 22px; border-radius: 26px; font-weight: 600; background: ${accent}; color: ${ink} }
        dialog { width: 400px; height: min(680px, 100dvh - 40px); max-width: none; max-height: none; margin: 0;
          padding: 0; border: 0; border-radius: 16px; overflow: hidden; background: #f7f6f2; color: #1c2826 }
        dialog[open] { display: flex; flex-direction: column-reverse }
        #close { position: absolute; z-index: 1; top: 8px; right: 8px; width: 44px; height: 44px; border-radius: 22px;
          background: none; color: inherit; font-size: 26px; outline-offset: -3px }
        iframe { flex: 1; min-height: 0; border: 0 }
        #status { margin: 0; padding: 10px 24px; text-align: center; background: #fff3dc }
        #status:empty { padding: 0 }
        .away iframe { visibility: hidden }
        .away #status { position: absolute; inset: 0; display: grid; place-content: center; background: none }
        @media (max-width: 520px) { dialog { inset: 0; width: 100%; height: 100dvh; border-radius: 0 } }
      </style>
      <button id="open" aria-haspopup="dialog"></button>
      <dialog><button id="close">&times;</button><p id="status" role="status"></p></dialog>`;
    const [open, panel, close, status] = ["#open", "dialog", "#close", "#status"].map((s) => root.querySelector(s));
    open.textContent = words.open;
    panel.ariaLabel = words.title;
    close.ariaLabel = words.close;
    let frame, sent, retry, expiry;

    function load(patience = 15, saying = words.connecting) {
      unload();
      frame = panel.appendChild(make("iframe", { name: "parcel-desk", title: words.title }));
      const form = make("form", { method: "post", action: `${chat}/widget`, target: frame.name, hidden: true });
      for (const [name, value] of fields()) form.append(make("input", { name, value }));
      root.appendChild(form).submit();
      form.remove();
      show(saying, true);
      noteSent();
      // A frame that fails to load says nothing. One that has connected reconnects by itself.
      const again = () => (panel.open ? load(Math.min(2 * patience, 60), words.reconnecting) : unload());
      retry = setTimeout(again, patience * 1000);
    }

    function unload() {
      [retry, expiry].forEach(clearTimeout);
      frame?.remove();
      frame = null;
    }

    function reload() {
      panel.open ? load() : unload();
    }

    const msLeft = (jwt) => claims(jwt).exp * 1000 - Date.now();

    function noteSent() {
      sent = token();
      clearTimeout(expiry);
      if (msLeft(sent) > 0 && msLeft(sent) < 864e5) expiry = setTimeout(reload, msLeft(sent) + 2000);
    }

    // A fresh token for the same customer leaves the open chat alone.
    function followToken() {
      if (!frame || token() === sent) return;
      if (claims(token()).email !== claims(sent).email || !(msLeft(sent) > 0)) return reload();
      tellChat();
      noteSent();
    }

    function show(text, away) {
      status.textContent = text;
      panel.classList.toggle("away", away);
    }

    // On a phone the keyboard would cover the greeting.
    function focusMessageBox() {
      if (!panel.open || document.activeElement !== host || matchMedia("(pointer: coarse)").matches) return;
      frame.focus();
      frame.contentWindow.postMessage("focus", chat);
    }

    const onNews = {
      connected: () => (show("", false), focusMessageBox()),
      expired: () => (show(words.expired, false), focusMessageBox()),
      disconnected: () => show(words.reconnecting, true),
      refused() {
        show(words.refused, true);
        console.error(`Parcel Desk: add ${location.origin} to PARCELDESK_WIDGET_ORIGINS.`);
      },
      close: hide,
    };
    addEventListener("message", ({ source, origin, data }) => {
      if (origin !== chat || source !== frame?.contentWindow) return;
      clearTimeout(retry);
      onNews[data]?.();
    });

    function hide() {
      panel.close();
      open.hidden = false;
      open.focus();
    }

    open.onclick = () => {
      matchMedia("(max-width: 520px)").matches ? panel.showModal() : panel.show();
      open.hidden = true;
      if (!frame) load();
      else if (!panel.classList.contains("away")) focusMessageBox();
    };
    close.onclick = panel.oncancel = hide;
    addEventListener("keydown", (event) => {
      if (event.key === "Escape" && panel.open && !event.defaultPrevented) hide();
    });
    addEventListener("storage", followToken);
    addEventListener("pageshow", followToken);
    new MutationObserver(() => (takePagesToken(), followToken())).observe(script, { attributeFilter: ["data-token"] });
  }

  document.body ? mount() : addEventListener("DOMContentLoaded", mount);
})();
