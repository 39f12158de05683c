// The service worker. It keeps the pages that the server lists, and shows one when the site is out
// of reach. The server has drawn them whole, so nothing here knows of sheets or rules.

const INDEX = "/offline/index.json";
const PATIENCE_MS = 8000; // a sleeping laptop does not refuse a connection: it never answers

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => {
  event.waitUntil(Promise.all([clients.claim(), registration.navigationPreload?.enable()]));
});

// Keeping

let keeping = Promise.resolve();

addEventListener("message", (event) => {
  keeping = keeping.then(keep).catch(() => {}); // the next page asks again
  event.waitUntil(keeping);
});

// A page's address changes whenever the page does, so one that is here already is current.
async function keep() {
  const index = await (await fetch(INDEX, { signal: within(PATIENCE_MS) })).text();
  const { cache: name, pages, assets } = JSON.parse(index);
  if (!name) return;
  const cache = await caches.open(name);
  const wanted = [...assets, ...Object.values(pages).filter(Boolean)].map(
    (url) => new URL(url, location).href,
  );
  const held = (await cache.keys()).map(({ url }) => url);
  for (const url of wanted.filter((each) => !held.includes(each))) {
    await cache.add(new Request(url, { signal: within(4 * PATIENCE_MS) }));
  }
  // Only now, so that losing the network half way leaves the older copies in use.
  await cache.put(INDEX, new Response(index));
  for (const url of held) {
    if (!wanted.includes(url) && !url.endsWith(INDEX)) await cache.delete(url);
  }
}

function within(milliseconds) {
  const impatient = new AbortController();
  setTimeout(() => impatient.abort(), milliseconds);
  return impatient.signal;
}

// Showing

addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const { pathname } = new URL(url);
  if (method === "GET" && mode === "navigate") {
    event.respondWith(pageOrCopy(event, pathname));
  } else if (pathname.startsWith("/static/")) {
    // Their names hold a hash of their content, so a kept one is never stale.
    event.respondWith(caches.match(url, { ignoreVary: true }).then((kept) => kept ?? fetch(url)));
  }
});

async function pageOrCopy({ request, preloadResponse }, path) {
  const live = Promise.resolve(preloadResponse).then((early) => early ?? fetch(request));
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  // A file, such as a PDF, may rightly take long.
  const answer = await Promise.race(path.endsWith("/") ? [live, late] : [live]).catch(() => null);
  return answer && !isFromProxy(answer) ? answer : ((await copyFor(path)) ?? live);
}

// A proxy answers for a site that is down, but not with the site's own headers.
const isFromProxy = ({ status, headers }) =>
  status > 500 && !headers.has("Content-Security-Policy");

// The page that is listed under the longest start of this address.
async function copyFor(path) {
  const index = await caches.match(INDEX, { ignoreVary: true });
  if (!index) return null;
  const { pages } = await index.json();
  const starts = Object.keys(pages).filter((start) => path.startsWith(start));
  const copy = pages[starts.sort().pop()];
  return copy ? caches.match(copy, { ignoreVary: true }) : null;
}
