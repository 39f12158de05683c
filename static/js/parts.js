// Tells the server which parts of the page are here, and fills the gaps that it leaves for them.

const MOST_PARTS = 600; // so that the header stays within what a proxy takes

// The server's own copy of these must come again, as the page may be showing something else.
const UNSETTLED = ".refused, [name^='initial-']";

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.select) return;
  ctx.parts = [...document.querySelectorAll("[data-part]")]
    .filter((part) => !part.matches(UNSETTLED) && !part.querySelector(UNSETTLED))
    .slice(0, MOST_PARTS);
  ctx.request.headers["Rollwright-Parts"] = ctx.parts.map((part) => part.dataset.part).join(" ");
});

// Morphing a part into its own copy leaves it as it is.
document.addEventListener("htmx:before:swap", ({ detail: { ctx, tasks } }) => {
  for (const gap of tasks.flatMap(({ fragment }) => [...fragment.querySelectorAll("[data-gap]")])) {
    gap.replaceWith(ctx.parts[gap.dataset.gap].cloneNode(true));
  }
});
