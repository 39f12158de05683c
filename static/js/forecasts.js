// Fills in each forecast once it is in view, one at a time. These go round htmx's queue of requests,
// so that no tap ever waits for one.

const FORECAST_RETRY_MS = 2000;

const forecasts = new WeakMap(); // by slot: what it shows, and when it may next be asked for
let forecasting = false;

const wantedIn = ({ dataset }) => `${dataset.forecast} ${dataset.version}`;

function isInView(slot) {
  const { top, bottom } = slot.getBoundingClientRect();
  return !slot.closest("details:not([open])") && top < innerHeight * 2 && bottom > -innerHeight;
}

// Whatever was unfolded or had the focus stays so.
function replaceForecast(slot, html) {
  const unfolded = [...slot.querySelectorAll("details[open]")];
  const focused = slot.querySelector(":focus");
  const before = noteWhereThingsAre();
  slot.innerHTML = html;
  for (const { id } of unfolded) byId(id)?.setAttribute("open", "");
  byId(focused?.id)?.focus({ preventScroll: true });
  holdSteady(before);
}

async function fill(slot) {
  const wanted = wantedIn(slot);
  const headers = { "Rollwright-Excerpt": "on" };
  const response = await fetch(slot.dataset.forecast, { headers }).catch(() => null);
  const html = response?.status === 200 && (await response.text().catch(() => null));
  const isRefused = response?.status >= 400 && response.status <= 500;
  const isFinal = isRefused || (Boolean(html) && !response.headers.has("Retry-After"));
  if (isRefused) slot.textContent = "No forecast just now.";
  const rest = isFinal ? Number(slot.dataset.pause) : FORECAST_RETRY_MS;
  const before = forecasts.get(slot);
  if (html && html !== before?.html) replaceForecast(slot, html);
  forecasts.set(slot, { shows: isFinal && wanted, html, after: Date.now() + rest });
  setTimeout(showForecasts, rest + 10);
}

async function showForecasts() {
  const slots = [...document.querySelectorAll("[data-forecast]")];
  const old = slots.filter((slot) => forecasts.get(slot)?.shows !== wantedIn(slot));
  for (const slot of slots)
    slot.firstElementChild?.classList.toggle("outdated", old.includes(slot));
  const next = old.find((slot) => !(forecasts.get(slot)?.after > Date.now()) && isInView(slot));
  if (forecasting || document.hidden || !next) return;
  forecasting = true;
  await fill(next).finally(() => (forecasting = false));
  showForecasts();
}

for (const name of ["rollwright:drawn", "visibilitychange", "scroll", "toggle"]) {
  document.addEventListener(name, showForecasts, { capture: true, passive: true });
}
showForecasts();
