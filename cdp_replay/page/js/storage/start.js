// Reports an origin's local storage as a tab arrives there, before the page's own scripts can change it.
if (window === top && location.protocol.startsWith("http") && !document.referrer.startsWith(`${location.origin}/`)) {
  cdpReplay.send({ storage: cdpReplay.storage.read() });
}
