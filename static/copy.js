// A button with data-copy-from="ID" copies that field's text, and then reads as its data-done.
(() => {
  "use strict";
  const SAY_DONE_FOR = 3000;

  document.addEventListener("click", async ({ target: button }) => {
    if (!button.matches("[data-copy-from]")) return;
    const field = document.getElementById(button.dataset.copyFrom);
    field.select();
    field.setSelectionRange(0, field.value.length); // on an iPhone, select() alone does nothing
    try {
      await navigator.clipboard.writeText(field.value);
    } catch {
      // There is no clipboard object on plain HTTP, which is how a hall reaches a laptop.
      if (!document.execCommand("copy")) return;
    }
    button.dataset.label ??= button.textContent;
    button.textContent = button.dataset.done;
    setTimeout(() => (button.textContent = button.dataset.label), SAY_DONE_FOR);
  });
})();
