// Remembers which of a club's members this phone follows, and picks them in each of the club's tournaments.
// localStorage holds { member id: true }, and { player id: member id } for the picks that stand for a member.

const RETRY_MS = 3000;
const TIMEOUT_MS = 8000;
const byId = (id) => document.getElementById(id);

export function followMembers({ picksAt, remember, refresh }) {
  const club = byId("mine").dataset.club;
  const [MEMBERS, LINKS] = [`${club}members/`, `${club}links/`];
  let roster = null;
  let askedFor = null;

  const setMember = (id, isPicked) => remember(id, isPicked || null, MEMBERS);
  const survivor = (id) => roster.merged[id] ?? id;

  function followMerges() {
    for (const id of Object.keys(picksAt(MEMBERS)).filter((each) => each in roster.merged)) {
      setMember(survivor(id), true);
      setMember(id, false);
    }
  }

  // A pairing is news unless it was on a tournament's page already when that was opened: it may be weeks old.
  function matchPicks(isOpening = false) {
    const seats = Object.entries(roster.players).flatMap(([home, players]) => Object.entries(players).map((each) => [home, ...each]));
    const links = picksAt(LINKS);
    // A name picked on a tournament's own page is picked for every week.
    for (const [home, player, member] of seats) if (player in picksAt(home) && !(player in links)) setMember(member, true);
    const members = picksAt(MEMBERS);
    let changed = false;
    for (const [home, player, member] of seats) {
      const wanted = member in members;
      if (wanted || player in links) remember(player, wanted ? member : null, LINKS);
      if (wanted === player in picksAt(home)) continue;
      const seen = isOpening && location.pathname.startsWith(home) ? "picked" : "";
      remember(player, wanted ? seen : null, home);
      changed = true;
    }
    if (changed) refresh();
  }

  function line(id) {
    const item = byId("my-member").content.firstElementChild.cloneNode(true);
    const [page, absence] = item.querySelectorAll("a");
    item.querySelector(".name").textContent = roster.names[id];
    page.href = `${MEMBERS}${id}/`;
    absence.href = `${MEMBERS}${id}/not-coming/`;
    if (!roster.absences.includes(Number(id))) absence.remove();
    return item;
  }

  function render() {
    const members = picksAt(MEMBERS);
    for (const button of document.querySelectorAll("[data-member]")) button.setAttribute("aria-pressed", button.dataset.member in members);
    const list = byId("my-members");
    if (!list || !roster) return;
    const lines = Object.keys(members).filter((id) => id in roster.names).map(line);
    if (lines.map((each) => each.outerHTML).join("") !== list.innerHTML) list.replaceChildren(...lines);
    list.hidden = !lines.length;
    document.documentElement.classList.toggle("has-member", lines.length > 0);
  }

  async function updated() {
    render();
    const { roster: address, rosterVersion: version } = byId("mine").dataset;
    if (version === askedFor) return;
    askedFor = version;
    const isOpening = !roster;
    const request = new AbortController();
    setTimeout(() => request.abort(), TIMEOUT_MS);
    try {
      const answer = await fetch(address, { signal: request.signal });
      if (answer.status === 404) return;
      const fresh = await answer.json();
      if (version !== askedFor) return;
      roster = fresh;
    } catch {
      askedFor = null;
      return setTimeout(updated, RETRY_MS);
    }
    followMerges();
    matchPicks(isOpening);
    render();
  }

  document.addEventListener("click", (event) => {
    const { member, follow: player } = event.target.closest("[data-member], [data-follow]")?.dataset ?? {};
    const linked = picksAt(LINKS)[player];
    // follow.js has dropped this player's pick already.
    if (linked) {
      setMember(roster ? survivor(linked) : linked, false);
      remember(player, null, LINKS);
    }
    if (!member) return;
    const adding = !(member in picksAt(MEMBERS));
    setMember(member, adding);
    if (adding) return location.assign(club);
    if (roster) matchPicks();
    render();
  });
  document.addEventListener("live:updated", updated);
  updated();
}
