// A layer above the page that the page cannot see into, restyle or press, and that no recording sees.
const toolbarLayerScript = (() => {
  const { toolbar, capture } = cdpReplay;
  const MARK = "data-cdp-replay-ui";
  const PRESSES = /** @type {const} */ (["pointerdown", "pointerup", "pointercancel", "mousedown", "mouseup", "click", "dblclick", "auxclick", "contextmenu"]);
  const MOVES = /** @type {const} */ (["pointermove", "pointerover", "pointerout", "mousemove", "mouseover", "mouseout", "touchstart", "touchend"]);
  const ENTRIES = /** @type {const} */ (["keydown", "keypress", "keyup", "beforeinput", "input", "paste", "copy", "cut", "focus", "blur", "focusin", "focusout"]);
  /** @type {{host: HTMLElement, root: ShadowRoot, layer: HTMLElement} | null} */
  let parts = null;
  let stopped = false;

  /**
   * @template {string} Tag
   * @param {Tag} tag
   * @param {Record<string, string | boolean>} attributes
   * @param {...(Node | string | false)} children
   * @returns {Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement}
   */
  function make(tag, attributes = {}, ...children) {
    const element = /** @type {HTMLElement} */ (document.createElementNS("http://www.w3.org/1999/xhtml", tag));
    for (const [name, value] of Object.entries(attributes)) if (value !== false) element.setAttribute(name, value === true ? "" : value);
    element.append(...children.filter((child) => child !== false));
    return /** @type {ReturnType<typeof make<Tag>>} */ (element);
  }

  function layer() {
    if (!parts) {
      // No page has a rule or a definition for this name, and it shifts no `:nth-of-type`.
      const host = make(`cdp-replay-${Math.random().toString(36).slice(2)}`, { [MARK]: true });
      const root = host.attachShadow({ mode: "closed" });
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(toolbar.css);
      root.adoptedStyleSheets = [sheet];
      parts = { host, root, layer: root.appendChild(make("div", { class: "layer", popover: "manual" })) };
    }
    keepInPlace();
    return parts.layer;
  }

  /** A modal dialog makes all that is outside it inert, so the layer moves into the one on top. */
  function placeNow() {
    const dialogs = [...document.querySelectorAll("dialog:modal")];
    return dialogs.find((dialog) => dialog === document.activeElement?.closest("dialog:modal")) ?? dialogs.at(-1) ?? document.documentElement;
  }

  function keepInPlace() {
    const place = placeNow();
    if (!parts || stopped || !place) return;
    const { host, layer } = parts;
    if (host.parentNode === place && host.getAttributeNames().join() === MARK && layer.matches(":popover-open")) return;
    cdpReplay.unwatched(() => {
      for (const name of host.getAttributeNames()) host.removeAttribute(name);
      host.setAttribute(MARK, "");
      place.append(host);
      layer.showPopover();
    });
  }

  /** @param {Event} event */
  const isOurs = (event) => parts !== null && event.composedPath()[0] === parts.host;

  /**
   * The control that an event is meant for. From outside a closed root, the event itself shows only the host.
   * @param {Event} event
   */
  function controlOf(event) {
    const pointed = event instanceof MouseEvent && (event.type !== "click" || event.detail > 0);
    const element = pointed ? parts?.root.elementFromPoint(event.clientX, event.clientY) : parts?.root.activeElement;
    return element?.closest("button, input, textarea") ?? null;
  }

  /** @param {Event} event */
  function route(event) {
    if (!event.isTrusted || stopped) return;
    const ours = isOurs(event);
    if (ours) event.stopImmediatePropagation(); // Or the page would close its menus and run its shortcuts.
    if (toolbar.onPageEvent(event, ours) || !(ours || toolbar.isMoving())) return;
    toolbar.onBarEvent(event, controlOf(event));
  }

  for (const type of [...PRESSES, ...MOVES, ...ENTRIES]) cdpReplay.listen(type, route);
  capture.ignore((event) => isOurs(event) || toolbar.takes(event));
  // On a timer, or a page that removes the host whenever it appears would never get to draw.
  let timer = 0;
  cdpReplay.watch(() => {
    if (parts) timer ||= setTimeout(() => ((timer = 0), keepInPlace()), 30);
  });
  cdpReplay.onStop(() => {
    stopped = true;
    parts?.host.remove();
  });

  return {
    make,
    layer,
    PRESSES,
    MOVES,
  };
})();
cdpReplay.add("toolbar", toolbarLayerScript);
