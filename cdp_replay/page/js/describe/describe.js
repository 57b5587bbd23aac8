// What can be told of an element by itself. The recorder and the player both describe elements with this code.
const describeScript = (() => {
  const { aria, reading, record, context, selectors } = cdpReplay;
  const PRIVATE_PAIR = new RegExp(`^[^=]*${cdpReplay.lexicon.pattern("request.private")}`, "i");
  const { CONTROL, FIELD, HEADING } = reading;
  const PRESSABLE = `${CONTROL}, label, canvas, [draggable=true]`;
  const HOLDERS = aria.setOf(
    "list listbox region table grid tree treegrid main form group dialog tabpanel menu navigation application log feed",
  );
  const LONGEST_NAME = 100;
  const FEW = 12;

  /** @param {Element} element */
  const invitesPress = (element) =>
    /pointer|grab|move/.test(getComputedStyle(element).cursor) || element.hasAttribute("onclick");

  /**
   * A search marks the letters that it matched, as in `<b>Ber</b>lin`.
   * @param {Element} element
   */
  function splitsAWord(element) {
    const [before, after] = [element.previousSibling?.nodeValue ?? "", element.nextSibling?.nodeValue ?? ""];
    const isLetters = element.matches("b, strong, em, mark, u") && /^\p{L}+$/u.test(element.textContent ?? "");
    return isLetters && (/\p{L}$/u.test(before) || /^\p{L}/u.test(after));
  }

  /**
   * The element that a press on `element` was meant for: the button around an icon, the editor around a paragraph.
   * @param {Element} element
   */
  function interactiveAncestor(element) {
    const chain = reading.ancestry(element);
    const control = chain.find((at) => at.matches(PRESSABLE));
    if (control) return control;
    let meant = chain.findLast((at) => at.localName === "svg" && at.getBoundingClientRect().width <= 64) ?? element;
    if (splitsAWord(meant) && !meant.hasAttribute("onclick")) meant = chain[chain.indexOf(meant) + 1] ?? meant;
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
   * A number that is set off from a control's words by more than emphasis. Days and steps are too, and they count up.
   * @param {Element} part
   * @param {Element} control
   */
  function isDrawnAsCount(part, control) {
    if (!/^\d{1,3}(?:(?:,\d{3})*\+?|(?:[.,]\d)?k)$/i.test(aria.squash(part.textContent))) return false;
    const [own, around] = [part, control].map((each) => getComputedStyle(each));
    const isPill = own.backgroundColor !== "rgba(0, 0, 0, 0)" || (parseFloat(own.borderTopWidth) > 0 && parseFloat(own.borderRadius) > 0);
    const isPushedAside = around.display.endsWith("flex") && around.flexDirection === "row" && (around.justifyContent === "space-between" || parseFloat(own.marginLeft) > 16);
    const isSmall = own.display.startsWith("inline") && parseFloat(own.fontSize) < parseFloat(around.fontSize) && part.localName !== "sub";
    if (part.localName === "mark" || !(isPill || isPushedAside || isSmall || own.float === "right")) return false;
    const item = control.parentElement?.childElementCount === 1 ? control.parentElement : control;
    const numbers = [item, ...record.peersOf(item)].map((each) => Number(/\d+/.exec(each.textContent ?? "")?.[0])).sort((a, b) => a - b);
    const steps = numbers.slice(1).filter((number, index) => number === numbers[index] + 1);
    return steps.length < 2 || steps.length < numbers.length - 2;
  }

  /**
   * The accessible name without what changes by itself: a picker's choice is dropped and a badge reads as `(3)`.
   * @param {Element} element
   */
  function nameOf(element) {
    let name = aria
      .name(element, { values: false })
      .replace(/[\ue000-\uf8ff]/g, "")
      .trim();
    if (element.getAttribute("aria-haspopup") === "listbox") name = name.replace(/:.+/, "");
    const parts = /^\d|\d[k+]?$/i.test(name) ? [...element.querySelectorAll("*")].slice(0, 20) : [];
    const badge = parts.findLast((part) => reading.isBadge(part) || isDrawnAsCount(part, element));
    const count = badge ? aria.squash(badge.textContent) : "";
    if (count && name !== count && name.endsWith(count)) name = `${name.slice(0, -count.length).trim()} (${count})`;
    else if (badge && name.startsWith(count) && /^ ?\p{L}/u.test(name.slice(count.length)) && isDrawnAsCount(badge, element))
      name = `${name.slice(count.length).trim()} (${count})`;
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
      skip: (at) => at.matches(record.NESTED),
    });
    const scrolls =
      element.scrollHeight > element.clientHeight + 20 && /auto|scroll/.test(getComputedStyle(element).overflowY);
    const holds = HOLDERS.has(role) || scrolls || element.matches("body, html");
    return cells.length && (!holds || cells[0].owner.closest(HEADING)) ? reading.clip(cells[0].text, LONGEST_NAME) : "";
  }

  /** @param {Element} element */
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
          /^[\w-]+=\w{1,12}$/.test(pair) && !PRIVATE_PAIR.test(pair),
      );
    const query = pairs.length ? `?${pairs.join("&")}` : "";
    return reading.clip(
      (element.origin === location.origin ? "" : element.origin) + element.pathname + query + hash,
      LONGEST_NAME,
    );
  }

  /**
   * The unit that stands right beside a field, as in `$ ___` and `___ kg`.
   * @param {Element} field
   */
  function unitOf(field) {
    for (const way of /** @type {const} */ (["nextSibling", "previousSibling"])) {
      let node = field[way];
      while (node && !(node instanceof Element) && (node.nodeType !== Node.TEXT_NODE || !node.textContent?.trim()))
        node = node[way];
      if (node instanceof Element && (node.childElementCount > 1 || node.matches(`${CONTROL}, label`))) continue;
      const text = aria.squash(node?.textContent);
      if ((way === "nextSibling" ? /^[\p{L}\p{Sc}%°]{1,7}$/u : /^(\p{Sc}|[A-Z]{3})$/u).test(text)) return text;
    }
    return "";
  }

  /**
   * Everything about an element that can be told without looking at the rest of the page.
   * @param {Element} element
   * @returns {{target: Fingerprint, cells: string[], keys: string[], container?: Element}} `cells` is all that its record shows
   */
  function alone(element) {
    const words = wordsOf(element);
    const { cells, all, container } = record.around(element);
    const near = context.near(element, container);
    const box = element.getBoundingClientRect();
    const wordless = !words.name && !words.text && !element.matches(FIELD) && element.childElementCount < 4;
    const unit = words.name && element.matches("input:is(:not([type]), [type=text], [type=number])") ? unitOf(element) : "";
    const target = {
      ...words,
      record: cells,
      within: context.within(element),
      near: near === words.name ? "" : near,
      hint: reading.clip(
        aria.squash(
          ["placeholder", "data-placeholder", "title"].map((name) => element.getAttribute(name)).find(Boolean) ??
            (wordless ? element.querySelector("[title]")?.getAttribute("title") : unit),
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
      keys: container ? record.keysOf(element, container, all) : [],
      container,
    };
  }

  /**
   * What must not change between finding an element and pressing it.
   * @param {Element} element
   * @returns {Signature}
   */
  function signature(element) {
    const { name, text } = wordsOf(element);
    return { name, text, record: record.around(element).cells };
  }

  return {
    interactiveAncestor,
    signature,
    isVisible: reading.isVisible,
    alone,
    hrefOf,
    nameOf,
    wordsOf,
    invitesPress,
  };
})();
cdpReplay.add("describe", describeScript);
