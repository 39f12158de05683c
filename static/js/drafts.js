// Whatever the user has put in a field is a draft until the server says that it has used it.
// Drafts are kept here, and put back after every redrawing of the page.

const FIELDS = "input:not([type=hidden]), select, textarea";
const TICKED = "[type=checkbox], [type=radio]";

// By the field's id.
const drafts = new Map();
let keystrokes = 0;

// A field that edits a stored value has a hidden twin, which says what the edit began from.
const initialOf = (field) => field?.form.elements[`initial-${field.name}`];

const defaultButton = (field) => field.closest("[data-form]")?.querySelector("[data-default]");

const belongsTo = (draft, prefix) => draft.name === prefix || draft.name.startsWith(`${prefix}-`);

function noteDraft(field, name = field.name) {
  if (field.type === "radio") discardDrafts(name);
  drafts.set(field.id, {
    id: field.id,
    name,
    value: field.matches(TICKED) ? field.checked : field.value,
    initial: drafts.get(field.id)?.initial ?? initialOf(field)?.value,
    label: field.labels[0]?.textContent ?? field.getAttribute("aria-label"),
    isFleeting: field.matches("[data-fleeting]"), // it is of no use once its field has gone
    isWriting: field.matches("textarea, [type=text]:not([data-query])"),
  });
}

function discardDrafts(prefix) {
  for (const draft of drafts.values()) if (belongsTo(draft, prefix)) drafts.delete(draft.id);
}

// What leaving the page would lose.
function unsavedWriting() {
  return [...drafts.values()].filter(({ id, isWriting, value, initial }) => {
    return isWriting && value !== (initial ?? "") && (value || byId(id));
  });
}

// Enter clears its field at once, ready for the next line, unless that edits a stored value.
function setAside(button) {
  const field = document.activeElement;
  const draft = drafts.get(field.id);
  const isNewLine = draft?.isWriting && field.type === "text" && draft.initial === undefined;
  if (!isNewLine || button !== defaultButton(field)) return;
  drafts.delete(field.id);
  field.value = "";
  draft.isAside = true;
}

// A line that was not used returns, before anything that has been typed since.
function putBack(sent) {
  for (const draft of sent.filter(({ isAside, isUsed }) => isAside && !isUsed)) {
    const since = drafts.get(draft.id)?.value;
    draft.isAside = false;
    drafts.set(draft.id, since ? { ...draft, value: `${draft.value} ${since}` } : draft);
    showDrafts();
  }
}

// After an answer: `sent` are the drafts that its request carried, and `used` the forms it took.
function settleDrafts(sent, used) {
  for (const draft of sent) {
    const field = byId(draft.id);
    const latest = drafts.get(draft.id);
    if (latest && initialOf(field)) latest.initial = initialOf(field).value;
    if (used.some((prefix) => belongsTo(draft, prefix)) && !field?.matches("[aria-invalid]")) {
      draft.isUsed = true;
      if (latest === draft) drafts.delete(draft.id);
    }
  }
}

// A request can wait its turn while an earlier one saves the same fields. That is no clash.
function rebaseDrafts(sent, body) {
  for (const { id, name, initial, isUsed } of sent) {
    if (initial === undefined) continue;
    const base = isUsed ? (body.get(name) ?? "") : (drafts.get(id)?.initial ?? initial);
    body.set(`initial-${name}`, base);
  }
}

function serverValue(field) {
  if (field.matches(TICKED)) return field.defaultChecked;
  if (!field.options) return field.defaultValue;
  const options = [...field.options];
  return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
}

function show(field, value) {
  const property = field.matches(TICKED) ? "checked" : "value";
  const settable = field.type !== "file" || !value;
  if (settable && field[property] !== value) field[property] = value;
}

function showDrafts() {
  const fields = [...byId("page").querySelectorAll(FIELDS)];
  for (const field of fields) if (!drafts.has(field.id)) show(field, serverValue(field));
  for (const field of fields.filter(({ id }) => drafts.has(id))) {
    const { value, initial } = drafts.get(field.id);
    if (field.options && ![...field.options].some((option) => option.value === value)) {
      drafts.delete(field.id);
      show(field, serverValue(field));
      continue;
    }
    show(field, value);
    if (initialOf(field) && initial !== undefined) initialOf(field).value = initial;
  }
  for (const { id, isFleeting } of drafts.values()) if (isFleeting && !byId(id)) drafts.delete(id);
  showStranded(unsavedWriting().filter(({ id }) => !byId(id)));
}

document.addEventListener("input", ({ target }) => {
  keystrokes += 1;
  if (target.name) noteDraft(target);
});

document.addEventListener("click", ({ target }) => {
  const prefix = target.closest("[data-discards]")?.dataset.discards;
  if (prefix) discardDrafts(prefix);
  if (target.closest("#stranded button")) {
    for (const id of drafts.keys()) if (!byId(id)) drafts.delete(id);
    showStranded([]);
  }
});
