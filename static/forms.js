// Conveniences for forms, all of which work without it.
(() => {
  "use strict";
  const DOUBLE_CLICK_MS = 1500;
  const sentAt = new WeakMap();

  // On the window, so that it runs after any script that takes a form over.
  window.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented) return;
    const repeated = event.timeStamp - (sentAt.get(form) ?? -Infinity) < DOUBLE_CLICK_MS;
    if (repeated || (form.dataset.confirm && !confirm(form.dataset.confirm))) event.preventDefault();
    else sentAt.set(form, event.timeStamp);
  });

  document.addEventListener("click", (event) => {
    if (event.target.closest("[data-print]")) window.print();
    for (const popup of document.querySelectorAll("details.popup[open]")) {
      if (!popup.contains(event.target)) popup.open = false;
    }
  });

  // A menu opened low on the screen would hide its last choices. "toggle" does not bubble.
  document.addEventListener("toggle", ({ target }) => {
    if (target.matches("details.popup[open]")) target.lastElementChild.scrollIntoView({ block: "nearest" });
  }, true);

  document.addEventListener("keydown", (event) => {
    const popup = event.key === "Escape" && event.target.closest("details.popup[open]");
    if (!popup) return;
    popup.open = false;
    popup.querySelector("summary").focus();
  });

  // The QR code stays as the organiser last put it, and the link in the heading brings it into view.
  const share = document.querySelector("details#share");
  const shareKey = `qr:${document.querySelector("meta[name=results]")?.content}`;
  try {
    const kept = sessionStorage.getItem(shareKey);
    if (share && kept && location.hash !== "#share") share.open = kept === "open";
    share?.firstElementChild.addEventListener("click", () => sessionStorage.setItem(shareKey, share.open ? "shut" : "open"));
  } catch {
    // Storage is switched off: each page starts as the server has it.
  }
  document.addEventListener("click", (event) => {
    const code = event.target.closest(".to-qr") && document.getElementById("share");
    if (!code) return;
    event.preventDefault();
    code.open = true;
    code.scrollIntoView();
  });

  // A refresh leaves typed text alone, so it must also leave the record of what that text replaces.
  document.addEventListener("input", ({ target }) => target.form?.elements.opened?.setAttribute("data-keep", ""));

  document.querySelector("[aria-invalid=true]")?.focus();

  // Capturing, so that a file over the limit is gone before the preview would send it.
  document.addEventListener("input", ({ target }) => {
    if (!target.matches("[type=file][data-most-bytes]")) return;
    const tooLarge = target.files[0]?.size > Number(target.dataset.mostBytes);
    if (tooLarge) target.value = "";
    target.parentElement.querySelector("[data-too-large]").hidden = !tooLarge;
  }, true);

  // A preview still on its way was asked for before this tick, and would take it back.
  document.addEventListener("input", ({ target }) => {
    for (const asker of target.form?.querySelectorAll("[hx-sync='this:replace']") ?? []) {
      window.htmx?.trigger(asker, "htmx:abort");
    }
  });

  // A preview that has not changed stays as it is: unfolded, and scrolled to where it was.
  let preview = "";
  let lists = [];
  // Leaving a player out changes the preview, and must not lose the place in a long list.
  document.addEventListener("htmx:oobAfterSwap", () => {
    for (const { id, top, open } of lists.splice(0)) {
      const list = document.getElementById(id);
      if (!list) continue;
      list.parentElement.open ||= open;
      list.scrollTop = top;
    }
  });
  document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    if (detail.target.id !== "list-preview") return;
    const fresh = detail.fragment.firstElementChild.innerHTML;
    detail.shouldSwap = fresh !== preview;
    preview = fresh;
    if (detail.shouldSwap) lists = [...detail.target.querySelectorAll("[data-players]")]
      .map((list) => ({ id: list.id, top: list.scrollTop, open: list.parentElement.open }));
    document.getElementById("id_players").removeAttribute("aria-invalid");
  });

  // If a notice of skipped or guessed lines has not been on screen, submitting scrolls to it instead.
  const seenNotices = new Set();
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) seenNotices.add(target.textContent);
  }, { rootMargin: "0px 0px -140px" });
  const noticesIn = (within) => [...within.querySelectorAll("[data-skipped], [data-guessed]")];
  const observeNotices = () => noticesIn(document).forEach((notice) => observer.observe(notice));
  document.addEventListener("htmx:oobAfterSwap", observeNotices);
  observeNotices();
  document.addEventListener("submit", (event) => {
    const unseen = noticesIn(event.target).find((notice) => !seenNotices.has(notice.textContent));
    if (!unseen) return;
    event.preventDefault();
    seenNotices.add(unseen.textContent);
    unseen.scrollIntoView({ block: "center" });
  });

  // The suggested number of rounds follows the list, until the organiser types their own.
  const form = document.getElementById("new-tournament");
  if (!form) return;
  const rounds = form.elements.planned_rounds;
  let chosen = rounds.value !== "";
  rounds.addEventListener("input", () => (chosen = rounds.value !== ""));
  // A suggestion is never sent: the server makes it afresh, for the list as it is then.
  form.addEventListener("formdata", (event) => chosen || event.formData.delete(rounds.name));
  form.addEventListener("htmx:configRequest", (event) => {
    if (!chosen) event.detail.formData.delete(rounds.name);
    event.detail.formData.delete("passcode");
  });
  function suggestRounds() {
    const suggested = form.querySelector("[data-rounds]").dataset.rounds;
    rounds.placeholder = suggested;
    if (!chosen && document.activeElement !== rounds) rounds.value = suggested;
  }
  form.addEventListener("htmx:afterSwap", suggestRounds);
  suggestRounds();
})();
