// Around each redrawing of the page: what is said, and where the focus goes.

function beforeRedrawing(ctx) {
  // A live update knows nothing of a refusal, and must leave it on show.
  htmx.config.morphSkip = ctx.tap ? "" : ".refused";
  ctx.wereThere = new Set([...document.querySelectorAll("[data-arrives]")].map(({ id }) => id));
  ctx.before = !ctx.tap && noteWhereThingsAre();
  ctx.stood = ctx.tap?.button?.matches("[data-repeats]") && placeOf(ctx.tap.button);
  ctx.focusPath = [];
  for (let node = document.activeElement; node; node = node.parentElement) {
    if (node.id) ctx.focusPath.push(node.id);
  }
}

function afterRedrawing(ctx) {
  if (ctx.before) dropOthersDrafts(ctx.before);
  showDrafts();
  showPage();
  document.dispatchEvent(new Event("rollwright:drawn"));
  // A tap that was meant for whatever stood there a moment ago must not land on these.
  for (const each of ctx.tap ? [] : document.querySelectorAll("[data-arrives]")) {
    if (!ctx.wereThere.has(each.id)) each.classList.add("arriving");
  }
  if (ctx.stood) keepUnderFinger(ctx.tap.button.id, ctx.stood);
  if (!(ctx.tap && focusAnswer(ctx.tap.button))) keepFocus(ctx.focusPath);
  if (ctx.before) {
    holdSteady(ctx.before);
    repeatUnseenNotices(ctx.before);
  }
}

let lastTray;
const oldTray = byId("dock")?.dataset.oldTray; // what was old news when the page opened

function showPage() {
  document.documentElement.dataset.look = byId("page").dataset.pageLook;
  byId(oldTray)?.remove();
  const said = byId("said");
  // Where the latest result is on show, a toast would only cover it.
  const tray = document.querySelector(".tray")?.id;
  if (said) announce(said.textContent);
  if (tray && tray !== lastTray) hideToast();
  lastTray = tray;
  said?.remove();
  showTimes();
  for (const field of document.querySelectorAll("details [aria-invalid]")) {
    field.closest("details").open = true;
  }
}

// Goes to what a button's answer asks of the user. A save in passing only says what was wrong.
function focusAnswer(button) {
  if (!button?.name) {
    const error = document.querySelector("#page .error:not([hidden])");
    if (error) announce(error.textContent);
    return false;
  }
  if (button.name === "actor") byId("acting")?.scrollIntoView({ block: "nearest" });
  const target =
    byId(button.id)?.closest("[data-form]")?.querySelector("[aria-invalid]") ??
    document.querySelector("#refused:not([hidden]), #question");
  if (target) hideToast();
  const opened = button.name === "edit" && document.querySelector(`.opened :is(${FIELDS})`);
  // A question or a refusal is always in view, so going to it needs no scrolling.
  (target || opened || null)?.focus({ preventScroll: Boolean(target?.matches(".answer")) });
  return Boolean(target || opened);
}

// If what had the focus is gone, the nearest thing around it takes it.
function keepFocus(path) {
  if (document.activeElement !== document.body) return;
  const target = path.map(byId).find(Boolean);
  if (target && target.tabIndex < 0) target.tabIndex = -1;
  target?.focus({ preventScroll: true });
}

addEventListener("pointerdown", ({ target }) => {
  if (!target.closest("#menu")) byId("menu")?.removeAttribute("open");
});

// Whoever goes on to something else has read the result, and needs the room.
addEventListener("click", ({ target }) => {
  if (!target.closest("#dock")) document.querySelector(".tray")?.removeAttribute("open");
});

showPage();
document.querySelector(`#question, .opened :is(${FIELDS})`)?.focus();
