// What counts as the second tap of a pair. This runs before the page is drawn, unlike the other scripts.

const DOUBLE_TAP_MS = 450;
const SAME_PLACE_PX = 24;
const LAST_TAP = "rollwright-last-tap"; // in session storage, as the first tap may open a new page

function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function follows(last, tap) {
  if (!last || tap.at - last.at > DOUBLE_TAP_MS) return false;
  if (tap.byKey || last.byKey) return Boolean(tap.id) && tap.id === last.id;
  return Math.hypot(tap.x - last.x, tap.y - last.y) <= SAME_PLACE_PX;
}

const lastTap = () => JSON.parse(sessionStorage.getItem(LAST_TAP));

function tapOf(event) {
  const at = Date.now() - (performance.now() - event.timeStamp); // a busy phone hears of it late
  return { at, x: event.clientX, y: event.clientY, byKey: !event.detail };
}

// The first tap may have opened this page, and the second come before `taps.js` has run.
const guardEarlyTap = (event) => follows(lastTap(), tapOf(event)) && swallow(event);
document.addEventListener("click", guardEarlyTap, true);
