// On a page that refuses a desk: lists the results that this device holds and the server does not.
(() => {
  "use strict";
  const notice = document.getElementById("unsent");
  const address = location.pathname.replace(/\/manage\/.*/, "/manage/result/");
  const lists = [storedList(`asked:${address}`), storedList(`unsaved:${address}`)];
  // Only the last tap on a board counts.
  const latest = new Map(lists.flatMap((list) => list.get()).map((entry) => [entry.values.game, entry.label]));
  for (const label of latest.values()) {
    notice.querySelector("ul").appendChild(document.createElement("li")).textContent = label;
  }
  notice.hidden = !latest.size;
  notice.querySelector("button").addEventListener("click", () => {
    for (const list of lists) list.set([]);
    notice.hidden = true;
  });
})();
