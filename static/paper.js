// Puts the time of printing on a sheet, and its title at the foot of every page.
(() => {
  "use strict";

  function stamp() {
    const now = new Date().toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
    for (const line of document.querySelectorAll(".printed-at")) {
      line.querySelector("time").textContent = now;
      line.hidden = false;
    }
    document.documentElement.style.setProperty("--running-title", JSON.stringify(`${document.title} · ${now}`));
  }

  const button = document.getElementById("print");
  button.hidden = false;
  button.addEventListener("click", () => window.print());
  window.addEventListener("beforeprint", stamp);
  stamp();
})();
