// A classic script for <head>: the look is right at the first paint, before settings.js has run.
try {
  const chosen = JSON.parse(localStorage.getItem("fricelle.settings") ?? "{}");
  Object.assign(document.documentElement.dataset, chosen);
} catch {
  // Without storage the defaults hold.
}
