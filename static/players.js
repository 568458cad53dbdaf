// The table of players: sorts, searches and edits without leaving the page, and keeps the ticks
// meanwhile. All of it also works as plain links and forms.
(() => {
  "use strict";
  const TIMEOUT_MS = 8000;
  const TYPING_MS = 150;
  const byId = (id) => document.getElementById(id);
  if (!byId("player-list")) return;
  const search = byId("player-search").elements.find;
  const ticks = new Map(); // names by entrant id, also of those whom a search or a page hides
  const boxes = () => [...document.querySelectorAll(".player-table [name=who]")];

  // Ticks

  function showTicks() {
    const shown = boxes();
    for (const box of shown) box.checked = ticks.has(box.value);
    for (const box of byId("several").querySelectorAll("[name=who]")) box.remove();
    for (const id of ticks.keys()) {
      if (shown.some((box) => box.value === id)) continue;
      const hidden = { type: "checkbox", name: "who", value: id, checked: true };
      byId("several").append(Object.assign(document.createElement("input"), hidden));
    }
    byId("ticked-count").textContent = byId("ticked-count").dataset.words.replace("#", ticks.size);
    const names = [...ticks.values()];
    byId("ticked-names").textContent = names.join(names.some((name) => name.includes(",")) ? "; " : ", ");
    const all = byId("tick-all");
    if (!all) return;
    all.parentElement.hidden = false;
    all.checked = shown.length > 0 && shown.every((box) => box.checked);
    all.indeterminate = !all.checked && shown.some((box) => box.checked);
  }

  function setTicks(some, ticked) {
    for (const box of some) {
      if (ticked) ticks.set(box.value, box.getAttribute("aria-label"));
      else ticks.delete(box.value);
    }
    showTicks();
  }

  let lastTicked = null;
  document.addEventListener("click", ({ target, shiftKey }) => {
    if (target.id === "tick-all") setTicks(boxes(), target.checked);
    if (!target.matches(".player-table [name=who]")) return;
    const all = boxes();
    const ends = [shiftKey && all.includes(lastTicked) ? lastTicked : target, target].map((box) => all.indexOf(box));
    setTicks(all.slice(Math.min(...ends), Math.max(...ends) + 1), target.checked);
    lastTicked = target;
  });

  document.addEventListener("reset", (event) => {
    if (event.target.id !== "several") return;
    event.preventDefault();
    ticks.clear();
    showTicks();
  });

  // A browser restores the ticks after Back, and some may be made before this script has run.
  const readTicks = () => setTicks(boxes().filter((box) => box.checked), true);
  window.addEventListener("pageshow", readTicks);
  readTicks();
  document.body.classList.add("can-edit");

  // Fetching. Steps take turns, so that each starts from what the one before has left.

  let turn = Promise.resolve();
  let waiting = 0;

  function inTurn(step) {
    waiting += 1;
    byId("player-list").setAttribute("aria-busy", "true");
    turn = turn.then(step).finally(() => {
      waiting -= 1;
      if (waiting) byId("player-list").setAttribute("aria-busy", "true");
      else byId("player-list").removeAttribute("aria-busy");
    });
  }

  async function fetchPage(url, options) {
    const answer = await fetch(url, { ...options, signal: AbortSignal.timeout?.(TIMEOUT_MS) });
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    // Another page, such as a Wi-Fi login, counts as no answer.
    if (!page.getElementById("player-list")) throw new Error("not our page");
    return page;
  }

  function show(page) {
    const focused = document.activeElement.id;
    const hasMessage = page.querySelector("#messages p");
    for (const id of ["player-list", "player-count", "roll-bar", ...(hasMessage ? ["messages"] : [])]) {
      if (page.getElementById(id)) byId(id)?.replaceWith(page.getElementById(id));
    }
    if (!hasMessage) byId("messages").classList.add("read");
    history.replaceState(null, "", byId("player-list").dataset.address);
    const adding = byId("add-players");
    if (adding) adding.action = page.getElementById("add-players")?.getAttribute("action") ?? adding.action;
    showTicks();
    if (focused) byId(focused)?.focus({ preventScroll: true });
  }

  // Editing a row

  const isChanged = (field) =>
    field.options ? field.selectedIndex !== Math.max(0, [...field.options].findIndex((each) => each.defaultSelected)) : field.value !== field.defaultValue;

  function hasUnsaved() {
    const form = byId("row-form");
    return Boolean(form) && (Boolean(form.querySelector(".errorlist")) || [...form.querySelectorAll("input, select")].some(isChanged));
  }

  function returnTo(rowId) {
    byId(rowId)?.querySelector("a.name")?.focus();
  }

  // Returns whether it is saved. If not, the row stays open with what was typed.
  async function save() {
    const form = byId("row-form");
    if (!form.reportValidity()) return false;
    const rowId = form.closest("tr").id;
    const body = new URLSearchParams(new FormData(form));
    form.inert = true; // the answer would replace whatever was typed meanwhile
    try {
      show(await fetchPage(form.action, { method: "POST", body }));
    } catch {
      form.inert = false;
      byId("row-unsaved").hidden = false;
      form.querySelector(".primary").focus();
      return false;
    }
    if (byId("row-form")) {
      (byId("row-form").querySelector("[aria-invalid=true]") ?? byId("row-name")).focus();
      return false;
    }
    byId(rowId)?.classList.add("saved");
    if (document.activeElement === document.body) returnTo(rowId);
    return true;
  }

  // Going on from an open row saves it, as in a spreadsheet. After a refusal it takes Save or Cancel.
  async function leaveRow() {
    if (!hasUnsaved()) return true;
    const refusal = byId("row-form").querySelector(".errorlist");
    refusal?.scrollIntoView({ block: "center" });
    return !refusal && save();
  }

  async function load(url) {
    try {
      show(await fetchPage(url));
    } catch {
      location.assign(url);
    }
  }

  function go(address, then) {
    inTurn(async () => {
      if (!(await leaveRow())) return;
      await load(address());
      then?.();
    });
  }

  function openRow(row, column) {
    const { href } = row.querySelector("a.name");
    go(() => href, () => {
      const field = byId(`row-${column}`) ?? byId("row-name");
      field?.focus({ preventScroll: true });
      if (column) field?.select?.();
      byId("row-form")?.scrollIntoView({ block: "nearest" });
    });
  }

  function cancel() {
    inTurn(async () => {
      const rowId = byId("row-form")?.closest("tr").id;
      if (!rowId) return;
      await load(byId("player-list").dataset.address);
      returnTo(rowId);
    });
  }

  // Searching

  function withSearch(address) {
    const url = new URL(address, location.href);
    if ((url.searchParams.get("find") ?? "") !== search.value.trim()) url.searchParams.delete("page");
    url.searchParams.set("find", search.value.trim());
    return url;
  }

  let typing;
  let isSearchDue = false;

  function find() {
    clearTimeout(typing);
    if (isSearchDue) return;
    isSearchDue = true;
    inTurn(async () => {
      isSearchDue = false;
      const url = withSearch(byId("player-list").dataset.address);
      const shown = new URL(byId("player-list").dataset.address, url).searchParams.get("find") ?? "";
      if (shown !== url.searchParams.get("find") && (await leaveRow())) await load(url);
    });
  }

  search.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(find, TYPING_MS);
  });
  if (search.value !== search.defaultValue) find();

  // Clicks and keys

  document.addEventListener("click", (event) => {
    const { target } = event;
    if (event.ctrlKey || event.metaKey || !target.closest("#player-list")) return;
    const link = target.closest("a");
    const cell = target.closest("td[data-column]");
    if (link?.id === "row-cancel") cancel();
    else if (link?.matches(".name")) openRow(link.closest("tr"));
    else if (cell && getSelection().isCollapsed) openRow(cell.closest("tr"), cell.dataset.column);
    else if (link?.matches("[data-list]")) {
      if (link.dataset.list === "all") search.value = "";
      go(() => withSearch(link.href), () => link.dataset.list === "page" && search.scrollIntoView());
    } else if (link && hasUnsaved()) inTurn(async () => (await leaveRow()) && location.assign(link.href));
    else return;
    event.preventDefault();
  });

  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (button?.formMethod === "dialog") return;
    if (form.id === "player-search") find();
    else if (form.id === "row-form") inTurn(() => form.isConnected && save());
    else if (["several", "one-row"].includes(form.id) && hasUnsaved()) {
      // Saving replaces the form and its button, so a copy of the button is pressed.
      const copy = Object.assign(button.cloneNode(), { hidden: true });
      inTurn(async () => (await leaveRow()) && byId("player-list").appendChild(copy).click());
    } else return;
    event.preventDefault();
  });

  // Capturing, so that it runs while an open menu, which Escape closes first, is still open.
  document.addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape" && target.closest("#row-form") && !target.closest("details[open]")) cancel();
  }, true);
})();
