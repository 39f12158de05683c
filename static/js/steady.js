// News from the table must not move things under a hand that is about to act.

const SETTLE_MS = 400; // about as long as it takes to notice
const SLIGHT_PX = 8;

const actionButtons = () => [...document.querySelectorAll("#page button[name=do]")];
const placeOf = (element) => element.getBoundingClientRect();
const notices = () => [...document.querySelectorAll("[data-must-see]")];
const isOnScreen = ({ top, bottom }) => bottom > 0 && top < innerHeight;

function noteWhereThingsAre() {
  const field = document.activeElement;
  const forms = [...document.querySelectorAll("[data-form][data-about]")];
  return {
    buttons: new Map(actionButtons().map((each) => [`${each.id} ${each.value}`, placeOf(each)])),
    field: field.matches(FIELDS) && isOnScreen(placeOf(field)) ? field : null,
    subjects: new Map(forms.map(({ id, dataset }) => [id, dataset.about])),
    read: notices().map(({ textContent }) => textContent),
  };
}

// Dice that were typed for one fighter are not the next one's.
function dropOthersDrafts({ subjects }) {
  for (const [id, about] of subjects) {
    if (!byId(id) || byId(id).dataset.about === about) continue;
    const dice = unsavedWriting().filter((each) => belongsTo(each, id));
    const typed = dice.map(({ value }) => value.trim()).join(", ");
    if (typed) announce(`The dice that you typed for the last fighter (${typed}) are cleared.`);
    discardDrafts(id);
  }
}

function holdSteady({ buttons, field }) {
  if (field?.isConnected && field === document.activeElement) {
    field.scrollIntoView({ block: "nearest" });
  }
  // A tap that was meant for whatever stood there a moment ago must not land on these.
  for (const button of actionButtons()) {
    const [then, now] = [buttons.get(`${button.id} ${button.value}`), placeOf(button)];
    const hasMoved = !then || Math.hypot(then.x - now.x, then.y - now.y) > SLIGHT_PX;
    if (hasMoved && isOnScreen(now)) button.animate({ pointerEvents: ["none", "none"] }, SETTLE_MS);
  }
}

// A button that is tapped again and again stays where it was, though the list above it grows.
function keepUnderFinger(id, then) {
  if (byId(id) && then.height) scrollBy(0, placeOf(byId(id)).top - then.top);
}

// The page is not scrolled to a notice that arrives out of sight. A toast says it too.
function repeatUnseenNotices({ read }) {
  for (const notice of notices().filter(({ textContent }) => !read.includes(textContent))) {
    const { x, y, width, height } = placeOf(notice);
    const isSeen = notice.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    if (!isSeen) announce(notice.textContent);
  }
}
