// Keeps what the user has typed, and not yet saved, from being swapped or navigated away.

const FIELDS = "input:not([type=hidden]), select, textarea";

const savesItself = (element) => element.matches("[hx-post][hx-trigger]");

// A field that holds unsent typing is left alone by swaps, as is the digest of what it showed.
function markTyped(field, typed) {
  const group = field.closest("[role=radiogroup]")?.querySelectorAll("input") ?? [field];
  for (const each of [...group, byId(`${field.id}-seen`)]) each?.toggleAttribute("data-typed", typed);
}

function unsaved(within) {
  const prose = document.querySelectorAll(`${within}[hx-post] :is(textarea, [name=name])[data-typed]`);
  return [...prose].filter((field) => field.value !== field.defaultValue || field.closest("[data-failed]"));
}

function fieldsSentBy({ sourceElement, request }) {
  const around = request.submitter?.closest("form");
  return [...(sourceElement.elements ?? []), ...(around?.elements ?? [])].filter((each) => each.matches(FIELDS));
}

// A swap changes attributes, which a field that was ever typed in no longer follows by itself.
function showServerValues() {
  for (const field of document.querySelectorAll(`#page :is(${FIELDS}):not([data-typed], [data-failed] [type=password])`)) {
    if (field.matches("[type=checkbox], [type=radio]")) field.checked = field.defaultChecked;
    else if (field.options) field.selectedIndex = Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
    else if (field.value !== field.defaultValue) field.value = field.defaultValue;
  }
}

document.addEventListener("input", ({ target }) => markTyped(target, true));

// Switching away from a phone's browser saves the field that was being typed in.
document.addEventListener("visibilitychange", () => {
  const field = document.activeElement;
  if (document.hidden && field.matches("[hx-post][hx-trigger] [data-typed]")) htmx.trigger(field.form, "change");
});
