// A classic script in the head, so that the chosen theme applies before the first paint.
(() => {
  const root = document.documentElement;
  root.classList.toggle("framed", window.top !== window);
  try {
    if (localStorage.theme) root.dataset.theme = localStorage.theme;
  } catch {
    // Storage is blocked: follow the system.
  }
  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-switch-theme]")) return;
    const system = matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    localStorage.theme = root.dataset.theme;
  });
})();
