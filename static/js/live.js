// Keeps a campaign's pages current, and previews a slider.

const POLL_MS = 600;
const HIDDEN_POLL_MS = 5000; // often enough for the tab's title to call a player back
const STALE_MS = 20000; // for what changes with no new version, such as who is here

let drawnAt = Date.now();
document.addEventListener("rollwright:drawn", () => (drawnAt = Date.now()));

function refresh() {
  return htmx.ajax("GET", byId("screen")?.action ?? location.href, { source: document.body });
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
  if (now.id !== before.id && now.text) announce(now.text, false);
  else if (now.waiting && now.waiting !== before.waiting) announce(`Inbox: ${now.waiting}.`);
}

// False once there is nothing more to ask about.
async function ask({ dataset, value }) {
  const impatient = new AbortController();
  setTimeout(() => impatient.abort(), 10000);
  const response = await fetch(`${dataset.url}?seen=${value}`, { signal: impatient.signal });
  if (response.status === 404) shutOut(await response.text());
  const isNews = response.status === 200 && (await response.text()) !== byId("version").value;
  const isStale = Date.now() - drawnAt > STALE_MS && document.querySelector("[data-goes-stale]");
  if ((isNews || (isStale && response.ok && !document.hidden)) && !pending.size) await catchUp();
  return response.status !== 404;
}

let warned = 0;

function outOfTouch() {
  if (Date.now() - warned > 5000) {
    warned = Date.now();
    announce("Out of touch with the table. This page will catch up when it can.");
  }
  return true;
}

let askedAt = 0;

async function poll() {
  const version = byId("version");
  const started = Date.now();
  const rests = pending.size || (document.hidden && started - askedAt < HIDDEN_POLL_MS);
  if (!rests) askedAt = started;
  const wanted = version?.dataset.url && (rests || (await ask(version).catch(outOfTouch)));
  if (wanted) setTimeout(poll, Math.max(100, POLL_MS - (Date.now() - started)));
}

setTimeout(poll, POLL_MS);
addEventListener("pageshow", (event) => event.persisted && refresh());

// The server works out every figure of the preview; the slider only chooses a value.
let previewing;
document.addEventListener("input", ({ target }) => {
  const slider = byId("slider");
  const field = slider && byId(slider.dataset.for);
  if (target === slider) {
    field.value = slider.ariaValueText = slider.dataset.stops.split(" ")[slider.value];
    noteDraft(field);
    noteDraft(slider, field.name);
  } else if (target !== field) {
    return;
  }
  clearTimeout(previewing);
  previewing = setTimeout(() => {
    const address = `${location.pathname}?${new URLSearchParams({ length: field.value })}`;
    htmx.ajax("GET", address, { source: document.body, target: "#preview", select: "#preview" });
  }, 30);
});
