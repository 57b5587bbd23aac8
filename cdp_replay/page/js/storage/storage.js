// Reads and fills an origin's local storage, or that of the tab's session.
const storageScript = (() => {
  /** @typedef {"localStorage" | "sessionStorage"} Area */

  /**
   * @param {Area} area
   * @returns {{origin: string, items: [string, string][]} | null} null where the document has no storage
   */
  function read(area = "localStorage") {
    try {
      const storage = window[area];
      const names = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? "");
      return { origin: location.origin, items: names.map((name) => [name, storage.getItem(name) ?? ""]) };
    } catch {
      return null;
    }
  }

  /**
   * Fill the storage, if this document is of that origin and nothing is stored yet.
   * @param {string} origin
   * @param {[string, string][]} items
   * @param {Area} area
   */
  function seed(origin, items, area) {
    if (location.origin !== origin || read(area)?.items.length !== 0) return;
    for (const [name, value] of items) window[area].setItem(name, value);
  }

  return { read, seed };
})();
cdpReplay.add("storage", storageScript);
