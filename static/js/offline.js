// Has the browser keep the user's sheets and the rules, for when the site cannot be reached.
// Browsers allow that only over HTTPS and on localhost.

const KEEP_SOON_MS = 10000;
const KEEP_EVERY_MS = 300000; // after that, or a fight would cost a phone more in copies than in play
const { cache: ownCache, worker: workerUrl } = document.currentScript.dataset;

async function keepCopies() {
  const registration = await navigator.serviceWorker.ready;
  registration.active.postMessage("keep");
}

async function startKeeping() {
  // Whoever was signed in before leaves nothing behind. This waits for no network.
  for (const name of await caches.keys()) {
    if (name.startsWith("rollwright-") && name !== ownCache) await caches.delete(name);
  }
  if (!ownCache) return (await navigator.serviceWorker.getRegistration())?.unregister();
  await navigator.serviceWorker.register(workerUrl);

  let waiting = null;
  const keepNow = () => {
    clearTimeout(waiting);
    waiting = null;
    keepCopies();
  };
  let delay = KEEP_SOON_MS;
  document.addEventListener("rollwright:drawn", () => {
    waiting ??= setTimeout(keepNow, delay);
    delay = KEEP_EVERY_MS;
  });
  // Putting the phone away may be the last chance.
  document.addEventListener("visibilitychange", () => waiting && keepNow());
  keepNow();
}

// A private window may refuse, and the site works the same without.
if ("serviceWorker" in navigator) startKeeping().catch(() => {});
