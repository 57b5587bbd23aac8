// The elements that the matcher chooses among. The page only describes; it never decides.
const candidatesScript = (() => {
  const { aria, reading, record, selectors, describe } = cdpReplay;
  const { BUTTON, CONTROL, FIELD, HEADING } = reading;
  const MOST = 300;
  const OPENER =
    "[aria-haspopup]:not([aria-haspopup=false]), [aria-expanded=false], details:not([open]) > summary, [role=tab], [popovertarget]";
  const CUT_AT = 40;
  const POP_UP = "[role=alert], [class*=banner i], [class*=cookie i], [class*=consent i], [class*=notice i], [id*=cookie i], [popover]";
  const LARGEST_POP_UP = 300;
  const MOST_LINKS_OF_A_NOTICE = 2;
  /** @type {Map<string, number>} */
  const addresses = new Map();

  /** @param {Element} element */
  function addressOf(element) {
    if (!(element instanceof HTMLAnchorElement) || !describe.hrefOf(element)) return 0;
    if (!addresses.has(element.href)) addresses.set(element.href, addresses.size + 1);
    return addresses.get(element.href) ?? 0;
  }

  /**
   * @param {Element} element
   * @param {Fingerprint} [wanted]
   */
  function candidate(element, wanted) {
    const { target, cells, keys, container } = describe.alone(element);
    const text = aria.squash(element.textContent);
    const expected = wanted?.record?.length ?? 0;
    return {
      ref: cdpReplay.refOf(element),
      target,
      visible: reading.isVisible(element),
      inert: !element.matches(`${CONTROL}, [tabindex]`) && !describe.invitesPress(element),
      opens: element.matches(OPENER),
      cells:
        expected && !cells.length
          ? record.surroundings(element, expected)
          : [...cells, ...keys.flatMap((key) => ["", key])],
      recordRef: container ? cdpReplay.refOf(container) : 0,
      isInShownRecord: container !== undefined && reading.isVisible(container),
      leads: text !== "" && (!container || aria.squash(container.textContent?.trimStart().slice(0, 2000)).startsWith(text)),
      address: addressOf(element),
      parts: element.childElementCount
        ? reading.cells(element, { limit: 6 }).map((cell) => cell.text)
        : [],
    };
  }

  /**
   * A recorded selector is only evidence, so one that no longer parses is no evidence.
   * @param {string} selector
   * @returns {Element[]}
   */
  function matchesOf(selector) {
    try {
      return selectors.query(selector).slice(0, 20);
    } catch {
      return [];
    }
  }

  /**
   * The most promising elements of a page that has too many to describe.
   * @param {Element[]} pool
   * @param {Fingerprint} target
   * @param {string} clue
   */
  function shortlist(pool, target, clue) {
    if (pool.length <= MOST) return pool;
    const said = [target.name, target.text, target.hint, target.id, target.test_id, target.field_name]
      .join(" ")
      .toLowerCase();
    const words = [...new Set(said.match(/[\p{L}\p{N}]{2,}/gu))];
    /** @param {Element} element */
    function promise(element) {
      const marks = ["id", "name", "aria-label", "placeholder", "title", "value", "data-testid"].map((name) =>
        element.getAttribute(name),
      );
      const text = [element.textContent?.slice(0, 200), aria.labelsOf(element)[0]?.textContent, ...marks]
        .join(" ")
        .toLowerCase();
      const inRecord =
        clue && element.closest("tr, li, article, [role=row]")?.textContent?.toLowerCase().includes(clue.toLowerCase());
      const sameLink = target.href && element.getAttribute("href")?.includes(target.href);
      return (
        words.filter((word) => text.includes(word)).length +
        (inRecord ? 2 : 0) +
        (sameLink ? 2 : 0) +
        (element.localName === target.tag ? 0.5 : 0)
      );
    }
    return pool
      .map((element) => ({ element, worth: promise(element) }))
      .sort((a, b) => b.worth - a.worth)
      .slice(0, MOST)
      .map((entry) => entry.element);
  }

  /**
   * Whatever could be the target on a page that has changed.
   * @param {Fingerprint} target
   * @returns {Element[]}
   */
  function everyLikely(target) {
    const word = (target.name || target.text || "").toLowerCase().match(/[\p{L}\p{N}]+/u)?.[0] ?? "";
    const plain = !["a", "button", "input", "select", "textarea"].includes(target.tag ?? "");
    /** @param {Element} element */
    const says = (element) =>
      [...element.childNodes].some(
        (node) => node.nodeType === Node.TEXT_NODE && node.nodeValue?.toLowerCase().includes(word),
      );
    return selectors
      .deep(document, ":not(html, head, head *, script, style, option, [type=hidden])")
      .flatMap((element) => {
        if (element.matches(`${CONTROL}, [onclick]`) || (plain && element.localName === target.tag)) return [element];
        const meant = word && says(element) ? describe.interactiveAncestor(element) : null;
        return meant && (meant.localName !== "label" || target.tag === "label") ? [meant] : [];
      })
      .concat(target.tag === "option" ? selectors.deep(document, "option") : []);
  }

  /**
   * @param {Element} a
   * @param {Element} b
   */
  const inDocumentOrder = (a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1);

  /**
   * @param {Fingerprint} target
   * @param {Query} query
   */
  function forFingerprint(target, { clue = "", thorough, onlyResults }) {
    const pool = new Set(/** @type {Element[]} */ (describe.lookAlikes(target, clue).found.slice(0, MOST)));
    const headings = thorough || target.heading ? [...cdpReplay.context.headings("h1"), ...cdpReplay.context.headings("h2")] : [];
    if (!thorough && (target.path || target.name || target.text))
      return [...pool].map((element) => ({ ...candidate(element, target), headings }));
    /** @type {Element[][]} */
    const selected = (target.selectors ?? []).map(matchesOf);
    const more = [...selected.flat(), ...(thorough && !onlyResults ? shortlist([...new Set(everyLikely(target))], target, clue) : [])];
    const topic = aria.squash(`${document.title} ${document.querySelector("h1")?.textContent ?? ""}`).slice(0, 200);
    const section = target.within
      ?.find((entry) => entry.startsWith("section: "))
      ?.slice(9)
      .replace(/(?<!\s)\s*\(\d+\)$/, "");
    const sectionRemains =
      Boolean(section) &&
      selectors
        .deep(document, HEADING)
        .some((heading) => aria.squash(heading.textContent).startsWith(section ?? ""));
    const hits = new Set(thorough ? describe.likelyHits(target) : []);
    const all = [...new Set([...pool, ...more, ...hits])];
    if (all.every((element) => element.getRootNode() === document)) all.sort(inDocumentOrder);
    /** @param {Element} element */
    function withChoice(element) {
      const described = candidate(element, target);
      const { tag, name, text } = described.target;
      return { ...described, choice: tag === target.tag && !hits.has(element) ? describe.choiceShown(element, name || text || "") : "" };
    }
    return all.map((element) => ({
      ...withChoice(element),
      selected:
        selected.filter((matches) => matches.length === 1 && matches[0] === element).length / (selected.length || 1),
      topic,
      headings,
      sectionRemains,
      isBuiltAlike: hits.has(element),
    }));
  }

  /**
   * @param {string} wanted a hint or a label, which other recorders cut short
   * @returns {(text: string | null) => boolean}
   */
  function saying(wanted) {
    /** @param {string | null} text */
    const plain = (text) =>
      aria
        .squash(text)
        .toLowerCase()
        .replace(/(?<![\s:*：])[\s:*：]+$/, "");
    const cut = [...wanted].length === CUT_AT;
    return (text) => plain(text) === plain(wanted) || (cut && plain(text).startsWith(plain(wanted)));
  }

  /** @param {string} hint */
  function byHint(hint) {
    const says = saying(hint);
    return selectors
      .deep(document, `:is(${CONTROL}):not([type=hidden], option)`)
      .filter(
        (element) =>
          ["placeholder", "name", "aria-label", "id", "title"].some((name) => says(element.getAttribute(name))) ||
          (element.matches(FIELD) && says(aria.name(element, { values: false }))),
      );
  }

  /**
   * @param {string} label an element's text, or prose that quotes it
   * @returns {Element[]}
   */
  function byLabel(label) {
    const says = saying(label);
    /** @param {Element} element */
    const isNamed = (element) =>
      says(aria.name(element, { values: false })) || (!element.matches(FIELD) && says(element.textContent));
    const controls = selectors.deep(document, CONTROL).filter(isNamed);
    if (controls.length) return controls;
    const texts = selectors
      .deep(document, ":not(html, head, head *, script, style)")
      .filter((element) => says(element.textContent));
    const quoted = /["“「]([^"“”「」]+)["”」]/.exec(label)?.[1];
    if (!texts.length && quoted) return byLabel(quoted);
    return [
      ...new Set(
        texts
          .filter((element) => !texts.some((other) => other !== element && element.contains(other)))
          .map(describe.interactiveAncestor),
      ),
    ];
  }

  /** @param {Query} query */
  function forHandWritten({ selector, alternatives = [], hint, label, thorough }) {
    /** @type {Record<string, Element[]>} */
    const ways = { selector: selector ? selectors.query(selector) : [] };
    if (ways.selector.length !== 1 || thorough)
      Object.assign(ways, { hint: hint ? byHint(hint) : [], label: label ? byLabel(label) : [] });
    if (ways.hint)
      for (const [index, other] of alternatives.entries()) ways[`alternative ${index + 1}`] = matchesOf(other);
    /** @param {Element[]} found */
    const first = (found) => [...found.filter(reading.isVisible).slice(0, 20), ...found.slice(0, 5)];
    const narrowed = ways.selector.filter((element) => ways.hint?.includes(element) || ways.label?.includes(element));
    return [...new Set([narrowed, ...Object.values(ways)].flatMap(first))].map((element) => ({
      ...candidate(element),
      by: Object.keys(ways).filter((way) => ways[way].includes(element)),
    }));
  }

  /**
   * Without `thorough`, only what could be an exact match. `onlyResults` adds no more than a search's results.
   * @param {Query} query
   */
  const candidates = (query) => (query.target ? forFingerprint(query.target, query) : forHandWritten(query));

  /**
   * The overlay that `blocker` is a part or the backdrop of.
   * @param {Element} blocker
   * @returns {Element[]}
   */
  function overlayOf(blocker) {
    const chain = reading.ancestry(blocker);
    /** @param {Element} element */
    const floats = (element) => /fixed|absolute|sticky/.test(getComputedStyle(element).position);
    const own =
      chain.find((at) => at.matches(cdpReplay.DIALOG)) ??
      chain.find((at) => getComputedStyle(at).position === "fixed") ??
      chain.findLast(floats);
    if (own && controlsIn(own).length) return [own];
    const dialogs = selectors.deep(document, cdpReplay.DIALOG).filter(reading.isVisible);
    if (dialogs.length) return dialogs.slice(-1);
    return [own?.nextElementSibling, own?.previousElementSibling].flatMap((beside) =>
      beside && floats(beside) ? [beside] : [],
    );
  }

  /**
   * @param {Element} overlay
   * @returns {Element[]}
   */
  const controlsIn = (overlay) =>
    selectors
      .deep(overlay, `${BUTTON}, a, [role=link], input[type=button], input[type=submit], [onclick], [class*=close i]`)
      .filter(reading.isVisible);

  /**
   * The controls of the overlay that covers a target, each with what the overlay says.
   * @param {Element} blocker the element that took the hit test
   */
  function overlayControls(blocker) {
    return overlayOf(blocker).flatMap((overlay) => {
      const says = reading.textOf(overlay, 400);
      const controls = controlsIn(overlay).slice(0, 40);
      return controls
        .filter(
          (control) =>
            control.matches(CONTROL) ||
            !controls.some((other) => other !== control && (other.contains(control) || control.contains(other))),
        )
        .map((control) => ({ ...candidate(control), says }));
    });
  }

  /**
   * How many controls the dialog, banner or floating box around a control has. 0 if it is in none.
   * @param {Element} control
   */
  function popUpControls(control) {
    const small = reading.ancestry(control).slice(1).filter((at) => !at.getElementsByTagName("*")[LARGEST_POP_UP]);
    const popUp =
      small.find((at) => at.matches(cdpReplay.LIKELY_DIALOG)) ??
      small.findLast((at) => at.matches(POP_UP) || getComputedStyle(at).position === "fixed");
    if (!popUp || control.closest("nav, tr, [role=menu], [role=listbox]")) return 0;
    const others = selectors.deep(popUp, CONTROL).filter((other) => other !== control && reading.isVisible(other));
    // A notice's "Read more" is no answer to it. A side bar has many links.
    const links = describe.hrefOf(control) ? [] : others.filter((other) => other.matches("a[href]:not([href^='#'], [href^=javascript])"));
    return 1 + others.length - (links.length <= MOST_LINKS_OF_A_NOTICE ? links.length : 0);
  }

  const hasServiceWorker = async () => Boolean(await navigator.serviceWorker?.getRegistration());

  return { candidates, hasServiceWorker, overlayControls, popUpControls };
})();
cdpReplay.add("describe", candidatesScript);
