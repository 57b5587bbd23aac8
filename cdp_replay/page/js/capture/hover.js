// Which of the places that the pointer rested on revealed the element that it then pressed.
const captureHoverScript = (() => {
  const { capture } = cdpReplay;
  /** Any other property can hide an element or move it out of reach. */
  const PAINT = /color|^(background|border|outline|text-(decoration|underline)|font|transition|fill|stroke|cursor|filter|--)|shadow/;
  const MOST_STOPS = 60;
  const MOST_NODES = 300;
  const NEAR_PIXELS = 48;

  /**
   * One element that the pointer was on. `styled` is what a :hover rule newly applied to at that moment.
   * @typedef {{element: Element, at: number, hidden: Set<Element>, styled: Element[], after: object | null}} Stop
   */
  /** @type {Stop[]} */
  let trail = [];
  /** @type {Set<Element>} */
  let styledNow = new Set();
  let lastPoint = "";
  let sheets = { key: "", selector: "", unreadable: false };

  /**
   * The selectors by which hovering over one element shows another.
   * @param {CSSRuleList} rules
   * @param {string} outer
   * @returns {Generator<string>}
   */
  function* revealers(rules, outer) {
    for (const rule of /** @type {Iterable<Partial<CSSStyleRule & CSSImportRule>>} */ (rules)) {
      const selector = rule.selectorText?.replaceAll("&", `:is(${outer})`) ?? outer;
      const reaches = /:hover(?:(?!:hover)[^,])*[\s>+~]/.test(selector) && !selector.includes("::");
      if (reaches && [...(rule.style ?? [])].some((name) => !PAINT.test(name))) yield selector;
      const inner = rule.cssRules ?? rule.styleSheet?.cssRules;
      if (inner?.length) yield* revealers(inner, selector);
    }
  }

  /** @param {Document | ShadowRoot} root */
  function readSheets(root) {
    const all = [...root.styleSheets, ...root.adoptedStyleSheets];
    const readable = all.flatMap((sheet) => {
      try {
        return [sheet.cssRules];
      } catch {
        return []; // Another site's sheet.
      }
    });
    const key = readable.map((rules) => rules.length).join() + (root === document ? "" : " shadow");
    if (key !== sheets.key) {
      const selectors = readable.flatMap((rules) => {
        try {
          return [...revealers(rules, "")];
        } catch {
          return []; // It imports another site's sheet.
        }
      });
      sheets = { key, selector: selectors.length ? `:is(${selectors.join()})` : "", unreadable: false };
    }
    sheets.unreadable = readable.length < all.length;
    return sheets;
  }

  /**
   * The largest surroundings of an element that can be looked through without a delay.
   * @param {Element} element
   */
  function surroundings(element) {
    let place = element;
    for (const node of capture.chain(element).slice(1, 6)) {
      if (node.getElementsByTagName("*")[MOST_NODES]) break;
      place = node;
    }
    return place;
  }

  /** @param {Element} place */
  function hiddenIn(place) {
    /** @type {Set<Element>} */
    const hidden = new Set();
    // Menus are often kept at the end of the body, away from what opens them.
    const portals = [document.body?.lastElementChild ?? place];
    while (portals.length < 12 && portals[0].previousElementSibling) portals.unshift(portals[0].previousElementSibling);
    const pending = [place];
    for (const node of pending) {
      if (!capture.isShown(node) && !node.matches("slot, option")) hidden.add(node);
      else if (pending.length + node.childElementCount < MOST_NODES) pending.push(...node.children);
    }
    for (const node of portals) if (!capture.isShown(node)) hidden.add(node);
    return hidden;
  }

  capture.on("pointerover", (event) => {
    const element = capture.targetOf(event);
    const point = `${event.screenX},${event.screenY}`;
    // When the page moves under a resting pointer, the person has not gone anywhere.
    if (!element || event.buttons || point === lastPoint) return;
    const place = surroundings(element);
    const { selector } = readSheets(/** @type {Document | ShadowRoot} */ (element.getRootNode()));
    const styled = selector ? [...place.querySelectorAll(selector)] : [];
    const fresh = styled.filter((node) => !styledNow.has(node));
    styledNow = new Set(styled);
    trail = trail.slice(-MOST_STOPS);
    trail.push({ element, at: capture.now(), hidden: hiddenIn(place), styled: fresh, after: capture.last });
  });
  capture.on("pointermove", (event) => (lastPoint = `${event.screenX},${event.screenY}`));

  /**
   * @param {Element} trigger
   * @param {Element} revealed
   */
  function isBeside(trigger, revealed) {
    const [a, b] = [trigger.getBoundingClientRect(), revealed.getBoundingClientRect()];
    const gap = Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
    return gap <= NEAR_PIXELS;
  }

  /**
   * What a script, or a sheet that cannot be read, showed while the pointer was at this stop.
   * @param {Stop} stop
   * @param {number} left when the pointer went on
   * @param {Element[]} ancestors
   */
  function shownDuring(stop, left, ancestors) {
    if (!stop.element.isConnected || stop.element.matches("html, body")) return undefined;
    const shown = ancestors.findLast((node) => {
      const at = capture.addedAt(node);
      return stop.hidden.has(node) || (at >= stop.at && at <= left);
    });
    if (!shown || capture.holds(shown, stop.element)) return undefined;
    const floating = ancestors.slice(0, ancestors.indexOf(shown) + 1).findLast(floats);
    const related = capture.chain(stop.element).slice(0, 3).some((node) => node === cdpReplay.parentOf(shown));
    const beside = floating ? isBeside(stop.element, ancestors[0]) || isBeside(stop.element, floating) : related;
    return beside && !capture.closest(ancestors[0], cdpReplay.DIALOG)?.contains(shown) ? shown : undefined;
  }

  /** @param {Element} element */
  const floats = (element) => ["absolute", "fixed"].includes(getComputedStyle(element).position);

  /**
   * With no rule to go by: a box that hangs outside its parent, and that the pointer reached by way of that parent.
   * @param {Stop} stop
   * @param {Element[]} ancestors
   */
  function hangingFrom(stop, ancestors) {
    const shown = ancestors.find((node) => getComputedStyle(node).position === "absolute");
    const parent = shown?.parentElement;
    if (!shown || !parent || capture.holds(shown, stop.element) || !capture.holds(parent, stop.element)) return undefined;
    const [inner, outer] = [shown.getBoundingClientRect(), parent.getBoundingClientRect()];
    return inner.top >= outer.bottom - 4 || inner.left >= outer.right - 4 ? shown : undefined;
  }

  /**
   * The part of a menu that is there before it opens.
   * @param {Element} rested
   * @param {Element} revealed
   */
  function handleOf(rested, revealed) {
    const inside = capture.holds(revealed, rested);
    if (!inside && !capture.holds(rested, revealed)) return cdpReplay.describe.interactiveAncestor(rested) ?? rested;
    for (const holder of inside ? capture.chain(revealed).slice(1, 4) : [rested]) {
      const parts = [...holder.children].filter((part) => !capture.holds(part, revealed) && capture.isShown(part));
      const handle = parts.find((part) => part.textContent?.trim() && !styledNow.has(part));
      const hasOwnText = [...holder.childNodes].some((node) => node instanceof Text && node.data.trim());
      if (hasOwnText || handle) return hasOwnText ? holder : handle;
    }
    return inside ? cdpReplay.parentOf(revealed) : rested;
  }

  /**
   * Describe a handle as it reads while its menu is closed.
   * @param {Element} handle
   * @param {Element} revealed
   */
  function aboutClosed(handle, revealed) {
    const about = capture.about(handle);
    if (!capture.holds(handle, revealed)) return about;
    const own = [...handle.childNodes].filter((node) => !node.contains(revealed)).map((node) => node.textContent);
    const text = own.join("").replace(/\s+/g, " ").trim();
    const menu = (revealed.textContent ?? "").replace(/\s+/g, "").slice(0, 8);
    /** @param {string} words */
    const stale = (words) => Boolean(menu) && words.replace(/\s+/g, "").includes(menu);
    for (const key of /** @type {const} */ (["name", "text"])) if (stale(about.target[key] ?? "")) about.target[key] = text;
    about.target.selectors = about.target.selectors?.filter((selector) => !stale(selector));
    return about;
  }

  /**
   * Report the hovers that `element` depends on, outermost first.
   * @param {Element} element
   */
  function reportHovers(element, end = trail.length) {
    const ancestors = capture.chain(element);
    for (let index = end - 1; index >= 0 && trail[index].after === capture.last; index--) {
      const stop = trail[index];
      const styled = stop.styled.find((node) => ancestors.includes(node) && !isDecoration(node, stop));
      const scripted = styled ? undefined : shownDuring(stop, trail[index + 1]?.at ?? capture.now(), ancestors);
      const revealed = styled ?? scripted ?? (sheets.unreadable ? hangingFrom(stop, ancestors) : undefined);
      const handle = revealed && handleOf(stop.element, revealed);
      if (!revealed || !handle?.isConnected || handle === element) continue;
      reportHovers(handle, index + 1 === end && end < trail.length ? index : index + Number(!styled));
      const revealedAt = scripted ? Math.max(stop.at, capture.addedAt(scripted)) : 0;
      const about = aboutClosed(handle, revealed);
      const inRecord = Boolean(styled && cdpReplay.record.around(element).container?.contains(handle));
      capture.emit({ kind: "hover", id: capture.newId(), at: stop.at, revealed_at: revealedAt, in_record: inRecord, ...about });
      return;
    }
  }

  /**
   * Whether a :hover rule only dresses up something that was in view before the pointer came.
   * @param {Element} node
   * @param {Stop} stop
   */
  function isDecoration(node, stop) {
    const control = capture.closest(node, capture.BUTTONS);
    // A table's rows and cells were in view too, whatever a rule for the hovered table or row does to them.
    if (node.matches("td, th, tr, [role=row], [role=cell], [role=gridcell]")) return capture.holds(node, stop.element);
    return Boolean(control && control !== node && capture.holds(control, stop.element));
  }

  return { reportHovers };
})();
cdpReplay.add("capture", captureHoverScript);
