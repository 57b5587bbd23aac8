// The word lists of text/lexicon.toml, sought as text/lexicon.py seeks them. page/lexicon.py has put them in `lists`.
const lexiconScript = (() => {
  const LETTER = String.raw`[\p{L}\p{N}]`;
  const UNSPACED = String.raw`[^\0-\u058f\u1e00-\u1fff]`;
  /** @type {Record<string, string>} */
  const lists = cdpReplay.lists;

  /** @param {string} text */
  const withoutAccents = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]|[\u064b-\u0655]|[\u200b-\u200f\u00ad]/g, "").normalize("NFC");

  /** @param {string} text */
  const fold = (text) => withoutAccents(text.toLowerCase()).replaceAll("ı", "i").replaceAll("’", "'").replace(/[\s_]+/g, " ").trim();

  /**
   * The source of a regular expression for any entry of these lists.
   * @param {string[]} names
   */
  const pattern = (...names) => `(?:${names.map((name) => lists[name]).join("|")})`;

  /**
   * These lists as whole words, whatever the case and the accents. Most documents never ask, so nothing is built yet.
   * @param {string[]} names
   */
  function phrases(...names) {
    /** @type {RegExp | undefined} */
    let built;
    const build = () => new RegExp(`(?:(?<!${LETTER})|(?=${UNSPACED}))${withoutAccents(pattern(...names))}(?:(?!${LETTER})|(?<=${UNSPACED}))`, "u");
    return { test: (/** @type {string} */ text) => (built ??= build()).test(fold(text)) };
  }

  return { pattern, phrases };
})();
cdpReplay.add("lexicon", lexiconScript);
