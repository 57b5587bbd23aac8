// What a page is telling its reader: messages, form errors, a bot check, a sign-in wall, or that a record exists.
const noticesScript = (() => {
  const { lexicon } = cdpReplay;
  const MAX_MESSAGES = 8;
  const MESSAGES =
    "[role=alert], [role=status], [role=alertdialog], [aria-live=polite], [aria-live=assertive], [class*=toast i], " +
    "[class*=snackbar i], [class*=flash i], [class*=alert i], [class*=notice i], .messagelist";
  const ERRORS = "[class*=error i], [class*=invalid-feedback], .alert-danger, .text-danger, .is-danger";
  const ALARMS = ":is([role=alert], [class*=warn i], [class*=problem i]):not([class*=success i], [class*=info i])";
  const CAPTCHA_FRAME =
    /\/recaptcha\/(api2|enterprise)\/(anchor|bframe)|hcaptcha\.com|challenges\.cloudflare\.com|arkoselabs\.com|funcaptcha\.com|captcha-delivery\.com|geetest\.com|\/captcha/i;
  const CAPTCHA_WIDGETS = "[class*=captcha i], [id*=captcha i], [name*=captcha i], .cf-turnstile, [class*=geetest], #challenge-form";
  const NOT_A_ROBOT = new RegExp(lexicon.pattern("challenge.not_a_robot"), "i");
  const SOLVE_CAPTCHA = new RegExp(lexicon.pattern("challenge.solve_captcha"), "i");
  const CAPTCHA_TITLE = new RegExp(lexicon.pattern("challenge.frame_title"), "i");
  const PASSKEY = new RegExp(lexicon.pattern("challenge.passkey"), "i");
  const ASKS_FOR_IT = new RegExp(lexicon.pattern("challenge.asks_for_passkey"), "i");
  const SIGN_IN = lexicon.phrases("control.sign_in", "message.session_over");
  const FIELDS = "input:not([type=hidden]), select, textarea";
  const PRESSABLE = `${FIELDS}, button, canvas, [role=checkbox], [role=button], [role=slider]`;
  const HEADINGS = "h1, h2, h3, legend, [role=heading]";
  const RECORDS = "tr, li, article, dl, [role=row], [role=listitem], [role=article], [class*=card i], [class*=item i], [class~=row]";
  const NEXT_PAGE = 'a[rel~=next], [class*=paginat i] a[href*="="], [aria-label="next page" i]:not(:disabled, [aria-disabled=true])';
  const SHORT_PAGE = 700;
  /** Stands between two inline elements that touch. A value may end there, or go on across it. */
  const SEAM = "\u2063";
  const EMPHASIS = "b, strong, em, i, mark, u, wbr, font, slot";
  const UNREAD = "script, style, noscript, template, textarea, select, input, iframe";

  /** @param {string} text */
  const squeeze = (text) => text.replace(/\s+/g, " ").trim();

  /** @param {Element} element */
  const textOf = (element) => squeeze(element instanceof HTMLElement ? element.innerText : (element.textContent ?? ""));

  /** @param {Element} element */
  function isShown(element) {
    if (!element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
    const box = element.getBoundingClientRect();
    return box.width > 1 && box.height > 1 && box.right + scrollX > 0 && box.bottom + scrollY > 0;
  }

  /** A search of the visible elements of the document and its shadow roots, which are walked once. */
  function searcher() {
    const roots = cdpReplay.roots();
    return (/** @type {string} */ selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]).filter(isShown);
  }

  /**
   * A test that needs no layout, so that the pages which say nothing of the kind cost little.
   * @param {RegExp} words
   */
  const mentions = (words) => words.test(document.body?.textContent ?? "");

  /** @typedef {ReturnType<typeof searcher>} Search */

  /** @param {Element} control */
  function labelOf(control) {
    const field = control instanceof HTMLInputElement ? control : null;
    const caption = field?.type === "submit" ? field.value : "";
    return squeeze(`${field?.labels?.[0]?.textContent ?? ""} ${control.ariaLabel ?? ""} ${caption} ${field ? "" : textOf(control)}`);
  }

  /**
   * The words of a page, or of a modal dialog, that is about one thing. An article that mentions captchas is longer.
   * @param {Search} shown
   */
  function wall(shown) {
    const place = shown(`:is(${cdpReplay.DIALOG}):not(dialog:not(:modal))`).at(-1) ?? document.body;
    const text = place ? textOf(place) : "";
    if (text.length > SHORT_PAGE || place?.querySelector("article")) return { title: "", text: "" };
    return { title: shown(HEADINGS).filter((heading) => place.contains(heading)).map(textOf).join(" ") || text, text };
  }

  /**
   * @param {Search} anywhere
   * @param {Element | null} target
   */
  function hasCaptcha(anywhere, target) {
    // The newsletter form at the foot of a page can have a captcha that stands in nobody else's way.
    const concerns = (/** @type {Element} */ element) => !target || (element.closest("form")?.contains(target) ?? true);
    const shown = (/** @type {string} */ selector) => anywhere(selector).filter(concerns);
    const solved = [...document.querySelectorAll("[name$=captcha-response], [name=cf-turnstile-response]")].some(
      (answer) => /** @type {HTMLInputElement} */ (answer).value,
    );
    if (solved) return false;
    // An invisible reCAPTCHA shows only a badge, and asks nothing of anyone.
    const asks = (/** @type {Element} */ frame) =>
      (CAPTCHA_FRAME.test(frame.getAttribute("src") ?? "") || CAPTCHA_TITLE.test(frame.getAttribute("title") ?? "")) &&
      !/size=invisible/.test(frame.getAttribute("src") ?? "") &&
      !frame.closest(".grecaptcha-badge") &&
      frame.clientHeight > 40;
    if (shown("iframe").some(asks)) return true;
    const isWidget = (/** @type {Element} */ element) =>
      !element.matches("body, html, main, form:not(#challenge-form), article, button, a, [type=submit], [type=checkbox]") &&
      textOf(element).length < 200 &&
      (element.matches("input") || [...element.querySelectorAll(PRESSABLE)].some((part) => isShown(part) && !part.matches(".g-recaptcha, .h-captcha")));
    if (shown(CAPTCHA_WIDGETS).some(isWidget)) return true;
    if (!mentions(NOT_A_ROBOT) && !mentions(SOLVE_CAPTCHA)) return false;
    if (shown(PRESSABLE).some((control) => labelOf(control).length < 80 && NOT_A_ROBOT.test(labelOf(control)))) return true;
    const { title, text } = wall(shown);
    return NOT_A_ROBOT.test(title) || SOLVE_CAPTCHA.test(text);
  }

  /** @param {Search} shown */
  function wantsPasskey(shown) {
    if (!mentions(PASSKEY)) return false;
    const { text } = wall(shown);
    // Beside a field to fill in, a passkey is only an offer.
    return PASSKEY.test(text) && ASKS_FOR_IT.test(text) && !shown(FIELDS).length;
  }

  /** @param {Search} shown */
  function wantsSignIn(shown) {
    const passwords = shown("input[type=password]:not([autocomplete=new-password], [autocomplete^=cc-])");
    const invites = shown(`${HEADINGS}, button, input[type=submit]`).some((element) => SIGN_IN.test(labelOf(element)));
    if (passwords.length === 1 && (invites || passwords[0].matches("[autocomplete=current-password]"))) return true;
    if (shown("input[autocomplete=one-time-code]").length) return true;
    return SIGN_IN.test(shown(HEADINGS).length ? wall(shown).title : "") && shown(FIELDS).length <= 2;
  }

  /** The labels of the links and buttons that speak of signing in. */
  function signInOffers() {
    const controls = cdpReplay.everywhere("a, button, input[type=submit], [role=button], [role=link]");
    const named = controls.filter((control) => SIGN_IN.test(`${control.textContent} ${control.ariaLabel} ${control.getAttribute("value")}`.slice(0, 400)));
    return named.filter(isShown).slice(0, MAX_MESSAGES).map(labelOf);
  }

  /**
   * @param {number | null} ref the element that is about to be used, if there is one
   * @param {Search} shown
   * @returns {"captcha" | "passkey" | ""}
   */
  function challenge(ref, shown = searcher()) {
    if (hasCaptcha(shown, ref === null ? null : cdpReplay.elementOf(ref))) return "captcha";
    // A page that offers a passkey and has what the step is after is not in its way.
    return ref === null && wantsPasskey(shown) ? "passkey" : "";
  }

  /** @param {Element} form */
  const actionOf = (form) => Object.assign(document.createElement("a"), { href: form.getAttribute("action") ?? "" }).href;

  /** What the browser shows in place of a page is not the site's word. */
  const isBrowsersOwn = location.protocol === "chrome-error:";

  /** @param {Search} shown */
  const errorsIn = (shown) =>
    (isBrowsersOwn ? [] : shown(ERRORS)).filter((element) => !element.matches(`body, html, form, ${FIELDS}`) && textOf(element) && textOf(element).length < 400);

  /** @param {string[]} texts */
  function distinct(texts) {
    const said = [...new Set(texts.filter((text) => text && text.length < 400))];
    const kept = [];
    // Each row of a long list can have a notice, so no more are compared than are wanted.
    for (const text of said) if (kept.length < MAX_MESSAGES && !said.some((other) => other !== text && text.includes(other))) kept.push(text);
    return kept;
  }

  function messages() {
    const shown = searcher();
    const errors = errorsIn(shown).map(textOf);
    const texts = distinct([...errors, ...shown(MESSAGES).map(textOf)]);
    return texts.map((text) => ({ text, isError: errors.some((error) => error.includes(text)) }));
  }

  /**
   * What a page says about a field, where the field points to it.
   * @param {Element} field
   */
  function remarkOn(field) {
    const root = /** @type {Document | ShadowRoot} */ (field.getRootNode());
    const ids = (field.getAttribute("aria-errormessage") ?? field.getAttribute("aria-describedby") ?? "").split(/\s+/);
    const parts = ids.flatMap((id) => root.getElementById(id) ?? []).filter(isShown);
    const errors = parts.filter((part) => part.matches(`${ERRORS}, [role=alert]`));
    return (errors.length ? errors : parts).map(textOf).join(" ").slice(0, 200);
  }

  /**
   * A field that the browser objects to keeps its form from being sent even if it is hidden.
   * @param {Search} shown
   */
  function faults(shown) {
    const refused = cdpReplay.everywhere(":user-invalid");
    const flagged = new Set([...refused, ...shown(`[aria-invalid=true], :is(${FIELDS}).is-invalid`)]);
    const required = shown(`:is(${FIELDS}):is(:required, [aria-required=true]):enabled`);
    const found = /** @type {HTMLInputElement[]} */ ([...new Set([...flagged, ...required])]).slice(0, 100).map((field) => {
      const group = field.type === "radio" ? field.closest("fieldset, [role=radiogroup]") : null;
      const name = cdpReplay.describe.nameOf(group ?? field) || cdpReplay.context.near(field) || field.getAttribute("name");
      return {
        name: (name ?? "").replace(/(?<![\s*:])[\s*:]+$/, ""),
        message: field.validationMessage || remarkOn(field),
        isMissing: Boolean(field.validity?.valueMissing) || (field.ariaRequired === "true" && field.value === ""),
        isFlagged: flagged.has(field),
      };
    });
    const isFirst = (/** @type {{name: string}} */ fault, /** @type {number} */ at) => found.findIndex(({ name }) => name === fault.name) === at;
    return found.filter((fault, at) => (fault.isFlagged || fault.isMissing) && isFirst(fault, at)).slice(0, MAX_MESSAGES);
  }

  function read() {
    const shown = searcher();
    const errors = errorsIn(shown);
    const wrongFields = /** @type {HTMLInputElement[]} */ (shown("[aria-invalid=true], .is-invalid, :user-invalid"));
    return {
      messages: distinct([...[...errors, ...shown(MESSAGES)].map(textOf), ...wrongFields.map((field) => field.validationMessage)]),
      faults: faults(shown),
      gist: shown(FIELDS).length || isBrowsersOwn ? "" : wall(shown).text,
      invalid: wrongFields.length > 0 || (errors.length > 0 && shown(FIELDS).length > 0),
      // Where the forms that stand beside an alert post to. An empty action is the page's own address.
      alarmedForms: shown(ALARMS).some(textOf) ? shown("form[method=post i]").map(actionOf) : [],
      challenge: challenge(null, shown),
      signIn: wantsSignIn(shown),
    };
  }

  /**
   * A test for `wanted` as whole words: order 12 is not in order 112, nor 5.00 in 15.00 or 5 in 5.50.
   * @param {string} wanted
   */
  function wholly(wanted) {
    const text = squeeze(wanted);
    const word = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]`;
    const edge = (/** @type {string} */ character) => new RegExp(word, "u").test(character);
    const point = `${SEAM}?[.,]${SEAM}?`;
    const before = edge(text.slice(0, 1)) ? String.raw`(?<!${word}|\d${point}(?=\d))` : "";
    const after = edge(text.slice(-1)) ? String.raw`(?!${word}|(?<=\d)${point}(?!0+\b)\d)` : "";
    const characters = [...text].map((character) => (character === " " ? `[ ${SEAM}]` : character.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&")));
    return new RegExp(before + characters.join(`${SEAM}?`) + after, "iu");
  }

  /**
   * A reader of what elements show, for one look at the page. `innerText` would glue "Deli Nord" to the "Sandwiches"
   * that a margin or a badge sets apart from it, and stop at a shadow root.
   */
  function recordReader() {
    /** @type {Map<Element, string>} */
    const known = new Map();
    /**
     * @param {Element} element
     * @returns {string}
     */
    function read(element) {
      let text = known.get(element);
      if (text !== undefined) return text;
      const { display, visibility } = getComputedStyle(element);
      let afterElement = false;
      text = "";
      for (const child of display === "none" || element.matches(UNREAD) ? [] : cdpReplay.aria.childrenOf(element)) {
        if (child instanceof Element) text += (afterElement ? SEAM : "") + read(child);
        else if (child instanceof Text && visibility === "visible") text += child.data;
        afterElement = child instanceof Element;
      }
      const flows = ["inline", "contents", "none"].includes(display) && element.localName !== "br";
      const edge = !flows ? " " : element.matches(EMPHASIS) ? "" : SEAM;
      known.set(element, (text = edge + text + edge));
      return text;
    }
    const gaps = new RegExp(`[\\s${SEAM}]+`, "g");
    return (/** @type {Element} */ element) => read(element).replace(gaps, (gap) => (/\s/.test(gap) ? " " : SEAM)).trim();
  }

  /** @param {string} text */
  const digestOf = (text) => [...text].reduce((sum, character) => (sum * 31 + character.charCodeAt(0)) % (2 ** 47 - 115), 1);

  let changedAt = 0;

  /** Only a document that is searched for a record pays for the watching. One with no script cannot change. */
  function watchChanges() {
    if (changedAt || !document.scripts.length) return;
    changedAt = performance.now();
    cdpReplay.watch(() => (changedAt = performance.now()));
  }

  /**
   * Count the records that hold all of `contains`, and say how far the count can be trusted.
   * @param {{contains: string[], selector?: string, loaded?: string}} check
   */
  function findRecord({ contains, selector = "", loaded = "" }) {
    // A document has no element until its first bytes are parsed.
    if (!document.documentElement) return { count: 0, digest: 0, loaded: false, complete: false, quietMs: 0, paged: false, signIn: false };
    const shown = searcher();
    const tests = contains.map(wholly);
    const read = recordReader();
    const pageText = read(document.body ?? document.documentElement);
    const holdsAll = (/** @type {string} */ text) => tests.every((test) => test.test(text));
    const places = selector ? /** @type {Element[]} */ (cdpReplay.selectors.query(selector)).filter(isShown) : shown(RECORDS);
    const holders = places.filter((place) => holdsAll(read(place)));
    const innermost = holders.filter((place) => !holders.some((other) => other !== place && place.contains(other)));
    const records = selector ? innermost : innermost.filter((place) => !spansRecords(place, tests, read));
    const onPage = !selector && !holders.length && holdsAll(pageText) && !spansRecords(document.body, tests, read);
    const count = records.length || Number(onPage);
    const busy = document.readyState !== "complete" || shown("[aria-busy=true]").length > 0;
    watchChanges();
    return {
      count,
      digest: records.length ? digestOf(places.map(textOf).join("\n")) : 0,
      loaded: Boolean(loaded) && !busy && wholly(loaded).test(pageText),
      complete: !busy,
      quietMs: changedAt ? performance.now() - changedAt : 1e6,
      paged: shown(NEXT_PAGE).length > 0,
      signIn: wantsSignIn(shown),
    };
  }

  /**
   * Whether the texts are only there between several records: Alice's row and the $5 of Bob's are not Alice's $5.
   * A table of one record's fields differs from a list in having one value to a row.
   * @param {Element} place
   * @param {RegExp[]} tests
   * @param {(element: Element) => string} read
   */
  function spansRecords(place, tests, read) {
    const isField = (/** @type {Element} */ row) => row.matches("dl") || (row.children.length === 2 && row.children[0].matches("th, dt, label")) || /^[^:\d]{1,30}:/.test(textOf(row));
    const holds = (/** @type {Element} */ row) => tests.filter((test) => test.test(read(row))).length;
    const form = (/** @type {Element} */ row) => `${row.localName}.${row.className} ${[...row.children].map((part) => part.localName)}`;
    const rows = [...place.querySelectorAll(`${RECORDS}, div:has(> *)`)].filter((row) => holds(row) && holds(row) < tests.length && !isField(row));
    const areAlike = (/** @type {Element} */ row, /** @type {Element} */ other) =>
      row !== other && row.parentNode === other.parentNode && (row.matches(RECORDS) ? row.localName === other.localName : form(row) === form(other));
    const holdsAlone = [...place.querySelectorAll("div, p")].some((part) => holds(part) === tests.length && !rows.some((row) => part.contains(row)));
    return !holdsAlone && rows.some((row) => rows.some((other) => areAlike(row, other)));
  }

  return { RECORDS, read, messages, challenge, findRecord, signInOffers };
})();
cdpReplay.add("notices", noticesScript);
