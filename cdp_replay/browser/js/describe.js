// An element's fingerprint. The recorder and the player both describe elements with this code.
(() => {
  const { aria, reading, record, context, selectors } = cdpReplay;
  const { BUTTON, CONTROL, FIELD, HEADING, LINK } = /** @type {Record<string, string>} */ (reading);
  const PRESSABLE = `${CONTROL}, label, canvas, [draggable=true]`;
  const HOLDERS = aria.setOf(
    "list listbox region table grid tree treegrid main form group dialog tabpanel menu navigation application log feed",
  );
  const LONGEST_NAME = 100;
  const FEW = 12;
  const MOST_RIVALS = 300;

  /** @typedef {Record<string, any>} Target the keys of `recipe.model.Target` */

  /** @param {Element} element */
  const invitesPress = (element) =>
    /pointer|grab|move/.test(getComputedStyle(element).cursor) || element.hasAttribute("onclick");

  /**
   * The element that a press on `element` was meant for: the button around an icon, the editor around a paragraph.
   * @param {Element} element
   */
  function interactiveAncestor(element) {
    /** @type {Element[]} */
    const chain = reading.ancestry(element);
    const control = chain.find((at) => at.matches(PRESSABLE));
    if (control) return control;
    let meant = chain.findLast((at) => at.localName === "svg" && at.getBoundingClientRect().width <= 64) ?? element;
    for (const parent of chain.slice(chain.indexOf(meant) + 1, chain.indexOf(meant) + 5)) {
      // A list that invites presses on all of its items does not make them one control.
      const isItem = meant.matches("li, tr, td") || record.peersOf(meant).length > 0;
      if (isItem || !invitesPress(parent) || parent.querySelector(CONTROL)) break;
      if (meant.hasAttribute("onclick") || (parent.childElementCount > 1 && !invitesPress(meant))) break;
      meant = parent;
    }
    return meant;
  }

  /**
   * The accessible name without what changes by itself: a picker's choice is dropped and a badge reads as `(3)`.
   * @param {Element} element
   */
  function nameOf(element) {
    /** @type {string} */
    let name = aria
      .name(element, { values: false })
      .replace(/[\ue000-\uf8ff]/g, "")
      .trim();
    if (element.getAttribute("aria-haspopup") === "listbox") name = name.replace(/:.+/, "");
    const badge = /\d\+?$/.test(name) && [...element.querySelectorAll("*")].slice(0, 20).findLast(reading.isBadge);
    const count = badge ? aria.squash(badge.textContent) : "";
    if (count && name !== count && name.endsWith(count)) name = `${name.slice(0, -count.length).trim()} (${count})`;
    return reading.clip(name, LONGEST_NAME);
  }

  /**
   * The text that identifies an element. What a container holds comes and goes, so only its heading does.
   * @param {Element} element
   * @param {string} role
   */
  function textOf(element, role) {
    if (element.matches(CONTROL) || element.localName === "label") return reading.textOf(element, LONGEST_NAME);
    const cells = reading.cells(element, {
      limit: FEW,
      skip: (/** @type {Element} */ at) => at.matches(record.NESTED),
    });
    const scrolls =
      element.scrollHeight > element.clientHeight + 20 && /auto|scroll/.test(getComputedStyle(element).overflowY);
    const holds = HOLDERS.has(role) || scrolls || element.matches("body, html");
    return cells.length && (!holds || cells[0].owner.closest(HEADING)) ? reading.clip(cells[0].text, LONGEST_NAME) : "";
  }

  /**
   * @param {Element} element
   * @returns {Target} its role, name and text
   */
  function wordsOf(element) {
    const role = aria.role(element);
    const name = nameOf(element);
    const text = textOf(element, role);
    /** @param {string} words */
    const letters = (words) => words.replace(/[\s()]/g, "");
    return { role, name, text: letters(name).includes(letters(text)) ? "" : text };
  }

  /**
   * All that tells one wordless icon from the next.
   * @param {Element} element
   */
  function iconOf(element) {
    const icon =
      element.querySelector("use, img, [data-icon], svg[data-testid], i[class], svg[class], span[class*=icon]") ??
      element;
    const file = icon.getAttribute("href") ?? icon.getAttribute("xlink:href") ?? icon.getAttribute("src") ?? "";
    const named = icon.getAttribute("data-icon") ?? selectors.testIdOf(icon);
    const stem = file.startsWith("data:") ? "" : file.replace(/\?.*/, "").split(/[#/]/).at(-1)?.split(".")[0];
    return [named, stem, ...(icon === element ? [] : selectors.steadyClasses(icon).slice(-2))].filter(Boolean);
  }

  /**
   * Where a link goes, without the parts of its query that could be tokens.
   * @param {Element} element
   */
  function hrefOf(element) {
    const written = element.getAttribute("href");
    if (!(element instanceof HTMLAnchorElement) || !written || written === "#" || !/^https?:$/.test(element.protocol))
      return "";
    const hash = element.hash.includes("=") ? "" : element.hash;
    if (written.startsWith("#")) return hash;
    const pairs = element.search
      .slice(1)
      .split("&")
      .filter(
        (pair) =>
          /^[\w-]+=\w{1,12}$/.test(pair) && !/^[^=]*(pw|pass|token|key|code|sig|auth|session|secret)/i.test(pair),
      );
    const query = pairs.length ? `?${pairs.join("&")}` : "";
    return reading.clip(
      (element.origin === location.origin ? "" : element.origin) + element.pathname + query + hash,
      LONGEST_NAME,
    );
  }

  /**
   * Everything about an element that can be told without looking at the rest of the page.
   * @param {Element} element
   * @returns {{target: Target, cells: string[], keys: string[]}} `cells` is all that its record shows
   */
  function alone(element) {
    const words = wordsOf(element);
    const { cells, all, container } = record.around(element);
    const near = context.near(element, container);
    const box = element.getBoundingClientRect();
    const wordless = !words.name && !words.text && !element.matches(FIELD) && element.childElementCount < 4;
    const target = {
      ...words,
      record: cells,
      within: context.within(element),
      near: near === words.name ? "" : near,
      hint: reading.clip(
        aria.squash(
          ["placeholder", "data-placeholder", "title"].map((name) => element.getAttribute(name)).find(Boolean) ??
            (wordless ? element.querySelector("[title]")?.getAttribute("title") : ""),
        ),
        60,
      ),
      tag: element.localName,
      type: element instanceof HTMLInputElement && element.type !== "text" ? element.type : "",
      test_id: selectors.testIdOf(element),
      id: element.getAttribute("id") ?? "",
      field_name: element.getAttribute("name") ?? "",
      href: hrefOf(element),
      classes: [
        ...new Set([...selectors.steadyClasses(element).slice(0, 3), ...(wordless ? iconOf(element) : [])]),
      ].join(" "),
      path: selectors.pathOf(element),
      box: box.width || box.height ? [box.x + scrollX, box.y + scrollY, box.width, box.height].map(Math.round) : [],
    };
    return {
      target: Object.fromEntries(Object.entries(target).filter(([, value]) => value.length)),
      cells: all,
      keys: container ? record.keysOf(element, container) : [],
    };
  }

  /**
   * A quick test that spares most elements the computing of their name. It errs on the side of yes.
   * @param {Element} element
   * @param {string} word in lower case
   */
  function mayRead(element, word) {
    const text = element.textContent ?? "";
    if (text.toLowerCase().includes(word) || element.hasAttribute("aria-labelledby")) return true;
    const stated = ["aria-label", "title", "placeholder", "value", "alt"].map(
      (name) => element.getAttribute(name) ?? "",
    );
    const said = [
      ...stated,
      ...aria.labelsOf(element).map((/** @type {Element} */ label) => label.textContent?.trim() || word),
    ].join("");
    if (said.toLowerCase().includes(word)) return true;
    return (!said && !text.trim()) || element.querySelector("[alt], [aria-label], slot") !== null;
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
   * @param {Target} target
   * @param {string} clue text that the wanted record holds; it thins out a long list
   * @returns {{found: Element[], thinned: boolean}}
   */
  function lookAlikes(target, clue) {
    const label = (target.name || target.text || "").toLowerCase();
    const word = label
      .split(/[\s()]+/)
      .reduce((/** @type {string} */ a, /** @type {string} */ b) => (b.length > a.length || /\d/.test(b) ? b : a), "");
    const tags = target.tag && target.tag !== "*" ? CSS.escape(target.tag) : "*";
    /** @type {Element[]} */
    let pool = selectors.deep(document, target.role && target.tag ? `${tags}, [role], button, a, input` : tags);
    if (word) pool = pool.filter((element) => mayRead(element, word));
    else if (pool.length > FEW && !(target.any_words && !target.classes && !target.id))
      pool = pool.filter((element) => sharesMarks(element, target));
    pool = pool.filter((element) => (!target.role && !target.path) || aria.role(element) === (target.role ?? ""));
    /** @param {Element} element */
    function saysTheSame(element) {
      if (target.any_words) return element.localName === target.tag;
      const { name, text } = wordsOf(element);
      return (name || text).toLowerCase() === label || (!target.name && text !== "" && text.toLowerCase() === label);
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
   * @param {Target} target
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
   * @param {Target} target
   */
  const identityOf = (target) =>
    JSON.stringify([
      [target.record, target.within, target.near, target.hint, target.href, target.text, target.type, target.tag],
      [target.id, target.test_id, target.field_name].map((word = "") => selectors.isSteady(word) && word),
      target.name || target.text ? "" : target.classes,
    ]);

  /**
   * When only a heading or the text beside it tells a control from its look-alikes, that text is its record.
   * @param {Target} target
   * @param {Target[]} rivals
   * @returns {string[]}
   */
  function decidingText(target, rivals) {
    /** @param {Target} one */
    const section = (one) => one.within?.find((/** @type {string} */ entry) => entry.startsWith("section: "))?.slice(9);
    /** @param {Target} one */
    const place = (one) =>
      JSON.stringify([one.record, one.within?.filter((/** @type {string} */ entry) => !entry.startsWith("section: "))]);
    const close = rivals.filter(
      (rival) => place(rival) === place(target) && !(target.href && rival.href === target.href),
    );
    const sameSection = close.filter((rival) => section(rival) === section(target));
    const wordless = !target.name && !target.text;
    const byNear = sameSection.some(
      (rival) => rival.near !== target.near && (!wordless || rival.classes === target.classes),
    );
    return [sameSection.length < close.length && section(target), byNear && target.near].filter(Boolean);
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
    const kind = element.matches("input:not([type=submit], [type=button]), select, textarea")
      ? FIELD
      : `${BUTTON}, ${LINK}, [type=submit], [type=button]`;
    /** @type {Element[]} */
    const others = selectors
      .deep(document, kind)
      .filter(
        (/** @type {Element} */ other) =>
          other.textContent !== name && own.slice(0, 3).some((word) => mayRead(other, word)),
      );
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
   * @param {Element} element
   * @returns {Target}
   */
  function describeElement(element) {
    const { target, keys } = alone(element);
    const { found, thinned } = lookAlikes(target, target.record?.[0] ?? "");
    const shown = found.filter((other) => other === element || reading.isVisible(other)).slice(0, MOST_RIVALS);
    const views = shown.map((other) => (other === element ? { target, keys } : alone(other)));
    const described = views.map((view) => view.target);
    const alike = views.filter((view) => identityOf(view.target) === identityOf(target));
    const telling = keys.filter((key) => alike.some((view) => !view.keys.includes(key)));
    const twins = alike.filter((view) => telling.every((key) => view.keys.includes(key))).map((view) => view.target);
    if (twins.length > 1 && twins.includes(target)) target.twin = `${twins.indexOf(target) + 1} of ${twins.length}`;
    const deciding = decidingText(
      target,
      described.filter((other) => other !== target),
    );
    deciding.push(...telling);
    if (deciding.length) target.record = [...new Set([...(target.record ?? []), ...deciding])];
    const unlike = target.record ? [] : relativesOf(element, target.name ?? "");
    if (unlike.length) target.unlike = unlike;
    if (target.id && !selectors.isSteady(target.id.replace(/\d+/g, ""))) delete target.id;
    target.selectors = selectors.forElement(element, found.length <= 1 && !thinned);
    return target;
  }

  /**
   * What must not change between finding an element and pressing it.
   * @param {Element} element
   */
  function signature(element) {
    const { name, text } = wordsOf(element);
    return { name, text, record: record.around(element).cells };
  }

  /**
   * @param {number} ref
   * @returns {Target | null} null if the element has left the page
   */
  function byRef(ref) {
    const element = cdpReplay.elementOf(ref);
    return element && describeElement(element);
  }

  cdpReplay.describe = {
    element: describeElement,
    byRef,
    interactiveAncestor,
    signature,
    isVisible: reading.isVisible,
    alone,
    hrefOf,
    lookAlikes,
    invitesPress,
  };
})();
