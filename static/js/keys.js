// The GM's keyboard. A key presses the control that names it: in the fighter's row, if one has the focus.

const ROWS = ".roster > [tabindex]";
const TYPING = "input:not([type=checkbox], [type=radio]), select, textarea";

function moveFocus(by) {
  const rows = [...document.querySelectorAll(ROWS)];
  const here = document.activeElement.closest(ROWS);
  const next = here ? rows[rows.indexOf(here) + by] : rows.find((row) => row.matches(".acting"));
  (next ?? here ?? rows[0])?.focus();
}

function controlFor(key) {
  const selector = `[aria-keyshortcuts="${CSS.escape(key === "+" ? "=" : key)}"]`;
  const inRow = document.activeElement.closest(ROWS)?.querySelector(selector);
  return inRow ?? [...document.querySelectorAll(selector)].find((each) => !each.closest(ROWS));
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !prefers("keys", true)) return;
  if (target.matches(TYPING)) {
    if (key === "Escape") (target.closest(ROWS) ?? byId("main")).focus({ preventScroll: true });
    return;
  }
  if (byId("question")) return;
  if (key === "j" || key === "k") return moveFocus(key === "j" ? 1 : -1);
  const control = controlFor(key);
  if (!control) return;
  event.preventDefault();
  if (control.matches(TYPING)) control.focus();
  else if (!event.repeat && (steps(control) || !isAwaited(control))) control.click();
  if (key === "?") control.scrollIntoView();
});

document.addEventListener("click", ({ target }) => {
  const name = target.closest("[data-unticks]")?.dataset.unticks;
  if (name) for (const box of document.getElementsByName(name)) if (box.checked) box.click();
});
