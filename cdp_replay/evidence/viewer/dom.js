// The trace, and the one way that the viewer makes elements: text from a trace is only ever text.
(() => {
  const trace = JSON.parse(document.getElementById("trace")?.textContent ?? "{}");

  /**
   * @param {string} name a tag with its classes, such as `span.pill.failed`
   * @param {...any} children nodes and texts, lists of them, or an object of attributes; empty ones are skipped
   */
  function h(name, ...children) {
    const [tag, ...classes] = name.split(".");
    const element = document.createElement(tag);
    element.className = classes.join(" ");
    for (const child of children.flat(3)) {
      if (child?.constructor === Object) {
        for (const [key, value] of Object.entries(child)) {
          if (typeof value === "function") element.addEventListener(key, value);
          else element.setAttribute(key, value);
        }
      } else if (child) {
        element.append(child);
      }
    }
    return element;
  }

  globalThis.viewer = { trace, h };
})();
