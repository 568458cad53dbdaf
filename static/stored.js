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
