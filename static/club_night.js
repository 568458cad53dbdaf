// Conveniences for ticking who is here. The form works without them.
(() => {
  "use strict";
  const form = document.getElementById("night");
  if (!form) return;
  const boxes = [...form.querySelectorAll("[name=here]")];
  const button = document.getElementById("pair");
  // People arrive one by one, and the organiser may open other pages meanwhile.
  const KEY = `ticks:${location.pathname}`;
  const KEPT_MS = 6 * 60 * 60 * 1000;

  function stored(use) {
    try {
      return use(localStorage);
    } catch {
      return null; // storage is switched off
    }
  }

  function showFormat(label) {
    form.querySelector("#picked > b").textContent = label.querySelector("b").textContent;
    form.querySelector("#picked > span").textContent = label.querySelector("small").textContent;
  }

  function show() {
    const typed = form.elements.players.value.split("\n").filter((line) => line.trim() && !line.trim().endsWith(":"));
    const ticked = boxes.filter((box) => box.checked);
    document.getElementById("count").textContent = ticked.length + typed.length;
    for (const box of ticked) box.closest("details")?.setAttribute("open", "");
    const chosen = form.querySelector("[name=what]:checked");
    const format = form.querySelector("[name=system]:checked");
    const named = chosen?.dataset.button ? chosen : format;
    if (format) showFormat(format.parentElement);
    const name = form.elements["night-name"];
    name.placeholder = named?.dataset.defaultName ?? name.dataset.defaultName;
    document.getElementById("chosen").textContent = named?.parentElement.querySelector("b").textContent ?? "";
    if (named) button.textContent = named.dataset.button;
    return ticked.map((box) => box.value);
  }

  function changed() {
    const state = { at: Date.now(), ticked: show(), guests: form.elements.players.value };
    stored((storage) => storage.setItem(KEY, JSON.stringify(state)));
  }

  form.addEventListener("input", changed);
  form.addEventListener("submit", () => stored((storage) => storage.removeItem(KEY)));
  form.addEventListener("click", ({ target }) => {
    const wanted = target.closest("[data-tick]")?.dataset.tick;
    if (!wanted) return;
    for (const box of boxes) box.checked = wanted !== "none" && box.matches(wanted);
    changed();
  });

  const earlier = stored((storage) => JSON.parse(storage.getItem(KEY)));
  if ("refused" in form.dataset) changed();
  else if (earlier && Date.now() - earlier.at < KEPT_MS) {
    for (const box of boxes) box.checked = earlier.ticked.includes(box.value);
    form.elements.players.value = earlier.guests;
  }
  for (const each of form.querySelectorAll("[data-with-script]")) each.hidden = false;
  show();
})();
