// The roll call, the grid of byes, ticking names and "Why?", without leaving the page.
// All of it also works as plain forms and links.
(() => {
  "use strict";
  const PATIENCE = 8000;

  // In a schedule the current round moves on by itself, with the last result. A page that went
  // with it would put other boards under the finger, so it keeps to its own round.
  const address = document.getElementById("round")?.dataset.address;
  if (address) history.replaceState(null, "", address + location.hash);

  // A refusal is a redirect, whose message must be left for a whole page to show.
  async function ask(url, options) {
    const signal = AbortSignal.timeout?.(PATIENCE);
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
  async function tap(form, button) {
    const body = new URLSearchParams(new FormData(form));
    body.set(button.name, button.value);
    button.setAttribute("aria-busy", "true");
    button.removeAttribute("data-failed");
    try {
      const parts = await ask(form.action, { method: "POST", body });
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
    if (!button.hasAttribute("aria-busy")) tap(form, button);
  });

  // Enter in a search box would press the form's first button.
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.id === "find") event.preventDefault();
  });

  // The answer has a holder of its own, which a refresh of the page leaves alone.
  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a.why");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const holder = link.nextElementSibling;
    try {
      holder.replaceChildren(...(holder.firstChild ? [] : await ask(link.href)));
    } catch {
      location.assign(link.href);
    }
  });

  // In a draft, the second name tapped changes places with the first.
  document.addEventListener("change", ({ target: { form } }) => {
    if (form?.id === "swap" && new FormData(form).getAll("who").length === 2) form.submit();
  });
  window.addEventListener("pageshow", () => document.getElementById("swap")?.reset());

  // Only the changes that suit the number of names ticked are offered.
  const hand = document.getElementById("by-hand");
  if (!hand) return;
  function offer() {
    const count = hand.querySelectorAll("[name=who]:checked").length;
    for (const button of hand.querySelectorAll("[data-ticks]")) button.disabled = count !== Number(button.dataset.ticks);
  }
  hand.addEventListener("change", offer);
  window.addEventListener("pageshow", offer);
})();
