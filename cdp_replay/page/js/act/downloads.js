// Downloads, as far as only a page can see or start them.
const downloadsScript = (() => {
  // The browser says nothing of a download that it holds back to ask its owner, so each link that asks is reported.
  globalThis.navigation?.addEventListener("navigate", (event) => {
    if (event.downloadRequest !== null) cdpReplay.send({ download: true });
  });

  return { saveShown: () => Object.assign(document.createElement("a"), { href: location.href, download: "" }).click() };
})();
cdpReplay.add("downloads", downloadsScript);
