// A request that is edited while the GM has it on screen says so, until they have decided.

let firstSeen = new Map();

function markEdited() {
  const marks = [...document.querySelectorAll("[data-seen]")];
  firstSeen = new Map(marks.map(({ id, dataset }) => [id, firstSeen.get(id) ?? dataset.seen]));
  for (const mark of marks) mark.hidden = firstSeen.get(mark.id) === mark.dataset.seen;
}

document.addEventListener("rollwright:drawn", markEdited);
markEdited();
