// The room's screen fills the display when asked, and keeps it from sleeping.

document.addEventListener("click", ({ target }) => {
  const root = document.documentElement;
  if (!target.closest("#full-screen")) return;
  (root.requestFullscreen ?? root.webkitRequestFullscreen)?.call(root);
});

// The browser lets go whenever the tab is hidden, and may refuse at any time.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", stayAwake);
stayAwake();
