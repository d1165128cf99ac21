// A classic script for <head>: the look is right at the first paint, before settings.js has run.
try {
  const chosen = JSON.parse(localStorage.getItem("fricelle.settings") ?? "{}");
  Object.assign(document.documentElement.dataset, chosen);
} catch {
  // Without storage the defaults hold.
}

// Worked out here, so that the dark colours need be written only once.
{
  const root = document.documentElement;
  const device = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => {
    const { theme } = root.dataset;
    root.toggleAttribute("data-dark", theme ? theme === "dark" : device.matches);
  };
  follow();
  device.addEventListener("change", follow);
  new MutationObserver(follow).observe(root, { attributeFilter: ["data-theme"] });
}
