// Going further in the list that a target's row belongs to: the controls around it, and scrolling as fast as it draws.
const pagingScript = (() => {
  const { aria, reading, selectors, describe, wait } = cdpReplay;
  const PRESSABLE = "a, button, [role=button], [role=link], input:is([type=submit], [type=button], [type=image]), [onclick], [class*=next i], [class*=prev i]";
  const ROW = "tr, li, [role=row], [role=listitem]";
  const OFF = ":disabled, [aria-disabled=true], [inert], .disabled, [class*=-disabled]";
  const CURRENT = "[aria-current]:not([aria-current=false]), [class*=active i], [class*=current i], [class*=selected i], :disabled";
  const LOADING = cdpReplay.lexicon.phrases("message.loading");
  const LONGEST_NAME = 50;
  const LONGEST_PAGER = 200;
  const MOST_CONTROLS = 200;
  const MOST_LEVELS = 7;
  const STRIDE = 0.8;
  /** @type {{row: Element, top: number, text: string | null} | null} */
  let beforeScroll = null;

  /**
   * A control that shows only under the pointer still stands for its row.
   * @param {Fingerprint} target
   */
  const rowsLike = (target) =>
    describe.builtLike(target).flatMap((control) => {
      const shown = reading.isVisible(control) ? control : control.closest(ROW);
      return shown && reading.isVisible(shown) ? [shown] : [];
    });

  /**
   * The element that has the rows, and those of its children that are rows.
   * @param {Fingerprint} target
   */
  function listOf(target) {
    const chains = rowsLike(target).map(reading.ancestry);
    if (!chains.length) return null;
    const last = chains[chains.length - 1];
    const list = (chains.length > 1 ? chains[0].find((at) => last.includes(at)) : last[0].closest(ROW)?.parentElement) ?? document.body;
    const rows = new Set(chains.map((chain) => chain[chain.includes(list) ? chain.indexOf(list) - 1 : chain.length - 1]));
    return { list, rows, count: chains.length };
  }

  /**
   * What tells one part of the list from the next, and the page from another.
   * @param {Fingerprint} target
   */
  function position(target) {
    const found = listOf(target);
    const text = [...(found?.rows ?? [])].map((row) => row?.textContent).join("");
    let digest = 0;
    for (let index = 0; index < text.length; index++) digest = (Math.imul(digest, 31) + text.charCodeAt(index)) | 0;
    const ticked = found?.list.querySelectorAll("input:checked, [aria-checked=true], [aria-selected=true]").length ?? 0;
    return { rows: found?.count ?? 0, digest, ticked, heading: cdpReplay.context.mainHeadings().join(" | ") };
  }

  /** @param {Element} element */
  const marksOf = (element) => ["id", "class", "aria-label", "data-testid"].map((name) => element.getAttribute(name) ?? "").join(" ");

  /**
   * @param {Element} control
   * @param {number} level how far out from the list it stands
   */
  function described(control, level) {
    const name = describe.nameOf(control) || reading.textOf(control, LONGEST_NAME + 1);
    if (name.length > LONGEST_NAME) return [];
    const chain = reading.ancestry(control).slice(0, 4);
    const pager = chain.findLast((at) => aria.squash(at.textContent).length < LONGEST_PAGER && !at.querySelector("table, h1")) ?? control;
    const numbers = [...pager.querySelectorAll("*")].slice(0, 100).filter((at) => !at.childElementCount && /^\d+$/.test(aria.squash(at.textContent)));
    /** @param {number} pages */
    function isFromCurrent(pages) {
      const other = numbers.find((at) => Number(at.textContent) === Number(/^\D*(\d+)$/.exec(name)?.[1]) - pages);
      return other && (!other.closest(PRESSABLE) || other.matches(CURRENT) || other.parentElement?.matches(CURRENT));
    }
    const form = control instanceof HTMLButtonElement || control instanceof HTMLInputElement ? control.form : null;
    const isOff = chain.slice(0, 2).some((at) => at.matches(OFF)) || getComputedStyle(control).pointerEvents === "none";
    return {
      ref: cdpReplay.refOf(control),
      level,
      name,
      own: `${marksOf(control)} ${control.firstElementChild ? marksOf(control.firstElementChild) : ""}`,
      marks: chain.map((at) => `${at.localName} ${marksOf(at)}`).join(" "),
      around: reading.textOf(pager, LONGEST_PAGER),
      href: (control.getAttribute("href") ?? "").slice(0, 500),
      rel: control.matches("[rel~=next]") ? 1 : control.matches("[rel~=prev]") ? -1 : 0,
      numbersBeside: numbers.length,
      fromCurrent: [1, -1].find(isFromCurrent) ?? 0,
      posts: form?.getAttribute("method")?.toLowerCase() === "post" && /submit|image/.test(/** @type {HTMLInputElement} */ (control).type),
      enabled: !isOff,
    };
  }

  /**
   * The controls around the list and outside its rows, nearest first. A lone record is no list.
   * @param {Fingerprint} target
   */
  function controls(target) {
    const found = listOf(target);
    if (!found || found.count < 2) return [];
    /** @type {Map<Element, number>} */
    const levels = new Map();
    for (const [level, part] of [...reading.ancestry(found.list), document.body].slice(0, MOST_LEVELS).entries()) {
      for (const control of selectors.deep(part, `:is(${PRESSABLE}):not([aria-haspopup]:not([aria-haspopup=false]))`)) {
        if (levels.size >= MOST_CONTROLS || levels.has(control) || control.querySelector("a, button")) continue;
        if (!reading.ancestry(control).some((at) => found.rows.has(at)) && reading.isVisible(control)) levels.set(control, level);
      }
      if (part.matches(cdpReplay.DIALOG)) break;
    }
    return [...levels].flatMap(([control, level]) => described(control, level));
  }

  /**
   * @param {string} selector `page`, a list's selector, or nothing for whatever scrolls the rows
   * @param {Fingerprint} target
   */
  function scrollerOf(selector, target) {
    if (selector === "page") return document.scrollingElement;
    if (selector) {
      const found = selectors.query(selector);
      return found.length === 1 ? found[0] : null;
    }
    const rows = rowsLike(target);
    const scrolls = (/** @type {Element} */ at) => at.scrollHeight > at.clientHeight + 20 && /auto|scroll/.test(getComputedStyle(at).overflowY);
    return rows.length < 2 ? null : (reading.ancestry(rows[0]).find(scrolls) ?? document.scrollingElement);
  }

  /**
   * The rows that have their content. Where it is not known how one is built, any text will do.
   * @param {Element} scroller
   * @param {Fingerprint} target
   */
  function drawnRows(scroller, target) {
    const alike = rowsLike(target).filter((row) => scroller === document.scrollingElement || reading.ancestry(row).includes(scroller));
    const rows = alike.length ? alike : selectors.deep(scroller, "*").filter((at) => !at.childElementCount && at.checkVisibility());
    const isWordless = alike.length > 0 && !target.text && !alike.some((row) => row.textContent?.trim());
    return rows.filter((row) => isWordless || (/[\p{L}\p{N}]/u.test(row.textContent ?? "") && !LOADING.test((row.textContent ?? "").slice(0, 40))));
  }

  /** @param {Element} scroller */
  const topOf = (scroller) => (scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top);

  /**
   * Until the list has drawn its rows as far down as the next scroll would hide. Says whether it has.
   * @param {string} selector
   * @param {Fingerprint} target
   * @param {number} limitMs
   */
  function awaitRows(selector, target, limitMs) {
    return wait.until(() => {
      const scroller = scrollerOf(selector, target);
      if (!scroller) return Boolean(selector);
      // Some grids keep their rows in place, and only change what those say.
      const { row, top, text } = beforeScroll ?? {};
      if (row?.isConnected && row.getBoundingClientRect().top === top && scroller.textContent === text) return false;
      if (scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 1) return true;
      const boxes = drawnRows(scroller, target).map((each) => each.getBoundingClientRect());
      const line = topOf(scroller) + STRIDE * scroller.clientHeight;
      const pitch = boxes.length > 1 ? Math.min(Math.abs(boxes[1].top - boxes[0].top), scroller.clientHeight / 2) : 0;
      return boxes.some((box) => Math.max(box.bottom, box.top + pitch) >= line && box.top < line + 2 * scroller.clientHeight);
    }, limitMs);
  }

  /**
   * Scroll most of a screen further. With no selector, also past all the rows that are there already.
   * @param {string} selector
   * @param {Fingerprint} target
   */
  async function scrollOn(selector, target) {
    const scroller = scrollerOf(selector, target);
    if (!scroller) return false;
    const row = drawnRows(scroller, target).at(-1);
    const top = row?.getBoundingClientRect().top ?? 0;
    const before = scroller.scrollTop;
    const stride = Math.max(STRIDE * scroller.clientHeight, selector ? 0 : top - topOf(scroller));
    scroller.scrollTo({ top: before + stride, behavior: "instant" });
    if (Math.abs(scroller.scrollTop - before) < 1) return false;
    beforeScroll = row ? { row, top, text: scroller.textContent } : null;
    await wait.frame();
    return true;
  }

  return { position, controls, awaitRows, scrollOn };
})();
cdpReplay.add("paging", pagingScript);
