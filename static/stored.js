// Results that wait on this device.

// A list that outlives a reload and is shared between tabs. Without storage it lasts as long as the page.
function storedList(key) {
  "use strict";
  let inMemory = [];
  let storageWorks = true;
  return {
    get() {
      try {
        if (storageWorks) inMemory = JSON.parse(localStorage.getItem(key)) ?? [];
      } catch {
        storageWorks = false;
      }
      return inMemory;
    },
    set(entries) {
      inMemory = entries;
      try {
        if (entries.length) localStorage.setItem(key, JSON.stringify(entries));
        else localStorage.removeItem(key);
      } catch {
        storageWorks = false;
      }
    },
  };
}

// Fills a <ul> with the last tap on each board, and returns how many boards there are.
function listResults(list, entries) {
  "use strict";
  const latest = new Map(entries.map((entry) => [entry.values.game, entry.label]));
  list.replaceChildren();
  for (const label of latest.values()) {
    const at = label.lastIndexOf(" ") + 1;
    const result = Object.assign(document.createElement("span"), { textContent: label.slice(at) });
    result.style.whiteSpace = "nowrap"; // a line could break at the dash of 0–1
    list.appendChild(document.createElement("li")).append(label.slice(0, at), result);
  }
  return latest.size;
}
