// Keeps a campaign's pages current. The server holds a request until the page is out of date.

const HOLD_MS = 55000; // longer than the server holds one, so the link must be dead
const HIDDEN_PAUSE_MS = 5000; // often enough for the tab's title to call a player back
const PAUSE_MS = 600; // after an answer with no news
const LONGEST_PAUSE_MS = 5000;
const LEAVING_MS = 10000;
const STALE_MS = 20000;
const OUT_OF_TOUCH = "Out of touch with the table. This page will catch up when it can.";

const ticket = () => byId("ticket")?.dataset.url;

let interruption = new AbortController();
let quietUntil = 0;
let refreshing = null;

// One at a time: on a dead link they would otherwise queue up ahead of any tap.
function refresh() {
  refreshing ??= htmx
    .ajax("GET", byId("screen")?.action ?? location.href, { source: document.body })
    .finally(() => (refreshing = null));
  return refreshing;
}

function news() {
  const entry = document.querySelector(".log [id]");
  return {
    id: entry?.id,
    text: entry?.querySelector(".gist")?.innerText ?? entry?.innerText,
    waiting: document.querySelector(".badge")?.textContent,
  };
}

async function catchUp() {
  const before = news();
  await refresh();
  const now = news();
  if (now.id !== before.id && now.text) speak(now.text);
  else if (now.waiting && now.waiting !== before.waiting) announce(`Inbox: ${now.waiting}.`);
}

// For what changes with no new version, such as how a Discord channel is doing.
function refreshIfStale() {
  const isStale = document.querySelector("[data-goes-stale]") && !document.hidden;
  if (isStale && Date.now() > quietUntil && !pending.size) refresh();
}

// A hidden tab is answered at once, as a browser has only six connections to a host.
async function hasNews(url) {
  const request = new AbortController();
  const impatience = setTimeout(() => request.abort(), HOLD_MS);
  interruption.signal.addEventListener("abort", () => request.abort());
  const response = await fetch(document.hidden ? `${url}?brief` : url, { signal: request.signal });
  clearTimeout(impatience);
  if (!response.ok) throw new Error(response.statusText);
  return response.status === 200;
}

function pause(milliseconds) {
  return new Promise((resolve) => {
    setTimeout(resolve, interruption.signal.aborted ? 0 : milliseconds);
    interruption.signal.addEventListener("abort", resolve);
  });
}

// Waits for one change. If that was this page's own tap, its answer has drawn the page already.
async function listen() {
  const asked = ticket();
  if (!(asked && Date.now() > quietUntil && (await hasNews(asked)))) return pause(PAUSE_MS);
  await idle();
  if (ticket() !== asked || Date.now() < quietUntil) return;
  await catchUp();
  if (ticket() === asked) throw new Error("Not redrawn");
}

async function keepUp() {
  for (let failures = 0; ; interruption = new AbortController()) {
    try {
      await listen();
      failures = 0;
      if (document.hidden) await pause(HIDDEN_PAUSE_MS);
    } catch (error) {
      if (interruption.signal.aborted || Date.now() < quietUntil) continue;
      // Leaving the page fails a request too, so only a timeout is sure the first time.
      if (failures++ || error.name === "AbortError") announce(OUT_OF_TOUCH);
      await pause(Math.min(PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS));
    }
  }
}

document.addEventListener("rollwright:shut-out", () => (quietUntil = Infinity));
// A redrawing would take the message that is meant for the next page.
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.hx.redirect) quietUntil = Date.now() + LEAVING_MS;
});
// A phone that has slept or changed networks may hold a connection that leads nowhere.
document.addEventListener("visibilitychange", () => interruption.abort());
addEventListener("online", () => interruption.abort());
addEventListener("pageshow", (event) => event.persisted && refresh());
setInterval(refreshIfStale, STALE_MS);
keepUp();
