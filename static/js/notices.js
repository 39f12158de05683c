// Messages that outlive a swap: results, and requests that failed.

const byId = (id) => document.getElementById(id);

let toastTimer;

// For screen readers alone.
const speak = (text) => (byId("announcer").textContent = text);

function announce(text) {
  speak(text);
  const toast = Object.assign(byId("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), 2500 + text.length * 25);
}

const hideToast = () => (byId("toast").hidden = true);
const hideTrouble = () => (byId("trouble").hidden = true);

// Writing whose field has left the page. It goes back in if the field returns.
function showStranded(writing) {
  const paragraphs = writing.map(({ label, value }) =>
    Object.assign(document.createElement("p"), {
      className: "text",
      textContent: `${label}: ${value}`,
    }),
  );
  const box = byId("stranded-texts");
  const texts = (listed) => listed.map(({ textContent }) => textContent).join();
  // Left alone if it is the same, as the user may be selecting it.
  if (texts(paragraphs) !== texts([...box.children])) box.replaceChildren(...paragraphs);
  byId("stranded").hidden = !writing.length;
}

function showTrouble(text, retry, ways = [], giveUp = null) {
  const box = byId("trouble");
  const button = (label, action) =>
    Object.assign(document.createElement("button"), {
      textContent: label,
      onclick: () => {
        box.hidden = true;
        action?.();
      },
    });
  box.hidden = false;
  byId("trouble-text").textContent = text;
  box.lastElementChild.replaceChildren(
    ...(retry ? [button("Try again", retry)] : []),
    ...ways,
    button("Close", giveUp),
  );
}

// An error page's own words and links, shown without leaving the page.
function showErrorPage(html, retry, giveUp) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const problem = page.getElementById("problem");
  const text = problem
    ? [...problem.querySelectorAll("h1, p")].map((each) => each.textContent.trim()).join(". ")
    : `The server failed to answer. ${page.title}`;
  const ways = [...(problem?.querySelectorAll("[data-way]") ?? [])];
  ways.forEach((link) => (link.target = "_blank"));
  showTrouble(text, retry, ways, giveUp);
}
