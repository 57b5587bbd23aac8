// Reads and fills an origin's local storage.
const storageScript = (() => {
  /** @returns {{origin: string, items: [string, string][]} | null} null where the document has no storage */
  function read() {
    try {
      const names = Array.from({ length: localStorage.length }, (_, index) => localStorage.key(index) ?? "");
      return { origin: location.origin, items: names.map((name) => [name, localStorage.getItem(name) ?? ""]) };
    } catch {
      return null;
    }
  }

  /**
   * Fill the storage, if this document is of that origin and nothing is stored yet.
   * @param {string} origin
   * @param {[string, string][]} items
   */
  function seed(origin, items) {
    if (location.origin !== origin || read()?.items.length !== 0) return;
    for (const [name, value] of items) localStorage.setItem(name, value);
  }

  return { read, seed };
})();
cdpReplay.add("storage", storageScript);
