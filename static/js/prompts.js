// Tells the player when something new waits for them, and keeps the switches of this browser.

const preferenceKey = (name) => `rollwright-prefers-${name}`;

function prefers(name, usually = false) {
  return JSON.parse(localStorage.getItem(preferenceKey(name))) ?? usually;
}

// An iPhone has no vibration for pages, so it gets a tone. That needs one tap on the page first.
let speaker;

function buzz() {
  if (navigator.vibrate) return navigator.vibrate([120, 60, 120]);
  if (!speaker) return;
  const tone = new OscillatorNode(speaker, { frequency: 660 });
  tone.connect(new GainNode(speaker, { gain: 0.15 })).connect(speaker.destination);
  tone.start();
  tone.stop(speaker.currentTime + 0.18);
}

const waiting = () => byId("dock").dataset.calls.split(" ").filter(Boolean);
let known = waiting();

const isYourTurn = () => Boolean(document.querySelector("#turn.yours"));
let wasYourTurn = isYourTurn();

// The targets and attacks are at the top of Play.
function goToTurn() {
  if (isYourTurn() && !wasYourTurn && !document.activeElement.matches(FIELDS)) scrollTo(0, 0);
  wasYourTurn = isYourTurn();
}

function showPrompts() {
  const isNew = waiting().some((mark) => !known.includes(mark));
  known = waiting();
  if (isNew && prefers("buzz")) buzz();
  for (const button of document.querySelectorAll("[data-preference]")) {
    const usually = button.getAttribute("aria-checked") === "true";
    button.setAttribute("aria-checked", prefers(button.dataset.preference, usually));
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-preference]");
  if (button) {
    const { preference } = button.dataset;
    localStorage.setItem(preferenceKey(preference), button.getAttribute("aria-checked") !== "true");
    showPrompts();
  }
  if (prefers("buzz") && !navigator.vibrate) speaker ??= new AudioContext();
  if (button?.dataset.preference === "buzz" && prefers("buzz")) buzz();
});

// Following the news is reading it. This comes before `taps.js`, which then has the link wait.
function dismissNews(event) {
  const link = event.isTrusted && event.target.closest("#news a");
  if (link && !follows(lastTap(), tapOf(event))) link.nextElementSibling.click();
}

addEventListener("click", dismissNews, true);
document.addEventListener("rollwright:drawn", goToTurn);
document.addEventListener("rollwright:drawn", showPrompts);
showPrompts();

// So that the end of the page, a toast and whatever takes the focus all stay clear of the dock.
new ResizeObserver(([{ contentRect }]) => {
  document.documentElement.style.setProperty("--dock", `${contentRect.height}px`);
}).observe(byId("dock"));
