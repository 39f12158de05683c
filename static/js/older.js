// What Safari on iOS 15 lacks, and htmx or our own scripts rely on.

// Before 15.4, a submit event does not name the button that was pressed.
let pressed = null;

document.addEventListener(
  "click",
  ({ target }) => {
    pressed = target.closest("button");
    setTimeout(() => (pressed = null));
  },
  true,
);

document.addEventListener(
  "submit",
  (event) => {
    if (!event.submitter && pressed?.form === event.target) {
      Object.defineProperty(event, "submitter", { value: pressed });
    }
  },
  true,
);
