// Finds things by the words that a user sees. `screens.py` sends it ahead of each question.

const tidy = (text) => text.replace(/\s+/g, " ").trim();

const nameOf = (element) => tidy(element.ariaLabel ?? (element.labels?.[0] ?? element).textContent);

function find(kind, name, within) {
  return [...document.querySelectorAll(`:is(${within}) :is(${kind})`)].find(
    (element) => element.checkVisibility() && nameOf(element).startsWith(name),
  );
}

// Its middle, if a finger there would land on it.
function spotOn(element) {
  if (!element) return null;
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  const box = element.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  return element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}
