// The Parcel Desk chat button. Nothing else is loaded until it is clicked.
(() => {
  const script = document.currentScript;

  function mount() {
    const host = document.body.appendChild(document.createElement("parcel-desk"));
    const root = host.attachShadow({ mode: "open" });
    root.innerHTML = `
      <style>
        :host { all: initial }
        button { border: 0; cursor: pointer; font: 600 15px system-ui, sans-serif }
        button:focus-visible { outline: 3px solid #1c2826; outline-offset: 2px }
        #open, #panel { position: fixed; right: 20px; bottom: 20px; z-index: 2147483647;
          box-shadow: 0 8px 32px #0004 }
        #open { padding: 14px 22px; border-radius: 26px; background: ACCENT; color: INK }
        #panel { width: 400px; height: min(680px, 100dvh - 40px); border-radius: 16px; overflow: hidden;
          background: #fff }
        #close { position: absolute; top: 8px; right: 8px; width: 44px; height: 44px; border-radius: 22px;
          background: none; color: #1c2826; font-size: 26px; font-weight: 400 }
        iframe { width: 100%; height: 100%; border: 0 }
        @media (max-width: 520px) { #panel { inset: 0; width: auto; height: 100dvh; border-radius: 0 } }
      </style>
      <button id="open" aria-haspopup="dialog">Chat with us</button>
      <div id="panel" role="dialog" aria-label="Support chat" hidden>
        <button id="close" aria-label="Close the chat">&times;</button>
      </div>`;
    const [open, panel, close] = ["open", "panel", "close"].map((id) => root.getElementById(id));
    let frame, tokenSent;

    // The token is read at each opening, so a page can change it when a customer logs in or out.
    function load(token) {
      frame?.remove();
      frame = panel.appendChild(Object.assign(document.createElement("iframe"), {
        name: "parcel-desk", title: "Support chat",
      }));
      const form = Object.assign(document.createElement("form"), {
        method: "post", action: new URL("/widget", script.src), target: frame.name, hidden: true,
      });
      form.append(Object.assign(document.createElement("input"), { name: "token", value: token }));
      root.append(form);
      form.submit();
      form.remove();
      tokenSent = token;
    }

    function show(shown) {
      const token = script.dataset.token || "";
      panel.hidden = !shown;
      open.hidden = shown;
      if (shown && token !== tokenSent) load(token);
      (shown ? close : open).focus();
    }

    open.onclick = () => show(true);
    close.onclick = () => show(false);
    panel.onkeydown = (event) => event.key === "Escape" && show(false);
  }

  document.body ? mount() : addEventListener("DOMContentLoaded", mount);
})();
