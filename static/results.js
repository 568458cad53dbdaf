// Result entry. A result stays on this device, shown as unsaved, until the server has answered it.
(() => {
  "use strict";
  const RETRY_MS = 2500;
  const SLOW_MS = 1500; // after this long without an answer, a result is called unsaved
  const KEEP_VISIBLE_MS = 1500; // a finished board stays in the filtered list, so a second tap cannot hit another board
  const KEYS = { 1: "10", 5: "==", "=": "==", 0: "01", "+": "+-", "-": "-+", Delete: "??", Backspace: "??" };
  const FINAL_STATUSES = [200, 409, 422]; // saved, or refused with a question that is now on screen

  const meta = document.querySelector("meta[name=results]");
  const byId = (id) => document.getElementById(id);
  const rows = () => [...document.querySelectorAll("form.game")].filter((row) => row.offsetParent);
  const keptVisible = new Set();
  let sending = false;
  let failedStatus = null;
  let retry;
  let waitingForm = null;

  // The results on their way, and those that the server answered with a question that is still open.
  const { get: queue, set: saveQueue } = storedList(`unsaved:${meta.content}`);
  const asked = storedList(`asked:${meta.content}`);

  // Showing the queue

  function render() {
    const entries = queue();
    const late = entries.length > 0 && (failedStatus !== null || Date.now() - entries[0].at >= SLOW_MS);
    for (const row of document.querySelectorAll("form.game.sending")) {
      row.classList.remove("sending", "unsaved");
      showPressed(row, row.elements.expected?.value);
    }
    for (const { values } of entries) {
      const row = byId(`game-${values.game}`);
      if (!row) continue;
      row.classList.add("sending");
      row.classList.toggle("unsaved", late);
      showPressed(row, values.result);
    }
    const banner = byId("unsaved");
    banner.hidden = !late;
    banner.querySelector("[data-count]").textContent = listResults(banner.querySelector("ul"), entries);
    for (const line of banner.querySelectorAll("[data-when]")) {
      line.hidden = line.dataset.when !== (failedStatus === 403 ? "refused" : "offline");
    }
    renderQuestions();
    // The bar offers to undo the last result that the server knows of.
    for (const button of document.querySelectorAll("#undo-result button")) button.disabled = entries.length > 0;
    if (byId("playing-filter")) byId("playing-filter").hidden = false;
    byId("tables")?.classList.toggle("only-playing", Boolean(byId("playing")?.checked));
    for (const table of document.querySelectorAll(".match")) {
      table.classList.toggle("lingers", keptVisible.has(table.id) || Boolean(table.querySelector(".sending")));
    }
  }

  function showPressed(row, result) {
    for (const button of row.querySelectorAll("[aria-pressed]")) {
      button.setAttribute("aria-pressed", button.value === result);
    }
  }

  // A question stays until it is answered, on every page of the desk.

  function renderQuestions() {
    const box = byId("questions");
    const waiting = new Map(asked.get().map((entry) => [String(entry.id), entry.html]));
    for (const shown of box.querySelectorAll("[data-entry]")) if (!waiting.delete(shown.dataset.entry)) shown.remove();
    for (const html of waiting.values()) box.insertAdjacentHTML("beforeend", html);
    byId("more-questions").hidden = box.children.length < 2;
    byId("more-questions").querySelector("b").textContent = box.children.length - 1;
  }

  function keepQuestion(entry) {
    const question = byId("questions").lastElementChild;
    const unnamed = question.querySelector("[data-sent]");
    if (unnamed) unnamed.textContent = entry.label;
    question.dataset.entry = entry.id;
    question.dataset.game = entry.values.game;
    question.classList.remove("htmx-added");
    asked.set([...asked.get(), { ...entry, html: question.outerHTML }]);
  }

  const dropQuestion = (game) => asked.set(asked.get().filter((entry) => entry.values.game !== game));

  // Sending results, one at a time and in order

  async function send() {
    clearTimeout(retry);
    const [entry] = queue();
    if (sending || !entry) return;
    sending = true;
    const status = await post(meta.content, entry.values);
    sending = false;
    if (FINAL_STATUSES.includes(status)) finishEntry(entry, status);
    else {
      failedStatus = status;
      waitingForm = null;
      retry = setTimeout(send, RETRY_MS);
    }
    notifyPage();
  }

  // Resolves to the answer's status, or to 0 when none came.
  async function post(url, values) {
    let status = 0;
    const questions = byId("questions");
    questions.addEventListener("htmx:afterRequest", (event) => (status = event.detail.xhr.status), { once: true });
    try {
      await htmx.ajax("POST", url, {
        source: questions,
        target: questions,
        swap: "beforeend",
        headers: { "X-CSRFToken": meta.dataset.token },
        values: { ...values, shown: byId("round")?.dataset.round ?? "" },
      });
    } catch {
      status = 0;
    }
    return status;
  }

  function notifyPage() {
    document.dispatchEvent(new Event("live:wrote"));
    document.dispatchEvent(new Event("live:updated"));
  }

  // An undo is not queued: sent minutes later, it would come as a surprise.
  async function undo(form) {
    if (sending) return;
    sending = true;
    const status = await post(form.action, { revisions: form.elements.revisions.value });
    sending = false;
    if (!FINAL_STATUSES.includes(status)) byId("questions").append(byId("not-undone").content.cloneNode(true));
    notifyPage();
    send();
  }

  function finishEntry(entry, status) {
    failedStatus = null;
    saveQueue(queue().filter((other) => other.id !== entry.id));
    dropQuestion(entry.values.game);
    if (status === 200) byId("messages").classList.add("overtaken");
    else {
      keepQuestion(entry);
      waitingForm = null;
    }
    if (queue().length) send();
    else if (waitingForm) submitWaitingForm(waitingForm);
  }

  document.addEventListener("htmx:beforeSwap", (event) => {
    if (event.detail.target.id !== "questions") return;
    event.detail.shouldSwap = FINAL_STATUSES.includes(event.detail.xhr.status);
    event.detail.isError = false;
  });

  function enter(form, button) {
    const { csrfmiddlewaretoken, ...values } = Object.fromEntries(new FormData(form));
    values.result = button.value;
    values.link = meta.dataset.link; // if it is sent with another link, the server asks first
    // A second tap corrects the first, even while that is still on its way.
    const earlier = queue().filter((entry) => entry.values.game === values.game).pop();
    if (earlier) values.expected = earlier.values.result;
    // It also answers whatever was being asked about that board.
    dropQuestion(values.game);
    const label = `${form.getAttribute("aria-label")}: ${button.dataset.result ?? button.firstChild.textContent.trim()}`;
    saveQueue([...queue(), { id: Math.random(), at: Date.now(), label, values }]);
    const table = form.closest(".match")?.id;
    keptVisible.add(table);
    setTimeout(() => (keptVisible.delete(table), render()), Math.max(KEEP_VISIBLE_MS, SLOW_MS) + 50);
    render();
    send();
  }

  function focusNextGame(row, scroll) {
    const all = rows();
    const at = all.indexOf(row);
    const open = (each) => each.classList.contains("playing") && !each.classList.contains("sending");
    const next = [...all.slice(at + 1), ...all.slice(0, at)].find(open);
    (next ?? row).focus({ preventScroll: !scroll });
  }

  // Pairing or finishing waits for the results on their way.

  function submitWaitingForm({ action, name, value }) {
    waitingForm = null;
    // The answer to the last result may have replaced the form.
    const form = [...document.querySelectorAll("[data-after-results]")].find(
      (each) => each.action === action && findButton(each, name, value),
    );
    form?.requestSubmit(findButton(form, name, value));
  }

  const findButton = (form, name, value) =>
    [...form.querySelectorAll("button")].find((button) => button.name === name && button.value === value);

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    // On a page of its own, a question is a plain form.
    if (form.matches(".game, #questions .question") && submitter?.name === "result") {
      event.preventDefault();
      enter(form, submitter);
      if (form.matches(".question")) return notifyPage();
      form.querySelector("details").open = false;
      if (submitter.value !== "??") focusNextGame(form, false);
    } else if (form.matches("#questions .question")) {
      dropQuestion(form.dataset.game);
    } else if (form.id === "undo-result") {
      event.preventDefault();
      undo(form);
    } else if (form.matches("[data-after-results]") && queue().length) {
      event.preventDefault();
      waitingForm = { action: form.action, name: submitter.name, value: submitter.value };
      send();
    }
  });

  document.addEventListener("click", (event) => {
    if (!event.target.matches("[data-dismiss]") || !event.target.closest("#questions")) return;
    event.preventDefault();
    const question = event.target.closest(".question");
    dropQuestion(question.dataset.game);
    question.remove();
    document.dispatchEvent(new Event("live:updated"));
  });

  document.addEventListener("keydown", (event) => {
    const row = event.target.closest("form.game");
    if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const button = row.querySelector(`button[value="${KEYS[event.key]}"]`);
    if (!step && !button) return;
    event.preventDefault();
    if (step) return rows()[rows().indexOf(row) + step]?.focus();
    if (event.repeat) return;
    enter(row, button);
    if (button.value !== "??") focusNextGame(row, true);
  });

  // Enter in the search box goes to the board that was found.
  document.addEventListener("keydown", (event) => {
    if (event.target.id === "find" && event.key === "Enter") rows()[0]?.focus();
  });

  document.addEventListener("change", (event) => event.target.id === "playing" && render());
  document.addEventListener("live:updated", render);
  window.addEventListener("online", send);
  window.addEventListener("storage", render);
  // A desk that is shut out needs no warning: the page that says so lists its results.
  window.addEventListener("beforeunload", (event) => {
    if (![null, 403, 404].includes(failedStatus) && queue().length) event.preventDefault();
  });

  render();
  send();
  document.querySelector("form.game.playing button")?.form.focus({ preventScroll: true });
})();
