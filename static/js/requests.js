// htmx posts the page as it is at the moment of a tap, and sends one request at a time.
// This keeps count of them, and offers again the ones that fail.

const pending = new Set();
let failed = [];
let drawings = 0;
let taps = 0;
let whenIdle = [];

const send = (form = byId("screen")) => htmx.trigger(form, "send");

const idle = () => new Promise((resolve) => (pending.size ? whenIdle.push(resolve) : resolve()));

// Whether pressing it now would only ask again for what is on its way.
const isAwaited = ({ id }) =>
  [...pending].some(({ tap }) => id && tap.button?.id === id && tap.keystrokes === keystrokes);

const usedBy = (ctx) => ctx.response.headers.get("Rollwright-Consumed")?.split(" ") ?? [];

// At the tap.
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const { method, body, submitter } = ctx.request;
  if (method !== "POST") return;
  pending.add(ctx);
  // A large import rightly takes longer than the minute after which htmx gives up.
  if ([...(ctx.tap?.body ?? body).values()].some((value) => value.size)) ctx.request.timeout = 0;
  if (ctx.tap) return;
  ctx.tap = { body, button: submitter, drafts: [...drafts.values()], keystrokes };
  if (submitter) setAside(submitter);
  submitter?.setAttribute("aria-busy", "true");
  // The server does a thing once for each token. A plain button has one for each state of the page.
  const isPlain = submitter?.id && !submitter.matches("[data-repeats]");
  body.set("once", [body.get("once"), drawings, keystrokes, isPlain ? "" : ++taps].join("-"));
});

// When its turn comes.
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (!ctx.tap) return;
  const { request, tap } = ctx;
  rebaseDrafts(tap.drafts, tap.body);
  // Signing in from another tab renews the token, so take it from the cookie.
  const token = document.cookie.match(/rollwright_csrf=(\w+)/);
  if (token) tap.body.set("csrfmiddlewaretoken", token[1]);
  request.action = byId("screen").action;
  request.body = request.body instanceof FormData ? tap.body : new URLSearchParams(tap.body);
  request.keepalive = request.body instanceof URLSearchParams && `${request.body}`.length < 30000;
});

document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.tap && ctx.hx.redirect) beforeLeaving(event);
  beforeRedrawing(ctx);
});

// What the button did is done, but another form may hold writing. An iPhone never asks on unloading.
function beforeLeaving(event) {
  const { ctx } = event.detail;
  settleDrafts(ctx.tap.drafts, usedBy(ctx));
  if (mayLose(unsavedWriting())) return drafts.clear();
  event.preventDefault();
  idle().then(refresh);
}

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const status = ctx.text === undefined ? 0 : ctx.response.status;
  pending.delete(ctx);
  ctx.tap?.button?.removeAttribute("aria-busy");
  if (status === 200 && !ctx.hx.redirect) {
    drawings += 1;
    if (ctx.tap) {
      settleDrafts(ctx.tap.drafts, usedBy(ctx));
      forgetFailedSaves();
    }
    afterRedrawing(ctx);
  } else if (status !== 200 && ctx.tap) {
    fail(ctx, status);
  } else if (status === 403 || status === 404) {
    shutOut(ctx.text);
  }
  if (ctx.tap) putBack(ctx.tap.drafts);
  if (!pending.size) whenIdle.splice(0).forEach((resolve) => resolve());
});

// The page is no longer theirs to see. A reload says why, but must not cost any typing.
function shutOut(errorPage) {
  document.dispatchEvent(new Event("rollwright:shut-out"));
  if (unsavedWriting().length) showErrorPage(errorPage, () => location.reload());
  else location.reload();
}

// A later request carries every draft again, so only a pressed button needs sending twice.
function forgetFailedSaves() {
  failed = failed.filter((tap) => tap.button?.name);
  if (!failed.length) hideTrouble();
}

function fail(ctx, status) {
  forgetFailedSaves();
  failed.push(ctx.tap);
  const giveUp = () => (failed = []);
  if (status) return showErrorPage(ctx.text, retry, giveUp);
  const text =
    "Rollwright could not be reached, so that may not be saved. Any typing is still here.";
  showTrouble(text, retry, [], giveUp);
}

// The very same requests: the server knows each by its token, and never applies one twice.
function retry() {
  for (const tap of failed.splice(0)) {
    htmx.ajax("POST", location.href, { source: byId("screen"), tap });
  }
}
