// On a page that refuses a desk: lists the results that this device holds and the server does not.
(() => {
  "use strict";
  const notice = document.getElementById("unsent");
  const address = location.pathname.replace(/\/manage\/.*/, "/manage/result/");
  const lists = [storedList(`asked:${address}`), storedList(`unsaved:${address}`)];
  notice.hidden = !listResults(notice.querySelector("ul"), lists.flatMap((list) => list.get()));
  notice.querySelector("button").addEventListener("click", () => {
    for (const list of lists) list.set([]);
    notice.hidden = true;
  });
})();
