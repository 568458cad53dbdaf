// The second half of a double tap must not press whatever has just appeared under the finger.
// It is loaded without `defer`, because a page can be tapped before deferred scripts have run.
(() => {
  "use strict";
  const HOLD_MS = 700;
  const RECENT_MS = 30000; // a slow answer invites another tap, which may come just as the page does
  const NEAR_PX = 30;
  const CONTROLS = "button, a.button";
  const held = new Set();
  let lastTap = null;
  let tapped = null;
  let nextStep = null;

  try {
    lastTap = JSON.parse(sessionStorage.getItem("tap"));
    sessionStorage.removeItem("tap");
    if (lastTap && Date.now() - lastTap.at > RECENT_MS) lastTap = null;
  } catch {
    // Storage is switched off: only changes within a page are guarded.
  }

  function hold(control) {
    if (!control || held.has(control)) return;
    held.add(control);
    control.setAttribute("aria-disabled", "true");
    setTimeout(() => (held.delete(control), control.removeAttribute("aria-disabled")), HOLD_MS);
  }

  function isNear({ left, right, top, bottom }) {
    const { x, y } = lastTap;
    return x > left - NEAR_PX && x < right + NEAR_PX && y > top - NEAR_PX && y < bottom + NEAR_PX;
  }

  function holdWhatIsUnderTheFinger() {
    if (!lastTap) return;
    hold(document.elementFromPoint(lastTap.x, lastTap.y)?.closest(CONTROLS));
    for (const button of document.querySelectorAll(".primary")) if (isNear(button.getBoundingClientRect())) hold(button);
  }

  const labelOf = (control) => (control?.isConnected ? control.textContent : null);
  const stepOf = (button) => `${labelOf(button)} ${button?.form?.elements.seen?.value}`;

  window.addEventListener("click", (event) => {
    const control = event.target.closest?.(CONTROLS);
    if (!control || !event.detail) return; // from the keyboard or a script
    const tooEarly = lastTap && document.readyState === "loading" && isNear(control.getBoundingClientRect());
    if (held.has(control) || tooEarly) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    lastTap = { x: event.clientX, y: event.clientY, at: Date.now() };
    tapped = control.closest(".bar, .question") && { control, label: labelOf(control) };
  }, true);

  window.addEventListener("pagehide", () => {
    try {
      if (lastTap) sessionStorage.setItem("tap", JSON.stringify(lastTap));
    } catch {
      // As above.
    }
  });

  document.addEventListener("readystatechange", () => {
    nextStep = stepOf(document.getElementById("next-step"));
    if (document.readyState !== "interactive") return;
    holdWhatIsUnderTheFinger();
    requestAnimationFrame(holdWhatIsUnderTheFinger); // by then the page has scrolled to its anchor
  });

  // Within a page: the bar's Undo moves on to the result before, and a question gives way to the next.
  // Another desk can also change the next step, or the draft that it publishes, just as this one is about to press it.
  document.addEventListener("live:updated", () => {
    if (tapped && labelOf(tapped.control) !== tapped.label) {
      tapped = null;
      holdWhatIsUnderTheFinger();
    }
    const button = document.getElementById("next-step");
    if (stepOf(button) !== nextStep) hold(button);
    nextStep = stepOf(button);
  });
})();
