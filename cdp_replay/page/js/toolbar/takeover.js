// The notice that asks a person to do a broken step, with its two buttons. Nothing done to it is recorded.
const takeoverScript = (() => {
  /** @type {HTMLElement | null} */
  let notice = null;

  /**
   * Styles are set through the CSSOM, which a content security policy does not forbid.
   * @param {string} tag
   * @param {string} text
   * @param {string} style
   */
  function part(tag, text, style) {
    const element = document.createElement(tag);
    element.textContent = text;
    element.style.cssText = `all: initial; font: 14px/1.4 system-ui, sans-serif; color: white; box-sizing: border-box; ${style}`;
    return element;
  }

  /**
   * @param {string} text
   * @param {string} answer
   * @param {string} colour
   */
  function button(text, answer, colour) {
    const element = part(
      "button",
      text,
      `float: right; width: 100px; margin-left: 8px; padding: 8px 0; text-align: center; cursor: pointer; border-radius: 4px; background: ${colour}`,
    );
    element.dataset.answer = answer;
    return element;
  }

  /** @param {Event} event */
  const isOurs = (event) => notice !== null && event.composedPath().includes(notice);

  /** A modal dialog makes all else inert, so the notice goes inside it. */
  function place() {
    const parent = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.documentElement;
    if (!notice || !parent || notice.parentNode === parent) return;
    parent.append(notice);
    notice.showPopover();
  }

  /** @param {string} request */
  function show(request) {
    hide();
    notice = part(
      "cdp-replay-takeover",
      "",
      "display: block; position: fixed; inset: auto 16px 16px auto; width: 340px; padding: 12px; border-radius: 8px; background: #1f2937; box-shadow: 0 4px 16px #0006",
    );
    notice.popover = "manual";
    notice.setAttribute("aria-label", "Replay paused");
    // In a shadow root, its words are no part of the page's text, nor of a dialog's record.
    const inside = notice.attachShadow({ mode: "open" });
    inside.append(
      part("div", request, "display: block; margin-bottom: 12px; white-space: pre-line"),
      button("Continue", "continue", "#2563eb"),
      button("Give up", "give up", "#4b5563"),
    );
    place();
  }

  function hide() {
    notice?.remove();
    notice = null;
  }

  cdpReplay.capture.ignore(isOurs);
  for (const type of /** @type {const} */ (["pointerdown", "mousedown", "pointerup", "mouseup", "click"])) {
    cdpReplay.listen(type, (event) => {
      if (!isOurs(event)) return;
      // The page must not take this for a click outside its open menu, nor lose its focus.
      event.stopImmediatePropagation();
      if (type === "mousedown") event.preventDefault();
      const [target] = event.composedPath();
      if (type === "click" && event.isTrusted && target instanceof HTMLElement && target.dataset.answer)
        cdpReplay.send({ takeover: target.dataset.answer === "continue" ? "continue" : "give up" });
    });
  }
  cdpReplay.watch(place);
  cdpReplay.onStop(hide);
  return { show, hide };
})();
cdpReplay.add("takeover", takeoverScript);
