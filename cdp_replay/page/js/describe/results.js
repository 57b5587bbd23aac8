// The controls that are built as a recorded one was: its like in the other rows of its list.
const resultsScript = (() => {
  const { aria, reading, selectors } = cdpReplay;
  const FEW = 50;
  const MOST = 300;
  const LONGEST_RECORD = 2000;

  /** @param {string} text */
  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

  /** @param {Fingerprint} target */
  function builtLike(target) {
    if (!target.tag || !target.path) return [];
    const tags = target.path.replace(/\[\d+\]/g, "").split("/").reverse();
    /** @param {Element} element */
    function standsAlike(element) {
      let /** @type {Element | null} */ at = element;
      for (const tag of tags) {
        if (at?.localName !== tag) return false;
        at = cdpReplay.parentOf(at);
      }
      return true;
    }
    return selectors
      .deep(document, CSS.escape(target.tag))
      .filter((element) => standsAlike(element) && aria.role(element) === (target.role ?? ""));
  }

  /**
   * All of them whose record could hold the searched texts, so that the matcher can tell whether only one does.
   * @param {Fingerprint} target
   */
  function likelyHits(target) {
    const all = target.holds?.length ? builtLike(target) : [];
    if (all.length <= FEW) return all;
    const words = folded(target.holds?.join(" ") ?? "").match(/[\p{L}\p{N}]+/gu) ?? [];
    /** @type {Map<Element, boolean>} */
    const verdicts = new Map();
    /** @param {Element} part */
    function mentions(part) {
      if (!verdicts.has(part)) {
        const text = `${(cdpReplay.shadowOf(part) ?? part).textContent} ${part.getAttribute("aria-label") ?? ""}`;
        const said = text.length < LONGEST_RECORD || part.matches("tr, li") ? folded(text) : "";
        verdicts.set(part, words.every((word) => said.includes(word)));
      }
      return verdicts.get(part);
    }
    /** @param {Element} element */
    function isLikely(element) {
      const chain = reading.ancestry(element).slice(0, 10);
      const row = chain.findIndex((part) => part.matches("tr, [role=row]"));
      return (row < 0 ? chain : chain.slice(0, row + 1)).some(mentions);
    }
    return all.filter(isLikely).slice(0, MOST);
  }

  return { builtLike, likelyHits };
})();
cdpReplay.add("describe", resultsScript);
