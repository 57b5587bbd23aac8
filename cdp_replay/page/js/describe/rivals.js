// An element's fingerprint: what it says of itself, and what tells it from the others that say the same.
const rivalsScript = (() => {
  const { aria, reading, selectors, describe } = cdpReplay;
  const { BUTTON, CONTROL, FIELD, LINK } = reading;
  const { alone, nameOf, wordsOf } = describe;
  const FEW = 12;
  const MOST_RIVALS = 300;
  const MOST_SEARCHED = 10_000;
  const NAMING = ["aria-label", "title", "placeholder", "value", "alt"];
  /** @type {Record<string, string>} */
  const NATIVE = { link: "a", button: "button, input" };
  const NUMBER = /(?<!\s)\s*[([]\d+[)\]]$/;

  /**
   * A quick test that spares most elements the computing of their name. It errs on the side of yes.
   * @param {Element} element
   * @param {string[]} words in lower case; any one will do
   */
  function mayRead(element, words) {
    const text = (element.textContent ?? "").toLowerCase();
    if (words.some((word) => text.includes(word)) || element.hasAttribute("aria-labelledby")) return true;
    let said = "";
    if (element.hasAttributes()) for (const name of NAMING) said += element.getAttribute(name) ?? "";
    for (const label of aria.labelsOf(element)) said += label.textContent?.trim() || words[0];
    if (said ? words.some((word) => said.toLowerCase().includes(word)) : !text.trim()) return true;
    return element.firstElementChild !== null && element.querySelector("[alt], [aria-label], slot") !== null;
  }

  /**
   * Of many like controls, those whose own part of the page mentions `clue`.
   * @param {Element[]} controls in document order
   * @param {string} clue
   */
  function mentioning(controls, clue) {
    const wanted = clue.toLowerCase().replace(/\s/g, "");
    /** @type {Map<Element, boolean>} */
    const verdicts = new Map();
    /** @param {Element} scope */
    const mentions = (scope) => {
      if (!verdicts.has(scope))
        verdicts.set(scope, (scope.textContent ?? "").toLowerCase().replace(/\s/g, "").includes(wanted));
      return verdicts.get(scope);
    };
    const kept = controls.filter((control, index) => {
      let scope = control;
      const others = [controls[index - 1], controls[index + 1]];
      while (scope.parentElement && !others.some((other) => other && scope.parentElement?.contains(other)))
        scope = scope.parentElement;
      return mentions(control.closest("tr, li, [role=row]") ?? scope) || mentions(scope);
    });
    return kept.length ? kept : controls;
  }

  /**
   * The elements, shown or hidden, that say what `target` says.
   * @param {Wanted} target
   * @param {string} clue text that the wanted record holds; it thins out a long list
   * @returns {{found: Element[], thinned: boolean}}
   */
  function lookAlikes(target, clue) {
    const said = (/** @type {string} */ words) => (target.any_count ? words.replace(/(?<!\s)\s*\(\d[^()]*\)$/, "") : words).toLowerCase();
    const label = said(target.name || target.text || "");
    const word = label
      .split(/[\s()]+/)
      .reduce((a, b) => (b.length > a.length || /\d/.test(b) ? b : a), "");
    const tags = target.tag && target.tag !== "*" ? CSS.escape(target.tag) : "*";
    let pool = selectors.deep(document, target.role && target.tag ? `${tags}, [role], ${NATIVE[target.role] ?? "input"}` : tags);
    if (word) pool = pool.filter((element) => mayRead(element, [word]));
    else if (pool.length > FEW && !(target.any_words && !target.classes && !target.id))
      pool = pool.filter((element) => sharesMarks(element, target));
    pool = pool.filter((element) => (!target.role && !target.path) || aria.role(element) === (target.role ?? ""));
    /** @param {Element} element */
    function saysTheSame(element) {
      if (target.any_words) return element.localName === target.tag;
      const { name, text } = wordsOf(element);
      return said(name || text) === label || (!target.name && text !== "" && said(text) === label);
    }
    // Reading thousands of names takes too long, so such a list is thinned out first.
    const alike = pool.length > MOST_RIVALS ? pool : pool.filter(saysTheSame);
    const thinned = alike.length > 2 * FEW && clue !== "";
    const found = (thinned ? mentioning(alike, clue) : alike)
      .slice(0, 4 * MOST_RIVALS)
      .filter((element) => alike !== pool || saysTheSame(element));
    // A wrapper says what its content says, but it is the same thing on the page and no rival.
    const nested = (/** @type {Element} */ element) =>
      found.some((other) => other !== element && (other.contains(element) || element.contains(other)));
    const sameClass = (/** @type {Element} */ element) =>
      selectors.steadyClasses(element).slice(0, 3).join(" ") === (target.classes ?? "");
    return {
      found: found.length > FEW || !label ? found : found.filter((element) => sameClass(element) || !nested(element)),
      thinned,
    };
  }

  /**
   * @param {Element} element
   * @param {Wanted} target
   */
  function sharesMarks(element, target) {
    if (element.matches(FIELD)) return true;
    if (element.matches(CONTROL) && !target.any_words && element.checkVisibility() && reading.textOf(element))
      return false;
    const [first] = selectors.steadyClasses(element);
    if (first) return (target.classes ?? "").split(" ").includes(first);
    const id = element.getAttribute("id") ?? "";
    return selectors.isSteady(id) ? id === target.id : element.matches(CONTROL) || !element.textContent?.trim();
  }

  /**
   * What the matcher can tell twins apart by. Numbered ids only count their order.
   * @param {Fingerprint} target
   */
  const identityOf = (target) =>
    JSON.stringify([
      [target.record, target.within, target.near, target.hint, target.href, target.text, target.type, target.tag],
      [target.id, target.test_id, target.field_name].map((word = "") => selectors.isSteady(word) && word),
      target.name || target.text ? "" : target.classes,
    ]);

  /**
   * When only a heading or the text beside it tells a control from its look-alikes, that text is its record.
   * @param {Fingerprint} target
   * @param {Fingerprint[]} rivals
   * @returns {string[]}
   */
  function decidingText(target, rivals) {
    /** @param {Fingerprint} one */
    const section = (one) => one.within?.find((entry) => entry.startsWith("section: "))?.slice(9);
    /** @param {Fingerprint} one */
    const place = (one) =>
      JSON.stringify([one.record, one.within?.filter((entry) => !entry.startsWith("section: "))]);
    const close = rivals.filter(
      (rival) => place(rival) === place(target) && !(target.href && rival.href === target.href),
    );
    const sameSection = close.filter((rival) => section(rival) === section(target));
    const wordless = !target.name && !target.text;
    const byNear = sameSection.some(
      (rival) => rival.near !== target.near && (!wordless || rival.classes === target.classes),
    );
    return [sameSection.length < close.length && section(target), byNear && target.near].flatMap((text) => text || []);
  }

  /**
   * The whole document, or of a huge one the largest part around the element that can be searched with no delay.
   * @param {Element} element
   * @returns {Document | Element}
   */
  function neighbourhoodOf(element) {
    const isSmall = (/** @type {Document | Element} */ part) => !part.getElementsByTagName("*")[MOST_SEARCHED];
    return isSmall(document) ? document : (reading.ancestry(element).findLast(isSmall) ?? element);
  }

  /**
   * The names of other controls that say more or less than this one, as "Save search" does beside "Save".
   * @param {Element} element
   * @param {string} name
   * @returns {string[]}
   */
  function relativesOf(element, name) {
    /** @param {string} text */
    const split = (text) => [...(text.toLowerCase().match(/\p{Script=Han}|[\p{L}\p{N}]+/gu) ?? [])];
    const own = split(name);
    if (!own.length || element.matches("option, [role=option]")) return [];
    const leading = own.slice(0, 3);
    const kind = element.matches("input:not([type=submit], [type=button]), select, textarea")
      ? FIELD
      : `${BUTTON}, ${LINK}, [type=submit], [type=button]`;
    const others = selectors
      .deep(neighbourhoodOf(element), kind)
      .filter((other) => other.textContent !== name && mayRead(other, leading));
    const names = others
      .slice(0, 60)
      .map(nameOf)
      .filter((other) => {
        const words = split(other);
        const [fewer, more] = words.length < own.length ? [words, own] : [own, words];
        return (
          fewer.length > 0 &&
          fewer.length < more.length &&
          more.length <= fewer.length + 3 &&
          fewer.every((word) => more.includes(word))
        );
      });
    return [...new Set(names)].slice(0, 4);
  }

  /**
   * What its rivals say that differs from its own words only by a number, in brackets or as a cell. Such a number is no count.
   * @param {Element} element
   * @param {Fingerprint} target
   * @param {Fingerprint[]} rivals the elements of the same name
   * @returns {string[]}
   */
  function numberedNamesakes(element, target, rivals) {
    /**
     * @param {Fingerprint} one
     * @returns {string[]}
     */
    const textsOf = (one) => [one.name || one.text || "", ...(one.record ?? [])];
    const isTitle = !element.matches(`${BUTTON}, ${FIELD}`) && !target.href;
    /** @param {Fingerprint} one */
    const unnumbered = (one) => JSON.stringify([textsOf(one).map((text, index) => (index && isTitle && /^\d/.test(text) ? "" : text.replace(NUMBER, ""))), one.within]);
    const own = textsOf(target);
    const stem = NUMBER.test(own[0]) ? own[0].replace(NUMBER, "").toLowerCase() : "";
    /** @type {Element[]} */
    const kin = stem ? selectors.deep(document, CSS.escape(element.localName)) : [];
    const others = kin.filter((other) => mayRead(other, [stem]) && reading.isVisible(other)).slice(0, 2 * FEW);
    const differing = [...rivals, ...others.map((other) => alone(other).target)]
      .filter((other) => unnumbered(other) === unnumbered(target))
      .flatMap((other) => textsOf(other).filter((text) => !own.includes(text)));
    return [...new Set(differing)].slice(0, 4);
  }

  /**
   * @param {Element} element
   * @returns {Fingerprint}
   */
  function describeElement(element) {
    /** @type {{target: Fingerprint, keys: string[]}} */
    const { target, keys } = alone(element);
    const { found, thinned } = lookAlikes(target, target.record?.[0] ?? "");
    const shown = found.filter((other) => other === element || reading.isVisible(other)).slice(0, MOST_RIVALS);
    const views = shown.map((other) => (other === element ? { target, keys } : alone(other)));
    const described = views.map((view) => view.target);
    const alike = views.filter((view) => identityOf(view.target) === identityOf(target));
    const telling = keys.filter((key) => alike.some((view) => !view.keys.includes(key)));
    const twins = alike.filter((view) => telling.every((key) => view.keys.includes(key))).map((view) => view.target);
    if (twins.length > 1 && twins.includes(target)) target.twin = `${twins.indexOf(target) + 1} of ${twins.length}`;
    const numbered = numberedNamesakes(element, target, described);
    const deciding = decidingText(
      target,
      described.filter((other) => other !== target),
    );
    deciding.push(...telling);
    if (deciding.length) target.record = [...new Set([...(target.record ?? []), ...deciding])];
    const unlike = [...new Set([...numbered, ...(target.record ? [] : relativesOf(element, target.name ?? ""))])];
    if (unlike.length) target.unlike = unlike;
    const despite = cdpReplay.busy.signs(element);
    if (despite.length) target.despite = despite;
    if (target.id && !selectors.isSteady(target.id.replace(/\d+/g, ""))) delete target.id;
    target.selectors = selectors.forElement(element, found.length <= 1 && !thinned);
    return target;
  }

  /**
   * @param {number} ref
   * @returns {Fingerprint | null} null if the element has left the page
   */
  function byRef(ref) {
    const element = cdpReplay.elementOf(ref);
    return element && describeElement(element);
  }

  return { element: describeElement, byRef, lookAlikes };
})();
cdpReplay.add("describe", rivalsScript);
