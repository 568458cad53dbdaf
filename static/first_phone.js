// Asks whether a phone has got through, until one has. Not every desk polls, and no revision marks it.
const POLL_MS = 3000;
const TIMEOUT_MS = 8000;

async function ask() {
  const part = document.querySelector("#first-phone[data-ask]");
  if (!part || document.hidden) return;
  const answer = await fetch(part.dataset.ask, { cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MS) });
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").querySelector("#first-phone [role=status]");
  if (!fresh) return;
  // The status element itself stays, so that a screen reader announces its new text.
  part.querySelector("[role=status]").replaceChildren(...fresh.childNodes);
  part.querySelector("details")?.remove();
  delete part.dataset.ask;
}

function keepAsking() {
  // The page has its own notice for a lost connection.
  setTimeout(() => ask().catch(() => {}).finally(keepAsking), POLL_MS);
}

keepAsking();
