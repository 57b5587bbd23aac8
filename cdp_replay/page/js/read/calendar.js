// Reads a calendar of any make: which month it shows, and where each day is. The recorder and the player share this.
const calendarScript = (() => {
  const { aria, reading } = cdpReplay;
  const DAY = /^\s*(\p{Nd}{1,2})[.日일]?\s*$/u;
  const LANGUAGES =
    "en de fr es it pt nl sv da nb fi pl cs sk hu ro bg ru uk el tr hr sl sr sr-Latn lt lv et ca eu gl is ga cy sq mk " +
    "he ar ar-SY fa hi bn ta ur th vi id ms fil sw ja ko zh";
  const STATED = ["data-date", "data-day", "data-value", "datetime", "aria-label", "title", "abbr"];
  /** A price or a count may stand between one day and the next. */
  const MOST_BETWEEN = 2;
  const BUDDHIST_ERA = 543;
  const HEADER_PIXELS = 240;

  /**
   * @typedef {{number: number, owner: Element}} Figure
   * @typedef {{days: Element[], body: Element, figures: Figure[]}} Grid the days of one month, from the first
   * @typedef {Grid & {month: number, root: Element}} Sheet `month` counts from January of the year 0
   */

  /** @param {string} text */
  const westernDigits = (text) =>
    text.replace(/[٠-٩۰-۹०-९০-৯๐-๙０-９]/g, (digit) => String((digit.charCodeAt(0) - (/[०-৯]/.test(digit) ? 6 : 0)) % 16));

  /** @type {(text: string) => string[]} */
  const tokensOf = (text) => westernDigits(text).toLowerCase().normalize("NFKD").replace(/[\u0300-\u036f]/g, "").match(/\d+|[\p{L}\p{M}]+/gu) ?? [];

  /** @type {Map<string, Map<string, number[]>>} */
  const namesByLanguages = new Map();

  /**
   * The months that each word can be. Languages disagree: `listopad` is October in Zagreb and November in Prague.
   * @param {string} languages
   */
  function monthNames(languages) {
    const names = namesByLanguages.get(languages) ?? new Map();
    if (names.size) return names;
    for (const language of languages.split(" ")) {
      for (const style of /** @type {const} */ ([{ month: "long" }, { month: "short" }, { month: "long", day: "numeric" }])) {
        const format = new Intl.DateTimeFormat(language, { ...style, calendar: "gregory" });
        for (let month = 0; month < 12; month++) {
          const [word = "", more] = tokensOf(format.formatToParts(new Date(2001, month, 15)).find((part) => part.type === "month")?.value ?? "");
          if (more || /^\d*$/.test(word)) continue;
          for (const form of [word, word.slice(0, 3)]) names.set(form, [...new Set([...(names.get(form) ?? []), month])]);
        }
      }
    }
    namesByLanguages.set(languages, names);
    return names;
  }

  /** The page's own languages come first, and spare most pages the time that all of them take. */
  function* monthNamings() {
    const own = /^[a-z]{2,3}\b/.exec(document.documentElement.lang)?.[0];
    yield monthNames([own ?? "en", navigator.language].join(" "));
    yield monthNames(LANGUAGES);
  }

  /** @param {string} token */
  function yearOf(token) {
    const year = /^(1[89]|2[0-6])\d\d$/.test(token) ? Number(token) : 0;
    return year > 2400 ? year - BUDDHIST_ERA : year;
  }

  /** @param {number} month */
  const lengthOf = (month) => new Date(Math.floor(month / 12), (month % 12) + 1, 0).getDate();

  /**
   * The month that a heading names: the name nearest to the year, or else the number beside it.
   * @param {string[]} tokens
   * @param {number} at where the year is
   * @param {number} length how many days the month must have
   */
  function monthAround(tokens, at, length) {
    const nearest = [1, 2, 3, 4, 5].flatMap((away) => [tokens[at - away], tokens[at + away]]).filter(Boolean);
    /** @param {number[]} months */
    const fitting = (months) => months.map((month) => yearOf(tokens[at]) * 12 + month).find((month) => lengthOf(month) === length);
    const figures = tokens.filter((token) => /^\d{1,2}$/.test(token));
    for (const names of monthNamings()) {
      // A word that is far from the year, such as a weekday's `mar`, must not outrank a near one of another language.
      const reach = names === namesByLanguages.get(LANGUAGES) ? nearest : nearest.slice(0, 2);
      const month = fitting(reach.flatMap((token) => names.get(token) ?? []));
      if (month) return month;
    }
    return fitting(nearest.flatMap((token) => (figures.includes(token) && +token >= 1 && +token <= 12 ? [token] : [])).slice(0, 1).map((token) => +token - 1));
  }

  /**
   * What is drawn in an element, through shadow roots and slots.
   * @param {Element} element
   * @param {(element: Element) => boolean} [skip]
   * @returns {Generator<Node>}
   */
  function* nodesIn(element, skip = () => false) {
    for (const child of aria.childrenOf(element)) {
      if (child instanceof Element && (skip(child) || getComputedStyle(child).display === "none")) continue;
      yield child;
      if (child instanceof Element && !child.matches("select, script, style")) yield* nodesIn(child, skip);
    }
  }

  /**
   * Sliding calendars keep the neighbouring months drawn, beyond the edge of their box.
   * @param {Element} day
   */
  function isClipped(day) {
    const { left, width } = day.getBoundingClientRect();
    for (const at of reading.ancestry(day).slice(1)) {
      const [box, style] = [at.getBoundingClientRect(), getComputedStyle(at)];
      if (/hidden|clip/.test(style.overflowX) && box.width > width && (left + width < box.left || left > box.right)) return true;
      if (style.position === "fixed" || (style.position === "absolute" && box.width > 6 * width && at.matches("[role=dialog], [popover]"))) break;
    }
    return false;
  }

  /**
   * A line of eight figures begins with its week's number, and so does a short week just above or below it.
   * @param {Figure[]} figures
   */
  function withoutWeekNumbers(figures) {
    /** @type {{x: number, y: number, figures: Figure[]}[]} */
    const lines = [];
    for (const figure of figures) {
      const { left, top, width, height } = figure.owner.getBoundingClientRect();
      const [line, y] = [lines.at(-1), top + height / 2];
      if (line && Math.abs(line.y - y) < 6) line.figures.push(figure);
      else lines.push({ x: left + width / 2, y, figures: [figure] });
    }
    return lines.flatMap((line, at) => {
      const isNumbered = lines.slice(Math.max(0, at - 1), at + 2).some((other) => other.figures.length === 8 && Math.abs(other.x - line.x) < 8);
      return line.figures.slice(Number(isNumbered));
    });
  }

  /**
   * @param {Figure[]} figures
   * @param {number} second where a 2 is
   * @returns {Element[]}
   */
  function daysFrom(figures, second) {
    const first = figures.slice(Math.max(0, second - 1 - MOST_BETWEEN), second).findLast((figure) => figure.number === 1);
    const days = first ? [first.owner, figures[second].owner] : [];
    for (let at = second; days.length && days.length < 31; ) {
      // What a cell says after its day comes before the next day, so the later of two equals is that.
      const step = figures.slice(at + 1, at + 2 + MOST_BETWEEN).findLastIndex((figure) => figure.number === days.length + 1);
      if (step < 0) break;
      days.push(figures[(at += step + 1)].owner);
    }
    return days;
  }

  /** @param {Element[]} days */
  function standInWeeks(days) {
    const [upper, lower, next] = [days[9], days[16], days[10]].map((day) => day.getBoundingClientRect());
    const across = Math.abs(upper.left + upper.right - lower.left - lower.right) / 2;
    return lower.top > upper.top && across < 8 && Math.abs(next.left - upper.left) > 8;
  }

  /**
   * @param {Element | null} scope by default the whole document
   * @returns {Grid[]}
   */
  function gridsIn(scope) {
    /** @type {Figure[]} */
    const found = [];
    for (const node of scope ? nodesIn(scope) : cdpReplay.textNodes()) {
      const digits = node instanceof Text && node.length < 200 ? DAY.exec(node.data)?.[1] : "";
      const owner = digits && cdpReplay.parentOf(node);
      if (owner && owner.checkVisibility() && !owner.matches("option")) found.push({ number: Number(westernDigits(digits)), owner });
    }
    const figures = found.length < 28 ? [] : withoutWeekNumbers(found);
    /** @type {Grid[]} */
    const grids = [];
    for (const [at, { number }] of figures.entries()) {
      const days = number === 2 ? daysFrom(figures, at) : [];
      if (days.length < 28 || !standInWeeks(days) || !days.some(reading.isVisible) || days.slice(9, 16).every(isClipped)) continue;
      const around = reading.ancestry(days[27]);
      const body = reading.ancestry(days[0]).find((element) => around.includes(element));
      if (!body) continue;
      // The later of two runs that end alike begins nearer to the true first day.
      if (grids.at(-1)?.days[27] === days[27]) grids.pop();
      grids.push({ days, body, figures: figures.filter(({ owner }) => reading.ancestry(owner).includes(body)) });
    }
    return grids;
  }

  /**
   * The month that a day's own markup states.
   * @param {Grid} grid
   */
  function statedMonth({ days }) {
    const cell = reading.ancestry(days[19]).filter((element) => !reading.ancestry(days[20]).includes(element)).slice(0, 4);
    for (const said of cell.flatMap((element) => STATED.map((name) => element.getAttribute(name) ?? ""))) {
      const tokens = tokensOf(said);
      const [day, year] = [tokens.indexOf("20"), tokens.findIndex(yearOf)];
      // `data-date="2031-3-20"` may count its months from 0, so only the standard's form is believed.
      if (day < 0 || year < 0 || !/\p{L}|^\d{4}-\d\d-\d\d/u.test(said)) continue;
      const month = monthAround(tokens.toSpliced(day, 1), year - Number(day < year), days.length);
      if (month) return month;
    }
    return 0;
  }

  /**
   * The words around the days, with what lists and fields for the month and the year hold.
   * @param {Element} holder
   * @param {Grid[]} grids
   */
  function headingIn(holder, grids) {
    const figures = new Set(grids.flatMap((grid) => grid.figures.map((figure) => figure.owner)));
    const texts = [...nodesIn(holder, (element) => figures.has(element))].map((node) => {
      if (node instanceof HTMLSelectElement) return node.selectedOptions[0]?.label ?? "";
      if (node instanceof HTMLInputElement) return yearOf(node.value) ? node.value : "";
      const isAmongDays = node instanceof Text && DAY.test(node.data) && grids.some(({ body }) => body.contains(node));
      return node instanceof Text && !isAmongDays ? node.data : "";
    });
    return tokensOf(texts.join(" "));
  }

  /**
   * @param {Grid} grid
   * @param {Grid[]} grids all that were found with it
   * @returns {Sheet | null}
   */
  function sheetOf(grid, grids) {
    const stated = statedMonth(grid);
    for (const holder of reading.ancestry(grid.body).slice(0, 10)) {
      const inside = grids.filter((other) => reading.ancestry(other.body).includes(holder));
      const tokens = headingIn(holder, inside);
      const years = tokens.flatMap((token, at) => (yearOf(token) ? [at] : []));
      // Beside the heading there may be a "Today: ..." below it, or the chosen date above.
      const own = inside.length > 1 ? (years.length === inside.length ? [years[inside.indexOf(grid)]] : []) : undatedFirst(tokens, years);
      const month = stated || own.map((at) => monthAround(tokens, at, grid.days.length)).find(Boolean);
      if (month && years.length) return { ...grid, month, root: rootOf(holder, grid) };
      if (tokens.length > 150) break;
    }
    return stated ? { ...grid, month: stated, root: rootOf(grid.body, grid) } : null;
  }

  /**
   * A year that belongs to a whole date is no month's heading.
   * @param {string[]} tokens
   * @param {number[]} years
   */
  function undatedFirst(tokens, years) {
    /** @param {number} at */
    const figuresBy = (at) => tokens.slice(Math.max(0, at - 2), at + 3).filter((token) => /^\d{1,2}$/.test(token)).length;
    return years.toSorted((one, other) => figuresBy(one) - figuresBy(other)).slice(0, 1);
  }

  /**
   * The whole widget, with its controls for paging.
   * @param {Element} holder of the heading and the days
   * @param {Grid} grid
   */
  function rootOf(holder, { body }) {
    const days = body.getBoundingClientRect();
    let root = holder;
    for (const parent of reading.ancestry(holder).slice(1)) {
      const box = parent.getBoundingClientRect();
      const floats = /absolute|fixed/.test(getComputedStyle(root).position) && root.getBoundingClientRect().top < days.top - 8;
      const isWide = [...parent.querySelectorAll("input")].some((field) => field.offsetWidth > 100 && !root.contains(field));
      if (floats || isWide || box.height > days.height + HEADER_PIXELS || box.width > 3 * days.width + HEADER_PIXELS) break;
      root = parent;
    }
    return root;
  }

  /**
   * Each month that can be seen and read.
   * @param {Element | null} [scope]
   */
  function sheets(scope = null) {
    const grids = gridsIn(scope);
    return grids.flatMap((grid) => sheetOf(grid, grids) ?? []);
  }

  /**
   * @param {number} month
   * @param {number} day
   */
  const isoOf = (month, day) => new Date(Date.UTC(Math.floor(month / 12), month % 12, day)).toISOString().slice(0, 10);

  /**
   * The date that a press on this element picks. The days that fill up the first and last week are other months'.
   * @param {Element} pressed
   */
  function dayOf(pressed) {
    if (!/^\p{Nd}{1,2}(?!\p{Nd})/u.test(reading.textOf(pressed, 20))) return null;
    const scopes = reading.ancestry(pressed).slice(0, 12).filter((scope) => (scope.textContent ?? "").length < 5000);
    const sheet = scopes.length ? sheets(scopes.at(-1)).find(({ body }) => reading.ancestry(pressed).includes(body)) : null;
    const own = sheet?.figures.filter(({ owner }) => reading.ancestry(owner).includes(pressed)) ?? [];
    if (!sheet || !own.length || own.length > 1 + MOST_BETWEEN) return null;
    const [{ number, owner }] = own;
    const places = [owner, sheet.days[0], sheet.days.at(-1)].map((day) => sheet.figures.findIndex((figure) => figure.owner === day));
    const shift = sheet.days[number - 1] === owner ? 0 : places[0] < places[1] && number > 20 ? -1 : places[0] > places[2] && number < 15 ? 1 : null;
    return shift === null ? null : { day: isoOf(sheet.month + shift, number), root: sheet.root };
  }

  /**
   * Whether a text is that date, in any usual order and language. It may leave the year out.
   * @param {string} text
   * @param {string} iso
   */
  function says(text, iso) {
    const [year, month, day] = iso.split("-").map(Number);
    const tokens = tokensOf(text.slice(0, 200));
    if (tokens.includes(iso.replaceAll("-", ""))) return true;
    const years = tokens.map(yearOf).filter(Boolean);
    const figures = tokens.filter((token) => /^\d{1,2}$/.test(token)).map(Number);
    if ((years.length && !years.includes(year)) || !figures.includes(day)) return false;
    if (figures.toSpliced(figures.indexOf(day), 1).includes(month)) return true;
    for (const names of monthNamings()) if (tokens.some((token) => names.get(token)?.includes(month - 1))) return true;
    return false;
  }

  /**
   * The month, from 0, that an entry in a list of twelve names.
   * @param {string} text
   */
  function monthNamed(text) {
    for (const names of monthNamings()) {
      const months = tokensOf(text).flatMap((token) => names.get(token) ?? []);
      if (months.length) return months[0];
    }
    return -1;
  }

  /** What every field of the page holds, to tell afterwards which one a calendar wrote into. */
  function fieldValues() {
    const fields = cdpReplay.roots().flatMap((root) => [...root.querySelectorAll("input")]);
    return new Map(fields.filter((field) => field.type !== "password").map((field) => [field, field.value]));
  }

  /** @param {string} text */
  const yearIn = (text) => tokensOf(text).map(yearOf).find(Boolean) ?? 0;

  return { sheets, dayOf, says, monthNamed, yearIn, fieldValues, nodesIn };
})();
cdpReplay.add("calendar", calendarScript);
