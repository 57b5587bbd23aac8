// Where the pointer may have to rest before a target shows, or reads as it did under a person's pointer.
const hoveringScript = (() => {
  const { reading, selectors, describe, ready } = cdpReplay;
  const MOST_PLACES = 4;
  const MOST_SUSPECTS = 2000;
  const MOST_LEVELS = 8;
  const PAGE = "main, [role=main]";

  /** @param {string | null} text */
  const letters = (text) => (text ?? "").toLowerCase().replace(/[\s…]/g, "");

  /**
   * Whether scrolling to the element would put it under the pointer.
   * @param {Element} element
   */
  function takesPointer(element) {
    if (!reading.isVisible(element) || getComputedStyle(element).pointerEvents === "none") return false;
    const box = element.getBoundingClientRect();
    if (box.width <= 1 || box.height <= 1) return false;
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    if (x >= 0 && y >= 0 && x < innerWidth && y < innerHeight) {
      return ready.holds(element, /** @type {Document | ShadowRoot} */ (element.getRootNode()).elementFromPoint(x, y));
    }
    // Out of the window, it has either been scrolled away with its surroundings, or been moved away from them.
    return reading.ancestry(element).slice(1, MOST_LEVELS).every((outer) => {
      const around = outer.getBoundingClientRect();
      const scrolls = /auto|scroll/.test(getComputedStyle(outer).overflow);
      return scrolls || !around.width || !around.height || (x >= around.left && x <= around.right && y >= around.top && y <= around.bottom);
    });
  }

  /**
   * The element, or else the nearest one around it that the pointer can reach: resting there hovers its whole record.
   * @param {Element} element
   */
  function placeFor(element) {
    const place = reading.ancestry(element).slice(0, MOST_LEVELS).find(takesPointer);
    return place && !place.matches(PAGE) && !place.matches(":hover") ? place : null;
  }

  /**
   * Those of the elements that score highest.
   * @param {Element[]} elements
   * @param {(element: Element, index: number) => number} score
   * @param {number} least
   */
  function best(elements, score, least) {
    const scores = elements.map(score);
    const top = Math.max(least, ...scores);
    return elements.filter((_, index) => scores[index] === top);
  }

  /**
   * @param {Element[]} elements in document order
   * @param {string[]} cells
   */
  function inRecord(elements, cells) {
    if (!cells.length) return elements;
    return best(elements, (element, index) => {
      const others = [elements[index - 1], elements[index + 1]];
      const own = element.closest("tr, [role=row]") ?? reading.ancestry(element).findLast((outer) => !others.some((other) => other && outer.contains(other)));
      const text = letters((own ?? element).textContent);
      return cells.filter((cell) => text.includes(cell)).length;
    }, 1);
  }

  /**
   * How many of the target's marks an element has, whatever it says. Where it stands is no mark, so twins score alike.
   * @param {Element} element
   * @param {Fingerprint} target
   */
  function marksOf(element, target) {
    const marks = [
      [target.test_id, selectors.testIdOf(element)],
      [selectors.isSteady(target.id ?? "") ? target.id : "", element.getAttribute("id")],
      [target.hint, element.getAttribute("title")],
      [target.href, describe.hrefOf(element)],
      [target.classes, selectors.steadyClasses(element).slice(0, 3).join(" ")],
    ];
    return marks.filter(([was, is]) => was && was === is).length;
  }

  /**
   * A control that a script adds under the pointer is not there yet, but the words of its record are.
   * @param {string[]} cells
   */
  function recordsOf(cells) {
    const saying = selectors.deep(document, "body *:not(script, style, option)").filter((element) => !element.childElementCount && letters(element.textContent) === cells[0]);
    return inRecord(saying.filter(reading.isVisible), cells);
  }

  /**
   * The places to try. With too many of them there are none, since a twin might be among those left out.
   * @param {Query} query
   * @param {boolean} isLastResort also try what has nothing but its tag or its record in common with the target
   * @returns {number[]}
   */
  function places({ target, clue = "" }, isLastResort) {
    if (!target) return [];
    const cells = (target.record ?? []).map(letters).filter(Boolean);
    let suspects = inRecord(describe.lookAlikes(target, clue).found, cells);
    if (!suspects.length && target.tag && (target.name || target.text)) {
      const kin = inRecord(selectors.deep(document, CSS.escape(target.tag)).slice(0, MOST_SUSPECTS), cells);
      suspects = best(kin, (element) => marksOf(element, target), Number(!isLastResort));
    }
    if (!suspects.length && cells.length && isLastResort) suspects = recordsOf(cells);
    if (suspects.length > MOST_PLACES) return [];
    return [...new Set(suspects.flatMap((suspect) => placeFor(suspect) ?? []))].map(cdpReplay.refOf);
  }

  /**
   * For a target that has been found, and that the pointer cannot reach.
   * @param {number} ref
   */
  function placeAround(ref) {
    const element = cdpReplay.elementOf(ref);
    const outer = element && cdpReplay.parentOf(element);
    const place = outer && placeFor(outer);
    return place && cdpReplay.refOf(place);
  }

  return { places, placeAround };
})();
cdpReplay.add("hovering", hoveringScript);
