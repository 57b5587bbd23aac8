// Shows a snapshot in a frame, and restores there what markup cannot say: style sheets, images, scrolling, dialogs.
// The frame has an origin of its own, as it must wherever the viewer itself is sandboxed, so nothing outside can reach
// into it. This script therefore runs on both sides. The viewer's policy, which frames inherit, lets no other run.
(() => {
  /**
   * @typedef {object} Shown
   * @property {{html: string, scroll: number[]}} snapshot
   * @property {Record<string, string>} files
   * @property {Record<string, string>} resources the name in `files` of each address
   * @property {{kind: string, style: string}[]} marks placed as if the page were not scrolled
   */

  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const markup = script.outerHTML;

  /**
   * The frame is hidden until it has its styles, without which it would show what the page had hidden.
   * @param {HTMLIFrameElement} frame
   * @param {Shown} shown
   */
  function show(frame, shown) {
    const { port1, port2 } = new MessageChannel();
    const opacity = frame.style.opacity;
    frame.style.opacity = "0";
    port1.onmessage = () => {
      frame.style.opacity = opacity;
      frame.dataset.ready = "";
    };
    const send = (/** @type {MessageEvent} */ event) => {
      if (event.source !== frame.contentWindow) return;
      removeEventListener("message", send);
      frame.contentWindow?.postMessage(shown, "*", [port2]);
    };
    addEventListener("message", send);
    frame.setAttribute("sandbox", "allow-scripts");
    frame.srcdoc = shown.snapshot.html.replace(/^(<!doctype[^>]*>)?/i, (doctype) => doctype + markup);
  }

  /**
   * @param {Document | ShadowRoot} root
   * @returns {any[]}
   */
  function everythingIn(root) {
    return [...root.querySelectorAll("*")].flatMap((element) => [element, ...(element.shadowRoot ? everythingIn(element.shadowRoot) : [])]);
  }

  /**
   * @param {string} address
   * @param {Shown} shown
   */
  function resource(address, { files, resources }) {
    return address.startsWith("data:") ? address : (files[resources[address]] ?? "");
  }

  /**
   * @param {string} css
   * @param {Shown} shown
   */
  function withResources(css, shown) {
    return css
      .replace(/@import url\("([^"]*)"\);/g, (_, address) => resource(address, shown))
      .replace(/url\(["']?(?!["']?(?:data:|#))((?:(?!url\()[^"')])*)["']?\)/g, (_, address) => `url("${resource(address, shown) || "data:,"}")`);
  }

  /**
   * @param {any} element
   * @param {Shown} shown
   */
  function restoreElement(element, shown) {
    const { sheet, image, frame, modal, popoverOpen } = element.dataset ?? {};
    if (sheet && element.localName === "style") element.textContent = withResources(shown.files[sheet] ?? "", shown);
    if (image && element.localName === "img" && resource(image, shown)) element.src = resource(image, shown);
    if (shown.files[frame] && element.localName === "iframe") show(element, { ...shown, snapshot: JSON.parse(shown.files[frame]), marks: [] });
    if (element.matches("a[href], area[href]")) {
      element.style.pointerEvents = "none";
      element.tabIndex = -1;
    }
    if (modal !== undefined && element.showModal) {
      element.open = false;
      element.showModal();
    }
    if (popoverOpen !== undefined && element.popover) element.showPopover();
  }

  /** @param {{kind: string, style: string}} mark */
  function addMark({ kind, style }) {
    const mark = document.documentElement.appendChild(document.createElement("div"));
    mark.dataset.mark = kind;
    mark.style.cssText = style;
    // The top layer puts the mark above a modal dialog too.
    mark.popover = "manual";
    mark.showPopover();
    return mark;
  }

  /** @param {Shown} shown */
  function restore(shown) {
    const elements = everythingIn(document);
    for (const element of elements) restoreElement(element, shown);
    const marks = shown.marks.map(addMark);
    const place = () => {
      for (const element of elements) if (element.dataset?.scroll) element.scrollTo(...element.dataset.scroll.split(","));
      scrollTo({ left: shown.snapshot.scroll[0], top: shown.snapshot.scroll[1], behavior: "instant" });
      for (const mark of marks) mark.style.translate = `${scrollX}px ${scrollY}px`;
    };
    place();
    addEventListener("resize", place); // A frame in another process may learn its size late.
  }

  if (location.href !== "about:srcdoc") {
    globalThis.showSnapshot = show;
    return;
  }
  script.remove();
  addEventListener("message", (event) => {
    if (event.source !== parent) return;
    restore(event.data);
    event.ports[0].postMessage("restored");
  });
  addEventListener("load", () => parent.postMessage("loaded", "*"));
})();
