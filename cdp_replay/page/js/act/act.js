// The player's calls into a document: look for a target, get it ready for input, scroll.
const actScript = (() => {
  const LOAD_SLICE_MS = 100;
  const ACTIVE = "[aria-selected=true], [aria-checked=true], [aria-current]:not([aria-current=false]), .active, .selected";

  /**
   * Describe the candidates. With `aim`, one that is all but sure to be chosen is also prepared, which saves a call.
   * @param {Query} query
   * @param {InputPlan | null} aim
   */
  async function look(query, aim = null) {
    if (aim?.awaitsLoad) await cdpReplay.wait.load(LOAD_SLICE_MS);
    const candidates = cdpReplay.describe.candidates(query);
    const seen = {
      candidates,
      state: document.readyState,
      changes: cdpReplay.wait.changes(),
      quietMs: Date.now() - cdpReplay.wait.changedAt(),
    };
    const [first, rival] = candidates.filter((candidate) => candidate.visible);
    if (!aim || !first || rival || seen.state !== "complete" || !isSame(first.target, query.target)) return seen;
    const { ref } = first;
    if (aim.checksForChallenge && cdpReplay.notices.challenge(ref)) return seen;
    // No script of the page's has run since the element was described, so it need not be read again.
    const { name = "", text = "", record = [] } = first.target;
    return { ...seen, prepared: { ref, report: prepare(ref, { ...aim, staysPut: true }, { name, text, record }) } };
  }

  /**
   * @param {Fingerprint} found
   * @param {Fingerprint | undefined} wanted
   */
  function isSame(found, wanted) {
    /** @param {Fingerprint} target */
    const wordsOf = ({ role, name, text, record, within }) => [role, name, text, record, within].map((said) => String(said ?? ""));
    if (!wanted?.name && !wanted?.text) return false;
    return JSON.stringify(wordsOf(found)) === JSON.stringify(wordsOf(wanted));
  }

  /**
   * After the input: the guard's verdict, and what the element holds now.
   * @param {number} token
   * @param {number} ref
   * @param {boolean} readsText
   */
  function finish(token, ref, readsText) {
    const verdict = cdpReplay.guard.disarm(token);
    const field = readsText ? cdpReplay.fields.read(ref) : null;
    return verdict && { ...verdict, field, isChecked: cdpReplay.fields.isChecked(ref) };
  }

  /**
   * Check that the element can take input, give it the focus if keys are to follow, and arm the guard.
   * @param {number} ref
   * @param {InputPlan} aim
   * @param {Signature} [known]
   */
  function prepare(ref, aim, known = undefined) {
    const element = cdpReplay.elementOf(ref);
    if (!element) return /** @satisfies {Waiting} */ ({ state: "waiting", obstacle: { code: "gone" }, changes: -1 });
    const signature = known ?? cdpReplay.describe.signature(element);
    const checked = cdpReplay.ready.check(element, aim);
    if (checked.state !== "ready") return { ...checked, changes: cdpReplay.wait.changes() };
    const { surface, ...readiness } = checked;
    const isActive = element.closest(ACTIVE) !== null;
    const isChecked = cdpReplay.fields.isChecked(ref);
    const report = { ...readiness, signature, isActive, isChecked, changes: cdpReplay.wait.changes(), now: Date.now() };
    if (aim.use === "press" || aim.use === "drag") cdpReplay.guard.arm(aim.token, "pointer", element, surface, aim.x !== null, checked.scrolled ? undefined : signature);
    if (aim.use !== "text" && aim.use !== "keys") return report;
    const { field, ...focus } = cdpReplay.fields.focus(element, aim.caret);
    // Keys for a frame inside the element go unheard here, and input that a guard has not heard is sent again.
    if (focus.isFocused && !cdpReplay.focused()?.matches("iframe, frame, object, embed")) cdpReplay.guard.arm(aim.token, "keys", field);
    return { ...report, ...focus };
  }

  /** @param {number} ref */
  function overlayControls(ref) {
    const blocker = cdpReplay.elementOf(ref);
    return blocker ? cdpReplay.describe.overlayControls(blocker) : [];
  }

  /** @param {number | string | null} which a reference, a selector, or nothing for the page */
  function scrollerOf(which) {
    if (typeof which === "number") return cdpReplay.elementOf(which);
    if (!which || which === "page") return document.scrollingElement;
    const found = cdpReplay.selectors.query(which);
    return found.length === 1 ? found[0] : null;
  }

  /**
   * @param {number | string | null} which
   * @param {string} where `start`, `end`, `next` (most of a screen further), or pixels from the top
   */
  async function scroll(which, where) {
    const scroller = scrollerOf(which);
    if (!scroller) return null;
    const before = scroller.scrollTop;
    /** @type {Record<string, number>} */
    const places = { start: 0, end: scroller.scrollHeight, next: before + scroller.clientHeight * 0.8 };
    scroller.scrollTo({ top: places[where] ?? Number(where), behavior: "instant" });
    const moved = Math.abs(scroller.scrollTop - before) >= 1;
    if (moved) await cdpReplay.wait.frame();
    return { moved };
  }

  /** The page's clock and its count of changes, taken just before input that has no target. */
  function mark() {
    return { changes: cdpReplay.wait.changes(), now: Date.now() };
  }

  /**
   * @param {number} ref
   * @param {number | null} acrossShare
   * @param {number | null} downShare
   */
  function pointInView(ref, acrossShare, downShare) {
    const box = cdpReplay.elementOf(ref)?.getBoundingClientRect();
    if (!box) return null;
    const [x, y] = [box.left + box.width * (acrossShare ?? 0.5), box.top + box.height * (downShare ?? 0.5)];
    return x >= 0 && y >= 0 && x < innerWidth && y < innerHeight ? [x, y] : null;
  }

  /** @param {number} ref */
  function terms(ref) {
    const element = cdpReplay.elementOf(ref);
    return element ? cdpReplay.terms.near(element) : [];
  }

  /** @param {number} ref */
  const isLocked = (ref) => Boolean(cdpReplay.elementOf(ref)?.matches(":disabled, [aria-disabled=true]"));

  return { isLocked, look, prepare, finish, pointInView, terms, overlayControls, scroll, mark };
})();
cdpReplay.add("act", actScript);
