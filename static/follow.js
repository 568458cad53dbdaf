// Remembers which players this phone follows, and keeps their board, colour and opponent at the top of the page.
// localStorage holds { player id: the pairing last shown }, under a key for each tournament.

const RETRY_MS = 3000;
const TIMEOUT_MS = 8000;
const byId = (id) => document.getElementById(id);

export function follow({ homes, picksAt, home, morph, announce, textOf }) {
  const root = document.documentElement;
  let lastState = "";
  let refreshTimer = null;
  let latestRequest = 0;

  const picked = () => Object.assign({}, ...homes().map(picksAt));
  const homeOf = (id) => homes().find((each) => id in picksAt(each)) ?? home;
  const sectionOf = (id) => document.querySelector(`[data-section="${homeOf(id)}"]`)?.dataset; // on an event's page

  function remember(id, pairing, at = homeOf(id)) {
    const names = picksAt(at);
    if (pairing === null) delete names[id];
    else names[id] = pairing;
    if (Object.keys(names).length) localStorage.setItem(`chesshost:${at}`, JSON.stringify(names));
    else localStorage.removeItem(`chesshost:${at}`);
  }

  function followMoves() {
    for (const { dataset: move } of document.querySelectorAll("[data-moved]")) {
      if (!(move.moved in picked())) continue;
      remember(move.to, picked()[move.moved], move.home);
      remember(move.moved, null);
    }
  }

  function render() {
    const names = picked();
    root.classList.add("can-pick");
    root.classList.toggle("follows", Object.keys(names).length > 0);
    root.classList.toggle("follows-several", Object.keys(names).length > 1);
    for (const button of document.querySelectorAll("[data-follow]")) {
      button.setAttribute("aria-pressed", button.dataset.follow in names);
    }
    for (const card of [...byId("following").children]) {
      if (!(card.id.replace("followed-", "") in names)) card.remove();
    }
    for (const row of ownRows()) row.classList.add("followed");
  }

  function ownRows() {
    const links = Object.keys(picked()).flatMap((id) => [...document.querySelectorAll(`main a[href="${home}players/${Number(id)}/"]`)]);
    return links.filter((link) => !link.closest("#mine, .games")).map((link) => link.closest(".game, .bye, tr")).filter(Boolean);
  }

  function placeCard(id, fresh) {
    const old = byId(fresh.id);
    if (sectionOf(id)) fresh.querySelector(".own-name a").append(` · ${sectionOf(id).name}`);
    if (old) {
      // The mark of a new pairing stays until the page is left.
      fresh.className = old.className;
      morph(old, fresh);
    } else {
      if (Object.keys(picked()).length > 1) fresh.querySelector("details")?.removeAttribute("open");
      const later = [...byId("following").children].find((card) => Number(card.id.replace("followed-", "")) > id);
      byId("following").insertBefore(fresh, later ?? null);
    }
    return old ?? fresh;
  }

  function showNewPairing(card, before, pairing) {
    const sameRound = before.split("|")[0] === pairing.split("|")[0];
    const badge = card.querySelector(".fresh");
    badge.textContent = byId("mine").dataset[sameRound ? "changed" : "new"];
    badge.hidden = false;
    card.classList.remove("arrived");
    card.getBoundingClientRect(); // restarts the animation
    card.classList.add("arrived");
    announce(`${textOf(card.querySelector(".own-name"))}: ${textOf(card.querySelector(".answer"))}`);
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
  }

  async function load(id, requestNumber) {
    const request = new AbortController();
    setTimeout(() => request.abort(), TIMEOUT_MS);
    const answer = await fetch(`${homeOf(id)}players/${id}/now/`, { signal: request.signal });
    if (answer.status === 404) {
      if (byId("pick-lost")) byId("pick-lost").hidden = false;
      return remember(id, null);
    }
    const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById(`followed-${id}`);
    if (!fresh) throw new Error("not our page");
    const before = picked()[id];
    if (requestNumber !== latestRequest || before === undefined) return;
    // The player's place in the standings is out of date, so ask again later.
    if (answer.headers.has("Retry-After")) refreshTimer ??= setTimeout(whenVisible, Math.random() * byId("mine").dataset.maxDelay);
    const card = placeCard(Number(id), fresh);
    notePairing(id, card, before);
  }

  // The round's page has the player's board, so they need not wait for their card.
  function showSeat(id) {
    const card = byId(`followed-${id}`);
    const seat = document.querySelector(`#tables .game a[href="${home}players/${Number(id)}/"]`)?.closest(".seat");
    if (!card || !seat || !byId("new-seat") || seat.closest(".match").querySelector(".match-head")) return;
    const game = seat.closest(".game");
    const opponent = game.querySelector(`.seat:not(.${seat.classList[1]}) a`);
    if (!opponent || textOf(game.querySelector(".outcome"))) return;
    const [board, colour] = [textOf(game.querySelector(".board")), seat.classList[1]];
    // As CardRow.key has it, or the card would announce the pairing a second time.
    const key = [`${byId("tables").dataset.sheet}.`, board, "", colour, opponent.pathname.replace(home, ""), ""].join("|");
    if (card.querySelector(".answer").dataset.key === key) return;
    const answer = byId("new-seat").content.firstElementChild.cloneNode(true);
    answer.dataset.key = key;
    answer.querySelector(".answer-round").textContent = textOf(byId("round-head").querySelector("h2"));
    answer.querySelector(".figure").textContent = board;
    answer.querySelector(".disc").classList.add(colour);
    answer.querySelector("span").textContent = seat.querySelector(".disc").getAttribute("aria-label");
    answer.querySelector("bdi").textContent = textOf(opponent.querySelector(".name"));
    card.querySelector(".answer").replaceWith(answer);
    card.querySelector(".own-report")?.remove();
    notePairing(id, card, picked()[id]);
  }

  function notePairing(id, card, before) {
    const pairing = card.querySelector(".answer").dataset.key;
    if (!pairing) card.querySelector(".fresh").hidden = true;
    else if (before !== pairing && before !== "picked") showNewPairing(card, String(before), pairing);
    remember(id, pairing);
  }

  async function refresh() {
    clearTimeout(refreshTimer);
    refreshTimer = null;
    if (byId("mine").matches(".unshown")) return;
    const requestNumber = ++latestRequest;
    try {
      await Promise.all(Object.keys(picked()).map((id) => load(id, requestNumber)));
    } catch {
      refreshTimer ??= setTimeout(whenVisible, RETRY_MS);
    }
    render();
  }

  function whenVisible() {
    if (document.hidden) document.addEventListener("visibilitychange", refresh, { once: true });
    else refresh();
  }

  // An event's page has no boards. It gives each section's draw, and the tables that are still playing.
  function watched() {
    const ids = Object.keys(picked()).filter(sectionOf);
    if (!ids.length) {
      const { draw = "", maxDelay } = byId("mine").dataset;
      return { draw, drawDelay: maxDelay, results: ownRows().map((row) => textOf(row.querySelector(".points") ?? row)) };
    }
    const hasEnded = (id) => {
      const table = byId(`followed-${id}`)?.dataset.playing;
      return table && !sectionOf(id).playing.split(" ").includes(table);
    };
    const draw = ids.map((id) => `${id}:${sectionOf(id).draw}`).join(" ");
    return { draw, drawDelay: Math.max(...ids.map((id) => sectionOf(id).maxDelay)), results: ids.filter(hasEnded) };
  }

  // A new draw, or a change to a followed player's row, is fetched promptly. Other results only
  // move that player's place, and can wait: a thousand phones must not each ask again after every result.
  function updated() {
    followMoves();
    render();
    const { draw, drawDelay, results } = watched();
    const now = [draw, ...results].join();
    // All phones see a change within one poll, so a random delay spreads their requests.
    const wait = Math.random() * byId("mine").dataset.maxDelay;
    if (lastState && lastState.split(",")[0] !== draw) {
      latestRequest += 1; // a card that is on its way is from before the draw
      Object.keys(picked()).forEach(showSeat);
      clearTimeout(refreshTimer);
      refreshTimer = setTimeout(whenVisible, (Math.random() * drawDelay) / 12);
    } else if (now !== lastState) refresh();
    else refreshTimer ??= setTimeout(whenVisible, wait);
    lastState = now;
  }

  document.addEventListener("click", (event) => {
    const id = event.target.closest("[data-follow]")?.dataset.follow;
    if (!id) return;
    const adding = !(id in picked());
    const page = event.target.closest("li")?.querySelector("a")?.pathname ?? "";
    remember(id, adding ? "picked" : null, homes().find((each) => page.startsWith(each)));
    render();
    if (adding) location.assign(home);
  });
  document.addEventListener("live:updated", updated);
  updated();
  return { remember, refresh };
}
