// Says how to get from the month that a calendar shows to a day, and what became of the pick.
const datepickerScript = (() => {
  const { calendar, reading, aria } = cdpReplay;
  const BACK = new RegExp(cdpReplay.lexicon.pattern("calendar.back"), "i");
  const FORTH = new RegExp(cdpReplay.lexicon.pattern("calendar.forth"), "i");
  const YEARLY = new RegExp(cdpReplay.lexicon.pattern("calendar.yearly"), "i");
  const NO_PAGER = new RegExp(cdpReplay.lexicon.pattern("calendar.no_pager"), "i");
  const CLOSED_DAY = new RegExp(cdpReplay.lexicon.pattern("calendar.closed_day"), "i");
  const PRESSABLE = "button, a, [role=button], [onclick]";
  const WIDEST_PAGER = 140;

  /** @typedef {ReturnType<typeof calendar.sheets>[number]} Sheet */
  let opener = /** @type {Element | null} */ (null);
  /** The calendars that could be seen, and what the fields held, before the opener was pressed. */
  let before = { roots: /** @type {Element[]} */ ([]), values: new Map(), says: "" };
  let root = /** @type {Element | null} */ (null);
  let goesOn = false;
  let pressed = { cell: /** @type {Element[]} */ ([]), looks: "" };

  /** @param {Element} element */
  const saidBy = (element) => (element instanceof HTMLInputElement ? element.value : aria.squash(element.textContent));

  /**
   * @param {number | null} ref of what opens the calendar
   * @returns {{isNative: boolean, isOpen: boolean, says: string}}
   */
  function begin(ref) {
    const element = ref === null ? null : cdpReplay.elementOf(ref);
    // The end of a range is picked in the calendar that its start left open.
    goesOn = Boolean(element && element === opener && root?.isConnected && calendar.sheets(root).length);
    if (!goesOn) root = null;
    opener = element;
    before = { roots: calendar.sheets().map((sheet) => sheet.root), values: calendar.fieldValues(), says: element ? saidBy(element) : "" };
    return { isNative: Boolean(element?.matches("input[type=date]")), isOpen: goesOn, says: before.says };
  }

  /**
   * @param {Element} one
   * @param {Element} other
   */
  function gapBetween(one, other) {
    const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
    return Math.hypot(Math.max(0, a.left - b.right, b.left - a.right), Math.max(0, a.top - b.bottom, b.top - a.bottom));
  }

  /**
   * The months of the calendar that has opened. One that was there already counts if it is the nearest, or the only one.
   * @param {boolean} takesOld
   * @returns {Sheet[]}
   */
  function shownSheets(takesOld) {
    const known = root?.isConnected ? calendar.sheets(root) : [];
    if (known.length) return known;
    const all = calendar.sheets();
    const fresh = all.filter((sheet) => !before.roots.includes(sheet.root));
    const from = opener;
    const roots = [...new Set((fresh.length || !takesOld ? fresh : all).map((sheet) => sheet.root))];
    if (from?.isConnected) roots.sort((one, other) => gapBetween(one, from) - gapBetween(other, from));
    if (!roots.length || (!from && roots.length > 1)) return [];
    [root] = roots;
    return all.filter((sheet) => reading.ancestry(sheet.body).includes(roots[0]));
  }

  /** @param {Element} element */
  function cluesOf(element) {
    const parts = [element, ...element.querySelectorAll("*")].slice(0, 6);
    const said = parts.flatMap((part) => ["aria-label", "title", "class", "data-action", "data-testid"].map((name) => part.getAttribute(name) ?? ""));
    return [aria.squash(element.textContent), ...said].join(" ").replace(/([a-z])([A-Z])/g, "$1 $2");
  }

  /**
   * The small controls above and beside the days, each with a guess at how many months it moves. A press will tell.
   * @param {Element} widget
   * @param {Sheet[]} sheets
   */
  function pagersOf(widget, sheets) {
    const boxes = sheets.map((sheet) => sheet.body.getBoundingClientRect());
    const [left, right] = [Math.min(...boxes.map((box) => box.left)), Math.max(...boxes.map((box) => box.right))];
    const firstWeek = sheets[0].days[0].getBoundingClientRect().top;
    const figures = new Set(sheets.flatMap((sheet) => sheet.figures.map((figure) => figure.owner)));
    /** @type {Element[]} */
    const controls = [];
    for (const node of calendar.nodesIn(widget, (element) => figures.has(element))) {
      if (!(node instanceof Element) || controls.some((control) => reading.ancestry(node).includes(control))) continue;
      const box = node.getBoundingClientRect();
      const isPlaced = box.width > 0 && box.width < WIDEST_PAGER && (box.bottom <= firstWeek + 2 || box.right <= left + 2 || box.left >= right - 2);
      const invites = getComputedStyle(node).cursor === "pointer" || [BACK, FORTH].some((words) => words.test(node.getAttribute("class") ?? ""));
      if (isPlaced && (node.matches(PRESSABLE) || (invites && !node.querySelector(PRESSABLE) && node.childElementCount < 2))) controls.push(node);
    }
    const pagers = controls.flatMap((control) => {
      const [clues, text, box] = [cluesOf(control), aria.squash(control.textContent), control.getBoundingClientRect()];
      const said = Number(FORTH.test(clues)) - Number(BACK.test(clues));
      const isMute = text.length <= 2 && !/[\p{L}\p{N}]/u.test(text) && !NO_PAGER.test(clues);
      const isOff = control.matches(":disabled, [aria-disabled=true], select, input") || !control.checkVisibility({ visibilityProperty: true, opacityProperty: true });
      if (isOff || /\d/.test(text) || !(said || isMute)) return [];
      const guess = (said || Math.sign(box.left + box.right - left - right)) * (YEARLY.test(clues) ? 12 : 1);
      return [{ control, guess, isSaid: said !== 0, key: `${clues.replace(/(?<!\S)\S*(hover|focus|active|ripple|disabled)\S*|\d+/gi, "").replace(/\s+/g, "")} ${Math.round((box.left - left) / 16)}` }];
    });
    return pagers.toSorted((one, other) => Number(other.isSaid) - Number(one.isSaid));
  }

  /**
   * The list or field of the heading that would take the calendar straight to a year or a month.
   * @param {Element} widget
   * @param {number} shown
   * @param {number} wanted
   * @returns {CalendarJump[]}
   */
  function jumpsIn(widget, shown, wanted) {
    const [year, yearShown] = [Math.floor(wanted / 12), Math.floor(shown / 12)];
    return [...calendar.nodesIn(widget)].flatMap(/** @returns {CalendarJump[]} */ (field) => {
      if (field instanceof HTMLInputElement && field.value === String(yearShown) && Math.abs(wanted - shown) > 12 && !field.disabled) {
        return [{ ref: cdpReplay.refOf(field), text: String(year), isList: false }];
      }
      if (!(field instanceof HTMLSelectElement) || field.disabled) return [];
      const labels = [...field.options].filter((option) => !option.disabled).map((option) => option.label);
      const held = field.selectedOptions[0]?.label ?? "";
      const off = (/** @type {string} */ label) => Math.abs(calendar.yearIn(label) - year);
      const isYears = calendar.yearIn(held) === yearShown && calendar.monthNamed(held) < 0;
      const isMonths = year === yearShown && !calendar.yearIn(held) && calendar.monthNamed(held) === shown % 12;
      const text = isYears ? labels.toSorted((one, other) => off(one) - off(other))[0] : isMonths && labels.find((label) => calendar.monthNamed(label) === wanted % 12);
      return text && text !== held ? [{ ref: cdpReplay.refOf(field), text, isList: true }] : [];
    });
  }

  /** @param {Element} element */
  const aimAt = (element) => ({ ref: cdpReplay.refOf(element), target: cdpReplay.describe.alone(element).target });

  /** @param {Element[]} cell */
  const looksOf = (cell) => cell.map((part) => ["class", "style", "aria-selected", "aria-pressed", "data-selected"].map((name) => part.getAttribute(name))).join();

  /**
   * @param {string} iso
   * @param {boolean} takesOld whether a calendar that was open already will do
   * @returns {CalendarView | null}
   */
  function look(iso, takesOld) {
    const sheets = shownSheets(takesOld);
    if (!sheets.length || !root) return null;
    const [year, month, day] = iso.split("-").map(Number);
    const wanted = year * 12 + month - 1;
    const [sheet] = sheets.toSorted((one, other) => Math.abs(one.month - wanted) - Math.abs(other.month - wanted));
    if (sheet.month !== wanted) {
      const pagers = pagersOf(root, sheets).map(({ control, guess, key }) => ({ ...aimAt(control), guess, key }));
      return { away: wanted - sheet.month, first: sheets[0].month, day: null, pagers, jumps: jumpsIn(root, sheet.month, wanted) };
    }
    const owner = sheet.days[day - 1];
    const others = [sheet.days[day - 2], sheet.days[day]].flatMap((other) => (other ? reading.ancestry(other) : []));
    const cell = reading.ancestry(owner).filter((part) => !others.includes(part)).slice(0, 4);
    const isClosed = cell.some((part) => part.matches(":disabled, [aria-disabled=true]") || [...part.classList].some((name) => CLOSED_DAY.test(name) && !name.includes(":")));
    pressed = { cell, looks: looksOf(cell) };
    const control = cell.find((part) => part.matches(PRESSABLE)) ?? owner;
    return { away: 0, first: sheets[0].month, day: { ...aimAt(control), isClosed }, pagers: [], jumps: [] };
  }

  /**
   * Whether the date has gone where it should. An opener that is a field must show it itself.
   * @param {string} iso
   * @returns {DateTaken}
   */
  function outcome(iso) {
    const fields = [...calendar.fieldValues()].filter(([field]) => !(root && reading.ancestry(field).includes(root)));
    const changed = fields.filter(([field, value]) => before.values.get(field) !== value).map(([field]) => field);
    const own = opener?.isConnected ? opener : null;
    const beside = reading.ancestry(own ?? document.body).slice(0, 4).map((at) => fields.filter(([field]) => at.contains(field))).find((some) => some.length) ?? [];
    const isField = own instanceof HTMLInputElement && !own.matches("[type=button], [type=image]");
    const places = isField && !goesOn ? [own] : [...changed, ...(own ? [own] : []), ...(changed.length ? [] : beside.map(([field]) => field))];
    const right = places.filter((place) => calendar.says(saidBy(place), iso));
    if (right.length) return { state: "shown", texts: [...right, ...changed.filter((field) => calendar.says(field.value, iso))].map(saidBy) };
    const isOpen = Boolean(root?.isConnected && calendar.sheets(root).length);
    const isMarked = pressed.cell.some((part) => !part.isConnected || part.matches("[aria-selected=true]")) || looksOf(pressed.cell) !== pressed.looks;
    const texts = places.filter((place) => place instanceof HTMLInputElement && place.checkVisibility()).map(saidBy);
    // A field may say "Tomorrow", and a range or a calendar with an OK button fills its field only later.
    const contradicts = isOpen ? !isMarked : (isField || changed.length > 0) && texts.some((text) => !text || /\d/.test(text));
    return { state: contradicts ? "other" : isOpen ? "marked" : "untold", texts };
  }

  /** @param {number} ref */
  function selectText(ref) {
    const field = cdpReplay.elementOf(ref);
    if (field instanceof HTMLInputElement) field.focus({ preventScroll: true });
    if (field instanceof HTMLInputElement) field.select();
    return Boolean(field?.matches(":focus"));
  }

  return { begin, look, outcome, selectText };
})();
cdpReplay.add("datepicker", datepickerScript);
