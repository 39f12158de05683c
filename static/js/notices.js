// Messages that outlive a swap: results, and requests that failed.

const byId = (id) => document.getElementById(id);

let toastTimer;

function announce(text, visibly = true) {
  byId("announcer").textContent = text;
  const toast = Object.assign(byId("toast"), { textContent: text, hidden: !visibly });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), 2500 + text.length * 25);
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
  box.firstChild.textContent = text;
  box.lastChild.replaceChildren(...(retry ? [button("Try again", retry)] : []), ...ways, button("Close", giveUp));
}

// An error page's own words and links, shown without leaving the page.
function showErrorPage(html, retry, giveUp) {
  const problem = new DOMParser().parseFromString(html, "text/html").getElementById("problem");
  const text = problem ? `${problem.querySelector("h1").textContent}. ${problem.querySelector("p").textContent}` : "The server failed to answer.";
  const ways = [...(problem?.querySelectorAll("[data-way]") ?? [])];
  ways.forEach((link) => (link.target = "_blank"));
  showTrouble(text, retry, ways, giveUp);
}
