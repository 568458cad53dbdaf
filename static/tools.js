// Conveniences for the generators. Every page works without them.
(() => {
  "use strict";

  const RETRY_AFTER = 3000;
  const GIVE_UP_AFTER = 8000;

  function revealButtons() {
    for (const button of document.querySelectorAll("[data-print], [data-copy-from]")) {
      button.hidden = false;
    }
  }

  // Each post carries the whole round, so only the answer to the latest one matters.
  function autosave(form) {
    const unsaved = form.querySelector("[data-unsaved]");
    let latest = 0;
    let hasUnsaved = false;

    async function send() {
      const requestNumber = ++latest;
      const body = new URLSearchParams(new FormData(form));
      body.delete("players"); // a name may be half typed
      hasUnsaved = true;
      try {
        const signal = AbortSignal.timeout?.(GIVE_UP_AFTER);
        const response = await fetch(form.action, { method: "POST", body, signal });
        const text = await response.text();
        if (requestNumber !== latest) return;
        if (!response.ok) throw new Error(response.statusText);
        const page = new DOMParser().parseFromString(text, "text/html");
        for (const part of document.querySelectorAll("[data-live]")) {
          part.replaceWith(page.getElementById(part.id));
        }
        history.replaceState(null, "", response.url);
        revealButtons();
        hasUnsaved = false;
      } catch {
        if (requestNumber !== latest) return;
        setTimeout(() => requestNumber === latest && send(), RETRY_AFTER);
      }
      unsaved.hidden = !hasUnsaved;
    }

    form.addEventListener("change", ({ target }) => {
      if (target.name.startsWith("result-") || target.name === "absent") send();
    });
    form.addEventListener("submit", () => (hasUnsaved = false));
    addEventListener("beforeunload", (event) => hasUnsaved && event.preventDefault());
    form.querySelector("[data-save]")?.remove();
  }

  revealButtons();
  document.querySelectorAll("form[data-autosave]").forEach(autosave);
})();
