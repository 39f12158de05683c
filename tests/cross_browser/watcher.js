// Notes when a page has loaded, and what goes wrong in it.

addEventListener("load", () => (window.loadedAt = Date.now()));

// In storage, so that leaving the page loses none of it.
{
  sessionStorage.scriptErrors ??= "";
  const note = (what) => (sessionStorage.scriptErrors += `${location.pathname}: ${what}\n`);

  addEventListener("error", (event) => note(`${event.message} in ${event.filename}`));
  addEventListener("unhandledrejection", (event) => note(event.reason));
  addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
}
