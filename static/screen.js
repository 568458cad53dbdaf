// Fits the projector's list to the screen, and turns its pages. Space holds a page; arrows turn.
// In an event, the next section follows the last page.
(() => {
  "use strict";
  const SECONDS_A_PAGE = [8, 20];
  const ROWS_A_PAGE = [7, 20]; // from the largest type to the smallest that can be read across a room
  const LINE_HEIGHT = 1.6; // the least, in ems, as in screen.css
  const MOST_LETTERS = 28; // a longer name is wrapped and shrunk alone, rather than shrinking all the rest
  const SHRINK_STEP = 0.92;
  const SMALLEST_SCALE = 0.2;
  const root = document.documentElement;
  const byId = (id) => document.getElementById(id);
  let page = 0;
  let pages = 1;
  let perPage = 1;
  let showing = "";
  let paused = false;
  let timer;

  // The width, in ems, that shows nine in ten of the lines whole.
  function widthNeeded(list) {
    const letters = (node) => node?.textContent.length ?? 0;
    const typical = (lengthOf) => {
      const sorted = [...list.children].map(lengthOf).sort((a, b) => a - b);
      return Math.min(sorted[Math.floor((sorted.length - 1) * 0.9)] ?? 0, MOST_LETTERS);
    };
    if (list.matches(".seats")) return 7.5 + 1.2 * typical((line) => letters(line.querySelector(".name")));
    const facts = (line) => letters(line.querySelector(".facts")); // in smaller type
    return 5 + 0.6 * typical((line) => letters(line) - facts(line)) + 0.35 * typical(facts);
  }

  function fit() {
    const list = byId("lines");
    root.classList.add("fitted");
    const { width, height } = list.getBoundingClientRect();
    const count = list.children.length;
    const needed = widthNeeded(list);
    const smallest = Math.min(innerWidth, innerHeight) / (ROWS_A_PAGE[1] + 3) / LINE_HEIGHT;
    function largestTypeFor(lines) {
      let rows = ROWS_A_PAGE[0] - 1;
      let size, columns;
      do {
        size = height / ++rows / LINE_HEIGHT;
        columns = Math.floor(width / (needed * size));
      } while (rows * columns < lines && height / (rows + 1) / LINE_HEIGHT >= smallest);
      return { rows, size, columns: Math.max(1, Math.min(columns, Math.ceil(lines / rows))) };
    }
    const fullest = largestTypeFor(count);
    pages = Math.max(1, Math.ceil(count / (fullest.rows * fullest.columns)));
    // Pages of equal length, so that the last is not two names on an empty screen.
    const { size, columns } = largestTypeFor(Math.ceil(count / pages));
    const rowsShown = Math.max(1, Math.ceil(count / pages / columns));
    perPage = rowsShown * columns;
    pages = Math.max(1, Math.ceil(count / perPage));
    root.style.setProperty("--size", `${size}px`);
    root.style.setProperty("--rows", rowsShown);
    root.style.setProperty("--columns", columns);
    const heading = byId("showing").textContent;
    if (heading !== showing) turnTo(0);
    else show();
    showing = heading;
  }

  function show() {
    page = (page + pages) % pages;
    [...byId("lines").children].forEach((line, index) => (line.hidden = Math.floor(index / perPage) !== page));
    shrinkLongNames();
    const label = byId("page-number");
    label.textContent = pages > 1 ? label.dataset.text.replace("{page}", page + 1).replace("{pages}", pages) : "";
  }

  // A name is never cut: it takes two lines, and smaller type, until it fits its place.
  function shrinkLongNames() {
    const height = parseFloat(getComputedStyle(byId("lines")).fontSize) * LINE_HEIGHT * SHRINK_STEP;
    const overflows = (cell) => cell.scrollWidth > cell.clientWidth || cell.offsetHeight > height;
    let cells = [...byId("lines").querySelectorAll("li:not([hidden]) > :is(bdi, span)")];
    for (let scale = 1; cells.length && scale > SMALLEST_SCALE; scale *= SHRINK_STEP) {
      for (const cell of cells) cell.style.setProperty("--shrink", scale);
      cells = cells.filter(overflows);
    }
  }

  // live.js fetches it in place, so that without a connection this section stays on the screen.
  function askForSection(slug) {
    const url = new URL(location.href);
    url.searchParams.set("section", slug);
    history.replaceState(null, "", url);
    document.dispatchEvent(new Event("live:moved"));
  }

  function turnTo(number) {
    const { next, previous } = byId("section")?.dataset ?? {};
    if (next && (number < 0 || number >= pages)) askForSection(number < 0 ? previous : next);
    else page = number;
    show();
    clearTimeout(timer);
    const seconds = Math.min(Math.max(perPage * 0.3, SECONDS_A_PAGE[0]), SECONDS_A_PAGE[1]);
    if (!paused) timer = setTimeout(() => turnTo(page + 1), seconds * 1000);
  }

  document.addEventListener("keydown", (event) => {
    const step = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1, " ": 0 }[event.key];
    if (step === undefined) return;
    if (step === 0) paused = !paused;
    turnTo(page + step);
  });

  // Keeps the projector's laptop awake. Browsers allow this on localhost and HTTPS.
  const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();

  document.addEventListener("live:updated", fit);
  new ResizeObserver(fit).observe(byId("lines"));
  fit();
})();
