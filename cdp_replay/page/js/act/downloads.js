// Reports each link that asks for a download. The browser says nothing of one that it holds back to ask its owner.
globalThis.navigation?.addEventListener("navigate", (event) => {
  if (event.downloadRequest !== null) cdpReplay.send({ download: true });
});
