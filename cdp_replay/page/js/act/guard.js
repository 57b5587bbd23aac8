// Checks at the moment of the press that it lands on the element that was chosen, and swallows it if not.
const guardScript = (() => {
  /**
   * @typedef {object} Guard
   * @property {number} token
   * @property {"pointer" | "keys"} kind
   * @property {Element | null} element none in the frames around the target, where any input is astray
   * @property {Element | null} surface
   * @property {Signature | null} signature
   * @property {DOMRect | null} box held only when the place within the element matters
   * @property {GuardState} state
   * @property {Objection | null} objection
   */

  const POINTER_EVENTS = /** @type {const} */ (["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "dblclick", "contextmenu"]);
  const KEY_EVENTS = /** @type {const} */ (["keydown", "keypress", "beforeinput", "keyup"]);
  const MODIFIERS = ["Alt", "Control", "Meta", "Shift"];
  /** @type {Guard | null} */
  let guard = null;
  /** @type {WeakSet<EventTarget>} The fields that our text has gone into. */
  const filled = new WeakSet();

  /**
   * @param {number} token
   * @param {"pointer" | "keys"} kind
   * @param {Element | null} element
   * @param {Signature | null} signature
   */
  function arm(token, kind, element = null, surface = element, isPlaced = false, signature = element && cdpReplay.describe.signature(element)) {
    const box = isPlaced && surface ? surface.getBoundingClientRect() : null;
    guard = { token, kind, element, surface, signature, box, state: "armed", objection: null };
    return signature;
  }

  /**
   * Stop guarding, and say what happened. A document that the guard was not armed in says nothing.
   * @param {number} token
   */
  function disarm(token = 0) {
    const verdict = guard && guard.token === token ? { state: guard.state, objection: guard.objection, changes: cdpReplay.wait.changes() } : null;
    guard = null;
    return verdict;
  }

  /**
   * @param {Guard} guard
   * @param {Event} event
   * @returns {Objection | null}
   */
  function objection({ element, surface, signature, box }, event) {
    const path = event.composedPath();
    if (!element || !surface || !path.includes(surface)) {
      return { code: "astray", hit: cdpReplay.ready.brief(path[0] instanceof Element ? path[0] : document.body) };
    }
    const now = cdpReplay.describe.signature(element);
    if (JSON.stringify(now) !== JSON.stringify(signature)) return changedTo(now);
    if (cdpReplay.terms.haveChanged(element)) return { code: "amounts_changed" };
    const moved = box && surface.getBoundingClientRect();
    return moved && Math.hypot(moved.x - box.x, moved.y - box.y) > 1 ? { code: "moved" } : null;
  }

  /**
   * @param {Signature} now
   * @returns {Objection}
   */
  function changedTo(now) {
    return { code: "became", name: now.name, record: now.record };
  }

  /**
   * A press may rightly change its own element, so by the click only a change of identity counts.
   * @param {Guard} guard
   */
  function lateObjection({ element, signature }) {
    if (!element?.isConnected || !signature) return null;
    const now = cdpReplay.describe.signature(element);
    const was = signature.record?.[0];
    if (was && now.record?.length && !now.record.includes(was)) return changedTo(now);
    if (now.name === signature.name) return null;
    const others = [.../** @type {Document} */ (element.getRootNode()).querySelectorAll(element.localName)];
    return others.slice(0, 500).some((other) => cdpReplay.aria.name(other) === signature.name) ? changedTo(now) : null;
  }

  /**
   * @param {"pointer" | "keys"} kind
   * @param {Event} event
   */
  function inspect(kind, event) {
    if (!guard || guard.kind !== kind || !event.isTrusted) return;
    if (event instanceof KeyboardEvent && MODIFIERS.includes(event.key)) return;
    const before = guard.state;
    const isClick = event.type === "click";
    if (before === "armed") guard.objection = objection(guard, event);
    else if (before === "reached" && isClick) guard.objection = lateObjection(guard);
    guard.state = guard.objection ? "swallowed" : "reached";
    // The press may take the document away, so the verdict does not wait to be asked for.
    if (guard.state !== before) cdpReplay.send({ guard: guard.token, state: guard.state, objection: guard.objection });
    if (guard.state === "swallowed") {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (isClick) {
      guard.element = null;
    }
  }

  /**
   * A page may move the focus in mid-text. On to an empty box is its way of taking a code, but a field that an earlier
   * step filled must keep its value. The step then finds its own text short, and types it again.
   * @param {InputEvent} event
   */
  function keepFilled(event) {
    const [target] = event.composedPath();
    if (guard?.kind !== "keys" || !guard.surface || !event.isTrusted || event.inputType !== "insertText") return;
    if (event.composedPath().includes(guard.surface)) filled.add(target);
    else if (filled.has(target)) event.preventDefault();
  }

  cdpReplay.listen("beforeinput", keepFilled);
  for (const type of POINTER_EVENTS) cdpReplay.listen(type, (event) => inspect("pointer", event));
  for (const type of KEY_EVENTS) cdpReplay.listen(type, (event) => inspect("keys", event));

  return { arm, disarm, state: () => guard?.state ?? null };
})();
cdpReplay.add("guard", guardScript);
