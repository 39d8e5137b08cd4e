// Posts the chosen files one at a time, and shows what became of them without a rerun of the page.
window.parcelDeskUploads ??= (() => {
  // A rerun may replace the picker during an upload, so it is looked up each time.
  const part = (selector) => document.querySelector(`.pd-picker ${selector}`);

  const say = (text, refused = false) => {
    const status = part('[role="status"]');
    if (!status) return;
    status.textContent = text;
    status.classList.toggle("pd-refused", refused);
  };

  const show = ({ thumbnails, room }, alt) => {
    const images = thumbnails.map((src) => Object.assign(new Image(), { src, alt }));
    const button = part("label");
    part(".pd-photos")?.replaceChildren(...images, ...(room && button ? [button] : []));
  };

  const post = async (file, { url, browser, largest, tooLarge, failed }) => {
    if (file.size > Number(largest)) return { error: tooLarge };
    try {
      return await (await fetch(url, { method: "POST", headers: { "X-Browser": browser }, body: file })).json();
    } catch {
      return { error: failed };
    }
  };

  document.addEventListener("change", async ({ target }) => {
    const data = target.closest(".pd-picker")?.dataset;
    if (!data || !target.files.length) return;
    const files = [...target.files];
    const refusals = [];
    target.value = "";
    say(data.adding);
    for (const file of files) {
      const answer = await post(file, data);
      if (answer.error) refusals.push(`${file.name}: ${answer.error}`);
      else show(answer, data.alt);
    }
    say(refusals.join("\n") || data.added, refusals.length > 0);
    part("input")?.focus({ preventScroll: true });
    part('[role="status"]')?.scrollIntoView({ block: "center" });
  });
  return true;
})();
