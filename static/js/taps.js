// What a tap, a key or a changed field means.

// Each tap on a stepper counts, unless it sends a typed amount, which a second tap must not double.
function steps(button) {
  const prefix = button?.closest("[data-form]")?.id;
  const typed = unsavedWriting().some((draft) => belongsTo(draft, prefix));
  return Boolean(button?.matches("[data-repeats]")) && !typed;
}

// The second tap of a pair belongs to the first one's button, whatever has moved under the finger.
function guardTap(event) {
  const control = event.target.closest("button, a[href]");
  const last = lastTap();
  const tap = { ...tapOf(event), id: control?.id, steps: steps(control) };
  if (follows(last, tap)) {
    swallow(event);
    sessionStorage.setItem(LAST_TAP, JSON.stringify({ ...last, at: tap.at }));
    if (last.steps) byId(last.id)?.click();
  } else if (control) {
    sessionStorage.setItem(LAST_TAP, JSON.stringify(tap));
    if (isAwaited(control) && !tap.steps) swallow(event);
  }
}

function mayLose(writing) {
  const labels = writing.map(({ label }) => label).join(", ");
  return !writing.length || confirm(`Not saved: ${labels}. Leave all the same?`);
}

// A link waits until the page is saved, and asks before it leaves writing behind.
async function follow(link) {
  const asTapped = link.cloneNode(true);
  await idle();
  const sendable = "[data-sends]:not([aria-invalid])";
  if ([...drafts.keys()].some((id) => byId(id)?.matches(sendable))) send();
  await idle();
  if (!link.matches("[download], [data-pdf]")) {
    if (!mayLose(unsavedWriting())) return;
    drafts.clear();
  }
  (link.isConnected && link.textContent === asTapped.textContent ? link : asTapped).click();
}

function guardLink(event) {
  const link = event.target.closest("a[href]:not([target], [href^='#'])");
  if (!link || event.ctrlKey || event.metaKey) return;
  if (link.matches("[data-abandons]")) drafts.clear();
  if (!pending.size && !drafts.size) return;
  swallow(event);
  follow(link);
}

document.removeEventListener("click", guardEarlyTap, true);
for (const guard of [guardTap, guardLink]) {
  document.addEventListener("click", (event) => event.isTrusted && guard(event), true);
}

document.addEventListener("click", ({ target }) => {
  if (byId("menu") && !target.closest("#menu")) byId("menu").open = false;
  const copy = target.closest("[data-copy]");
  if (copy) {
    byId(copy.dataset.copy).select();
    // The clipboard API is missing on plain HTTP, which is how a table on its own Wi-Fi runs.
    if (document.execCommand("copy")) announce("Copied.");
  }
  const name = target.closest("[data-selects]")?.dataset.selects;
  if (name) for (const box of document.getElementsByName(name)) if (!box.checked) box.click();
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const form = target.closest("[data-form]");
  const usual = defaultButton(target);
  if (key === "Enter" && usual && target.matches("input") && !event.isComposing) {
    event.preventDefault();
    if (!isAwaited(usual)) usual.click();
  }
  if (key === "Escape" && target.closest("#question")) byId("question-no").click();
  if (key === "Escape" && form && !unsavedWriting().some((draft) => belongsTo(draft, form.id))) {
    form.querySelector("#cancel")?.click();
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset.sends === "change") send(target.form);
});

let typingPause;
document.addEventListener("input", ({ target }) => {
  sessionStorage.removeItem(LAST_TAP); // a tap that follows typing is a new one
  if (target.dataset.sends !== "input") return;
  clearTimeout(typingPause);
  typingPause = setTimeout(send, 200, target.form);
});

// Leaving, or switching away from a phone's browser, saves the field that was being typed in.
function saveFocused() {
  const field = document.activeElement;
  if (field.dataset.sends && drafts.has(field.id)) send(field.form);
}

document.addEventListener("visibilitychange", () => document.hidden && saveFocused());

addEventListener("beforeunload", (event) => {
  saveFocused();
  if (failed.length || unsavedWriting().length) event.preventDefault();
});
