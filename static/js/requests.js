// The life of an htmx request: double taps, the queue, focus and retries. It holds no rules.

const DOUBLE_TAP_MS = 400;

// What the last save changed, for requests that were queued behind it with the old values.
const justSaved = new Map();

// Requests that failed, until each is retried or given up. A form that saves itself has one.
const failures = new Map();

let inFlight = 0;
let afterwards = null;
let lastPress = { what: "", at: 0 };

function showPage() {
  const said = byId("said");
  // Where the latest result is on show, a toast would only cover it.
  const shown = document.querySelector(".tray .told")?.firstChild.data.trim();
  if (said) announce(said.textContent, !(shown && said.textContent.startsWith(shown)));
  said?.remove();
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

function placeFocus(ctx) {
  const failure = ctx.refused && document.querySelector("#page [aria-invalid], #page p.error, #refused a");
  if (failure && ctx.sourceEvent?.type === "change" && document.activeElement.matches(FIELDS)) {
    // They have moved on to another field, and may be typing in it.
    return announce(document.querySelector("#page .error, #refused p")?.textContent ?? "");
  }
  if (failure) {
    byId("toast").hidden = true;
    for (let box = failure.closest("details"); box; box = box.parentElement.closest("details")) box.open = true;
    return failure.focus();
  }
  if (document.activeElement !== document.body) return;
  const [same, ...around] = ctx.focusIds.map(byId);
  const opened = ctx.request.method === "GET" && !ctx.live && document.querySelector(`.opened :is(${FIELDS})`);
  const target = opened || same || around.find(Boolean);
  if (target && target.tabIndex < 0) target.tabIndex = -1;
  target?.focus({ preventScroll: !opened });
}

document.addEventListener("htmx:config:request", (event) => {
  const { request, sourceElement, sourceEvent } = event.detail.ctx;
  const { submitter } = request;
  if (!inFlight) justSaved.clear();
  event.detail.ctx.asSent = new Map(fieldsSentBy(event.detail.ctx).map((field) => [field, field.value]));
  if (sourceElement.matches("[data-opens]") && unsaved(".opened").length && !confirm("Discard your changes to the open entry?")) event.preventDefault();
  if (request.method !== "POST" || sourceEvent?.type !== "submit") return;
  const what = submitter?.id || `${request.form.id} ${submitter?.value}`;
  const repeated = what === lastPress.what && sourceEvent.timeStamp - lastPress.at < DOUBLE_TAP_MS && !request.form.querySelector("[data-typed]");
  // Enter in a field that saves itself fires a change and then a submit.
  const saving = inFlight && savesItself(request.form) && !request.form.querySelector("[data-typed]");
  if (repeated || saving) return event.preventDefault();
  lastPress = { what, at: sourceEvent.timeStamp };
  if (submitter?.dataset.confirm && !confirm(submitter.dataset.confirm)) event.preventDefault();
});

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  const { request } = ctx;
  inFlight += 1;
  ctx.counted = true;
  ctx.live = Boolean(request.headers["Rollwright-Live"]);
  // A request can wait in the queue, and what was typed meanwhile is not in it.
  ctx.typed = [...ctx.asSent.keys()].filter((field) => field.matches("[data-typed]") && field.value === ctx.asSent.get(field));
  ctx.digests = ctx.typed.flatMap((field) => byId(`${field.id}-seen`) ?? []);
  ctx.typed.forEach((field) => markTyped(field, false));
  if (request.method !== "POST") return;
  justSaved.forEach(([sent, saved], name) => request.body.get(name) === sent && request.body.set(name, saved));
  // Signing in from another tab renews the token, so take it from the cookie.
  const token = document.cookie.match(/rollwright_csrf=(\w+)/);
  if (token) request.body.set("csrfmiddlewaretoken", token[1]);
  request.keepalive = request.body instanceof URLSearchParams && request.body.toString().length < 30000;
});

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  const seen = ctx.live && ctx.text.match(/data-seen="(\d+)"/);
  if (seen && unsaved("form").some((field) => !ctx.text.includes(`id="${field.id}"`))) {
    event.preventDefault();
    byId("page").dataset.seen = seen[1];
    announce("What you are writing in has changed elsewhere. The page will catch up when you finish.");
  }
  ctx.refused = ctx.response.headers.has("Rollwright-Refused");
  htmx.config.morphSkip = ctx.live ? "[data-typed], [data-failed], [data-held]" : "[data-typed]";
  if (ctx.refused || ctx.response.status >= 400) ctx.digests = [];
  ctx.digests.forEach((digest) => digest.removeAttribute("data-typed"));
  ctx.kept = ctx.live && byId("refused");
  ctx.focusIds = [];
  for (let node = document.activeElement; node && node !== document.body; node = node.parentElement) ctx.focusIds.push(node.id);
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (!ctx.counted) return;
  inFlight -= 1;
  const status = ctx.response?.status;
  if (status < 400 && ctx.text !== undefined) {
    if (ctx.kept) byId("main").append(ctx.kept);
    if (!ctx.live) failures.delete(ctx.sourceElement);
    if (!ctx.live && !failures.size) byId("trouble").hidden = true;
    showServerValues();
    for (const { name, value, dataset } of ctx.digests.length ? [...ctx.digests, ...ctx.typed] : []) {
      if (!("typed" in dataset) && ctx.request.body?.has(name)) justSaved.set(name, [ctx.request.body.get(name), value]);
    }
    if (ctx.refused) ctx.typed.forEach((field) => markTyped(field, true));
    showPage();
    placeFocus(ctx);
    if (!inFlight && !ctx.refused) afterwards?.();
  } else if (ctx.live) {
    if (status === 403 || status === 404) location.reload(); // it is no longer theirs to see
  } else {
    ctx.typed.forEach((field) => markTyped(field, true));
    failures.set(savesItself(ctx.sourceElement) ? ctx.sourceElement : ctx, ctx);
    const giveUp = () => failures.clear();
    if (status >= 400) showErrorPage(ctx.text, retry, giveUp);
    else showTrouble("Rollwright cannot be reached, so that may not be saved. Your typing is still here.", retry, [], giveUp);
  }
  if (!inFlight || ctx.refused) afterwards = null;
});

