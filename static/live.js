// Keeps a page current without disturbing its reader, finds names on it, and runs the round timer.
// After each refresh, "live:updated" fires on the document.
(() => {
  "use strict";
  const POLL_MS = 3000;
  const TIMEOUT_MS = 8000;
  const ANNOUNCEMENT_MS = 8000;
  const byId = (id) => document.getElementById(id);

  // Finding a name

  const withoutAccents = (text) => text.normalize("NFD").replace(/[\u0300-\u036f'’]/g, "").toLowerCase();

  function find() {
    const box = byId("find");
    if (!box) return;
    box.hidden = false;
    const words = withoutAccents(box.value).split(/[\s,.-]+/).filter(Boolean);
    let found = 0;
    for (const row of document.querySelectorAll("[data-find]")) {
      // data-find matches "lukasz" to Łukasz; the row's visible names match "Łukasz" itself.
      const typed = words.length ? [...row.querySelectorAll(".name, th")].map((n) => n.textContent) : [];
      const names = withoutAccents(`${row.dataset.find} ${typed.join(" ")}`);
      const board = row.querySelector(".board")?.textContent.trim();
      row.hidden = !words.every((word) => word === board || names.includes(word));
      found += !row.hidden;
    }
    if (byId("none-found")) byId("none-found").hidden = found > 0 || !words.length;
  }

  document.addEventListener("input", (event) => event.target.id === "find" && find());
  document.addEventListener("live:updated", find);
  find();

  // Changing only what differs, so that scroll, focus, typed text and open menus stay.

  function morph(old, fresh, wholly = false) {
    [old, fresh].forEach(addIds);
    Idiomorph.morph(old, fresh, {
      callbacks: {
        beforeNodeMorphed: (node, next) => !((!wholly && node.hasAttribute?.("data-keep")) || node.isEqualNode(next)),
        beforeAttributeUpdated: (name, node) => !isSetByUser(name, node),
      },
    });
  }

  function isSetByUser(name, node) {
    const initial = { value: "defaultValue", checked: "defaultChecked", selected: "defaultSelected" }[name];
    return name === "open" || (initial in node && node[name] !== node[initial]);
  }

  // Idiomorph may rebuild an element that has no id, which would close, clear or scroll it back.
  function addIds(root) {
    const counts = {};
    for (const node of root.querySelectorAll("details, input:not([type=hidden]), select, textarea, [tabindex]:not(a)")) {
      const prefix = `${node.parentElement.closest("[id]")?.getAttribute("id") ?? "page"}:${node.localName}`;
      counts[prefix] = (counts[prefix] ?? 0) + 1;
      if (!node.hasAttribute("id")) node.setAttribute("id", `${prefix}:${counts[prefix]}`);
    }
  }

  // Telling a screen reader what is new

  const textOf = (node) => node.textContent.replace(/\s+/g, " ").trim();
  const announcements = () => new Map([...document.querySelectorAll("[data-say]")].map((n) => [n.dataset.say + textOf(n), textOf(n)]));

  function announce(text) {
    if (!text || !byId("said")) return;
    const line = document.createElement("span");
    line.textContent = `${text} `;
    byId("said").append(line);
    setTimeout(() => line.remove(), ANNOUNCEMENT_MS);
  }

  // The round timer, which runs on the server's clock: a phone's own may be minutes out.

  const SHOW_EXPIRED_SECONDS = 5 * 60;
  let clockOffset = null;
  let secondsLeft = 0;

  function setClock(answer, askedAt) {
    // The header drops the fraction of a second, so each answer only bounds the difference.
    const date = Date.parse(answer.headers.get("Date")) || Date.now();
    const [least, most] = [date - Date.now(), date + 1000 - askedAt];
    if (clockOffset === null || clockOffset < least || clockOffset > most) clockOffset = least;
    tick();
  }

  function tick() {
    const timer = byId("timer");
    if (!timer || clockOffset === null) return;
    const left = Math.ceil(timer.dataset.ends - (Date.now() + clockOffset) / 1000);
    if (left <= 0 && secondsLeft > 0) announce(timer.dataset.up);
    secondsLeft = left;
    const two = (n) => String(Math.floor(n)).padStart(2, "0");
    const shown = Math.max(left, 0);
    const minutes = shown < 3600 ? Math.floor(shown / 60) : `${Math.floor(shown / 3600)}:${two((shown / 60) % 60)}`;
    const texts = [left > 0 ? timer.dataset.left : timer.dataset.up, `${minutes}:${two(shown % 60)}`];
    [...timer.children].forEach((part, i) => part.textContent !== texts[i] && (part.textContent = texts[i]));
    timer.classList.toggle("ending", left <= 60);
    timer.hidden = left < -SHOW_EXPIRED_SECONDS;
  }

  setInterval(tick, 250);

  // Polling

  const live = document.querySelector("meta[name=live]");
  if (!live) return;
  const interval = Math.max(POLL_MS, live.dataset.every || 0);
  let stamp = live.content;
  let lastSuccessAt = new Date();
  let timer;
  let pendingPoll = null;
  let needsFullPage = false;

  // After a result, the server sends only the tables that have changed since some revision.
  // The others are taken from this page, unless it is older than that or shows another round.
  function expandPatch(patch, fresh) {
    const withoutRevision = (text) => text.replace(/\d+$/, "");
    const tables = byId("tables").cloneNode(true);
    if (withoutRevision(fresh) !== withoutRevision(stamp) || tables.dataset.sheet !== patch.dataset.sheet) return false;
    if (Number(stamp.split(".").pop()) < patch.dataset.since) return false;
    for (const table of [...patch.children]) tables.querySelector(`#${table.id}`).replaceWith(table);
    patch.replaceWith(tables);
    return true;
  }

  // Of a long standings table, a poll asks only for the rows in view. The rest catch up on a scroll or a search.

  const ROW_STEP = 15; // the server sends twice as many
  let freshRowsFrom = null; // null while every row is current

  // Each is a player's row, and the row under it that explains their place.
  function entriesOf(body) {
    return [...body.querySelectorAll("tr:not(.reason)")].map((row) => [row, ...(row.nextElementSibling?.matches(".reason") ? [row.nextElementSibling] : [])]);
  }

  function rowsInView() {
    if (!byId("long-table") || byId("find").value) return null;
    const tops = entriesOf(byId("long-table")).map(([row]) => row.getBoundingClientRect().top);
    const first = Math.max(0, tops.findLastIndex((top) => top <= 0));
    const last = tops.findLastIndex((top) => top < innerHeight);
    const covers = (from) => from !== null && from <= first && last < from + 2 * ROW_STEP;
    return [freshRowsFrom, first - (first % ROW_STEP)].find(covers) ?? null;
  }

  function expandRows(part) {
    const player = ([row]) => row.querySelector("a").getAttribute("href");
    const old = entriesOf(byId("long-table").cloneNode(true));
    const fresh = entriesOf(part);
    const moved = new Set(fresh.map(player));
    const all = old.filter((entry) => !moved.has(player(entry)));
    all.splice(Number(part.dataset.from), 0, ...fresh);
    part.replaceChildren(...all.flat());
    const headings = (body) => textOf(body.closest("table").tHead);
    if (headings(part) !== headings(byId("long-table"))) return false;
    return all.length === old.length && part.dataset.count === String(old.length);
  }

  function catchUp() {
    if (freshRowsFrom !== null && rowsInView() !== freshRowsFrom && !needsFullPage) {
      needsFullPage = true;
      poll();
    }
  }

  for (const name of ["scroll", "input", "resize"]) window.addEventListener(name, catchUp, { passive: true });

  function refresh(html, language) {
    const page = new DOMParser().parseFromString(html, "text/html");
    const fresh = page.querySelector("meta[name=live]")?.content;
    // Another page, such as a Wi-Fi login, counts as no connection.
    if (!fresh) throw new Error("not our page");
    // An upgraded server needs its own scripts and styles.
    if (fresh.split(".")[0] !== stamp.split(".")[0]) return location.reload();
    const patch = page.querySelector("[data-since]");
    const part = page.querySelector("[data-from]");
    const isForeign = language && language !== document.documentElement.lang;
    // Another tab has switched. This page keeps its language, so that nothing typed or waiting on it is lost.
    const own = isForeign && document.querySelector(".languages [aria-current=true]");
    if (own) {
      const url = new URL(location.href);
      url.searchParams.set("lang", own.hreflang);
      history.replaceState(history.state, "", url);
      needsFullPage = true;
      return;
    }
    // The projector follows the organiser's choice, and takes a whole page for it.
    needsFullPage = Boolean(
      (patch && (isForeign || !expandPatch(patch, fresh))) || (part && (isForeign || needsFullPage || !expandRows(part))),
    );
    if (needsFullPage) return;
    if (isForeign) document.documentElement.lang = language;
    stamp = fresh;
    freshRowsFrom = part && Number(part.dataset.from);
    const before = announcements();
    if (patch && !page.querySelector("main")) morph(byId("tables"), page.getElementById("tables"));
    else {
      document.title = page.title;
      morph(document.body, page.body, isForeign);
    }
    tick();
    for (const [key, text] of announcements()) if (!before.has(key)) announce(text);
    document.dispatchEvent(new Event("live:updated"));
    catchUp();
  }

  function showConnection(lost) {
    if (!lost) lastSuccessAt = new Date();
    const notice = byId("offline");
    if (!notice) return;
    notice.querySelector("time").textContent = lastSuccessAt.toLocaleTimeString(document.documentElement.lang, { timeStyle: "short" });
    notice.hidden = !lost;
  }

  async function poll() {
    clearTimeout(timer);
    if (document.hidden || pendingPoll) return;
    const request = (pendingPoll = new AbortController());
    const timeout = setTimeout(() => request.abort(), TIMEOUT_MS);
    const url = new URL(location.href);
    // With rows out of date, the page is not the one that its stamp names.
    const wantsAll = needsFullPage;
    url.searchParams.set("have", wantsAll && freshRowsFrom !== null ? "" : stamp);
    const rows = wantsAll ? null : rowsInView();
    if (rows !== null) url.searchParams.set("rows", rows);
    const patching = !wantsAll && byId("tables")?.dataset.sheet;
    if (patching) url.searchParams.set("patch", "");
    // A QR code goes out of date when the server changes network, though the tournament is the same.
    if (byId("phone-origin")) url.searchParams.set("origin", byId("phone-origin").dataset.origin);
    const askedAt = Date.now();
    let pause = interval;
    try {
      const answer = await fetch(url, { signal: request.signal, cache: "no-store" });
      if (answer.status === 403 || answer.status === 404) return location.replace(live.dataset.home);
      if (!answer.ok) throw new Error(answer.statusText);
      if (answer.redirected) return location.replace(answer.url);
      setClock(answer, askedAt);
      const html = answer.status === 204 ? "" : await answer.text();
      if (html && !request.isStale) refresh(html, answer.headers.get("Content-Language"));
      // The page has changed, but the server is still rendering it or could not send a patch.
      if (answer.headers.has("Retry-After")) pause = 1000 * answer.headers.get("Retry-After");
      else if (needsFullPage && !wantsAll) pause = 0;
      showConnection(false);
    } catch {
      showConnection(true);
    } finally {
      clearTimeout(timeout);
      pendingPoll = null;
      timer = setTimeout(poll, pause);
    }
  }

  // An answer that left the server before this page's own write would undo it on screen.
  document.addEventListener("live:wrote", () => pendingPoll && (pendingPoll.isStale = true));
  // The page has a new address, of which it has no revision yet.
  document.addEventListener("live:moved", () => {
    if (pendingPoll) pendingPoll.isStale = true;
    stamp = stamp.split(".")[0];
    poll();
  });
  document.addEventListener("visibilitychange", poll);
  window.addEventListener("online", poll);
  window.addEventListener("pageshow", (event) => event.persisted && poll());
  timer = setTimeout(poll, byId("timer") ? 0 : interval);

  // follow.js costs a request, so it loads only when a player is followed or can be picked.

  const mine = byId("mine");
  // An event's page follows players in each of its sections, and shares the picks with their own pages.
  const homes = () => [live.dataset.home, ...[...document.querySelectorAll("[data-section]")].map((each) => each.dataset.section)];

  function picksAt(home) {
    try {
      return { ...JSON.parse(localStorage.getItem(`chesshost:${home}`)) };
    } catch {
      return {};
    }
  }

  function loadFollow(attempt) {
    const scripts = [mine.dataset.script, mine.dataset.clubScript].filter(Boolean).map((path) => {
      const url = new URL(path, location.href);
      // A browser remembers that a module failed to load, so each attempt needs its own address.
      if (attempt) url.searchParams.set("attempt", attempt);
      return import(url.href);
    });
    Promise.all(scripts).then(
      ([script, club]) => {
        const following = script.follow({ homes, picksAt, home: live.dataset.home, morph, announce, textOf });
        club?.followMembers({ picksAt, ...following });
      },
      () => setTimeout(loadFollow, POLL_MS, attempt + 1),
    );
  }

  try {
    localStorage.length; // throws if storage is switched off
    const pickedAt = (places) => places.flatMap((home) => Object.keys(picksAt(home))).join();
    const names = () => pickedAt([...homes(), ...(mine?.dataset.club ? [`${mine.dataset.club}members/`] : [])]);
    if (mine && (names() || mine.matches(".picking"))) {
      document.documentElement.classList.toggle("follows", Boolean(pickedAt(homes())));
      loadFollow(0);
    }
    // The Back button shows a page as it was left, before a name was picked.
    let left = names();
    window.addEventListener("pagehide", () => (left = names()));
    window.addEventListener("pageshow", () => mine && names() !== left && location.reload());
  } catch {
    // Storage is switched off: names still lead to each player's own page.
  }
})();
