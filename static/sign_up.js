// Suggests players of the rating list as a name is typed, and fills in the form for the one picked.
(() => {
  "use strict";
  const PAUSE_MS = 300;
  const box = document.getElementById("listed");
  const fields = box.closest("form").elements;
  const ASKED_BY = ["name", "birth_date", "fide_id", "national_id"];
  let timer, request;
  let filled = {}; // by field: what was in it, and what a pick put there

  async function suggest() {
    request?.abort();
    request = new AbortController();
    // An event's sections may each have another time control, and so another rating.
    const address = box.dataset.address.replace(box.dataset.slug, fields.section?.value || box.dataset.slug);
    const sent = [...ASKED_BY, "listed"].map((name) => [name, fields[name]?.value ?? ""]);
    try {
      const answer = await fetch(`${address}?${new URLSearchParams(sent)}`, { signal: request.signal });
      if (!answer.ok) return;
      box.innerHTML = await answer.text();
      fill();
    } catch {
      // The form works without suggestions.
    }
  }

  function fill() {
    for (const [name, [before, ours]] of Object.entries(filled)) {
      if (fields[name].value === ours) fields[name].value = before;
    }
    filled = {};
    const choices = JSON.parse(document.getElementById("listed-values")?.textContent ?? "{}");
    for (const [name, value] of Object.entries(choices[fields.listed?.value] ?? {})) {
      const field = fields[name];
      if (!field || (field.value && name !== "name")) continue;
      filled[name] = [field.value, String(value)];
      field.value = value;
    }
  }

  document.addEventListener("input", ({ target }) => {
    if (target.name === "listed") {
      clearTimeout(timer);
      request?.abort();
      return fill();
    }
    if (target.name === "name" && fields.listed) {
      // The pick was for the name as it read before.
      delete filled.name;
      fields.listed.value = "none";
      fill();
    }
    if (![...ASKED_BY, "section"].includes(target.name)) return;
    clearTimeout(timer);
    timer = setTimeout(suggest, PAUSE_MS);
  });
})();