async function retry() {
  const waiting = [...failures.values()];
  failures.clear();
  for (const { sourceElement, request } of waiting) {
    const source = sourceElement.isConnected ? sourceElement : document.body;
    // The very same request: the server knows it by its token, and never applies it twice.
    const restore = ({ detail: { ctx } }) => Object.assign(ctx.request, { body: request.body, action: request.action });
    if (!savesItself(source)) document.addEventListener("htmx:before:request", restore, { once: true, capture: true });
    await htmx.ajax(request.method, request.action, { source, target: "#page", swap: "outerMorph" });
  }
}

addEventListener("beforeunload", (event) => (failures.size || unsaved("form").length) && event.preventDefault());

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && !unsaved(".opened").length) target.closest(".opened")?.querySelector("a[hx-get]").click();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([hx-get], [target])");
  if (link && inFlight && !event.ctrlKey && !event.metaKey) {
    // Leaving a field saves it, and the next page must not be made before that is done.
    event.preventDefault();
    event.stopImmediatePropagation();
    afterwards = () => link.click();
  }
  if (link?.dataset.carries) {
    const field = link.closest("form").elements[link.dataset.carries];
    link.search += `&${new URLSearchParams({ [field.name]: field.value })}`;
    markTyped(field, false);
  }
  const copy = event.target.closest("[data-copy]");
  if (copy) {
    byId(copy.dataset.copy).select();
    // The clipboard API is missing on plain HTTP, which is how a table on its own Wi-Fi runs.
    if (document.execCommand("copy")) announce("Copied.");
  }
  if (event.target.closest("[data-select-all]")) {
    document.querySelectorAll("[type=checkbox][name=item]:not(:checked)").forEach((box) => box.click());
  }
});

showPage();
document.querySelector(`.opened :is(${FIELDS})`)?.focus();
