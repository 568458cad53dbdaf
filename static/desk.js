// The roll call, the grid of byes, moving names, a latecomer and "Why?", without leaving the page.
// All of it also works as plain forms and links.
(() => {
  "use strict";
  const TIMEOUT_MS = 8000;

  // In a schedule the current round moves on by itself, with the last result. If the page
  // followed, the next tap could hit another round's board, so its address names this round.
  const address = document.getElementById("round")?.dataset.address;
  if (address) history.replaceState(null, "", address + location.hash);

  // A refusal is a redirect, whose message must be left for a whole page to show.
  async function fetchFragments(url, options) {
    const signal = AbortSignal.timeout?.(TIMEOUT_MS);
    const headers = { "HX-Request": "true" };
    const answer = await fetch(url, { ...options, headers, signal, redirect: "manual" });
    if (answer.type === "opaqueredirect" || answer.status === 403) {
      location.reload();
      return [];
    }
    if (!answer.ok) throw new Error(answer.statusText);
    const parts = document.createElement("template");
    parts.innerHTML = await answer.text();
    return [...parts.content.children];
  }

  // A row shows a tap only once the server has it.
  async function submitTap(form, button) {
    const body = new URLSearchParams(new FormData(form));
    body.set(button.name, button.value);
    button.setAttribute("aria-busy", "true");
    button.removeAttribute("data-failed");
    try {
      const parts = await fetchFragments(form.action, { method: "POST", body });
      if (!parts.every((part) => document.getElementById(part.id))) throw new Error("not our page");
      document.dispatchEvent(new Event("live:wrote"));
      const focused = document.activeElement.id;
      for (const part of parts) document.getElementById(part.id).replaceWith(part);
      document.getElementById(focused)?.focus({ preventScroll: true });
      document.dispatchEvent(new Event("live:updated"));
    } catch {
      button.removeAttribute("aria-busy");
      button.setAttribute("data-failed", "");
    }
    document.getElementById("tap-failed").hidden = !document.querySelector("[data-failed]");
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (!form.hasAttribute("data-taps") || !button) return;
    event.preventDefault();
    if (!button.hasAttribute("aria-busy")) submitTap(form, button);
  });

  // Enter in a search box would press the form's first button.
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.id === "find") event.preventDefault();
  });

  // "Why?" is answered under the board, in a container that a refresh of the page leaves alone.
  document.addEventListener("click", async (event) => {
    const control = event.target.closest("a.why, .why-answer [data-close]");
    if (!control || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const row = control.closest("li");
    const menu = control.closest(".board-menu") ?? row.querySelector(".board-menu");
    menu.open = false;
    menu.firstElementChild.focus({ preventScroll: true });
    try {
      const parts = control.href ? await fetchFragments(control.href) : [];
      // A result may have replaced the row meanwhile.
      document.getElementById(row.querySelector(".why-answer").id)?.replaceChildren(...parts);
      parts[0]?.scrollIntoView({ block: "nearest" });
    } catch {
      location.assign(control.href);
    }
  });

  // Names tapped on the boards. In a draft the second changes places with the first; in a
  // published round, where a stray tap would reach the phones, a button must confirm the action.
  const IGNORE_TAPS_MS = 400; // the tray may have opened over the intended target
  const nameOf = (id) =>
    document.querySelector(`[data-who="${id}"]`) ?? document.querySelector(`[form=swap][value="${id}"]`)?.parentElement;
  let picked = [];
  let chosenAction = null;
  let openedAt = -Infinity;

  function showPicked() {
    const tray = document.getElementById("move");
    picked = tray ? picked.filter(nameOf) : []; // a result may have come in meanwhile
    if (!picked.length) chosenAction = null;
    for (const name of document.querySelectorAll(".picked")) name.classList.remove("picked");
    for (const box of document.querySelectorAll("[form=swap]")) box.checked = picked.includes(box.value);
    if (!tray) return;
    const names = picked.map(nameOf);
    for (const name of names) name.classList.add("picked");
    tray.hidden = !picked.length;
    tray.querySelector("b").textContent = names.map((name) => name.querySelector(".name").textContent).join(", ");
    const step = chosenAction ?? (picked.length === 2 ? "two" : "one");
    for (const part of tray.querySelectorAll("[data-step]")) {
      part.hidden = part.dataset.step !== step || ("seated" in part.dataset && Boolean(names[0]?.closest(".bye")));
    }
  }

  function pick(id) {
    const tray = document.getElementById("move");
    if (!tray) return;
    if (tray.hidden) openedAt = performance.now();
    const kept = tray.querySelector("[value=swap]") ? picked.slice(0, 1) : [];
    picked = picked.includes(id) ? picked.filter((other) => other !== id) : [...kept, id];
    showPicked();
    const action = chosenAction ?? tray.dataset.unasked;
    if (picked.length === 2 && action) tray.requestSubmit(tray.querySelector(`[value=${action}]`));
  }

  function clearPicked() {
    if (!picked.length) return;
    picked = [];
    showPicked();
  }

  document.addEventListener("change", ({ target }) => target.form?.id === "swap" && pick(target.value));
  document.addEventListener("click", (event) => {
    const { target } = event;
    const name = target.closest("[data-who]");
    if (name) pick(name.dataset.who);
    else if (target.closest("#move") && performance.now() - openedAt < IGNORE_TAPS_MS) event.preventDefault();
    else if (target.closest("[data-cancel], .taps, .board-menu")) clearPicked();
    else if (target.dataset.then) {
      chosenAction = target.dataset.then;
      showPicked();
    }
  });
  document.addEventListener("formdata", ({ target, formData }) => {
    if (target.id === "move") for (const id of picked) formData.append("who", id);
  }, true);
  document.addEventListener("keydown", (event) => event.key === "Escape" && clearPicked());
  document.addEventListener("live:updated", () => picked.length && showPicked());
  window.addEventListener("pageshow", (event) => event.persisted && clearPicked());

  // One tap opens the latecomer's box and the keyboard, which a phone allows only during the tap.
  document.addEventListener("click", (event) => {
    const box = event.target.closest("#add-latecomer > summary")?.parentElement;
    if (!box || box.open) return;
    event.preventDefault();
    box.open = true;
    box.querySelector("[name=players]").focus();
    if (matchMedia("(hover: none)").matches) box.scrollIntoView(); // its buttons stay above the keys
  });

  // Only the changes that suit the number of names ticked are offered.
  const hand = document.getElementById("by-hand");
  if (!hand) return;
  function enableButtons() {
    const count = hand.querySelectorAll("[name=who]:checked").length;
    for (const button of hand.querySelectorAll("[data-ticks]")) button.disabled = count !== Number(button.dataset.ticks);
  }
  hand.addEventListener("change", enableButtons);
  window.addEventListener("pageshow", enableButtons);
})();
