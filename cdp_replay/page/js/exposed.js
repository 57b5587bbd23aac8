// Runs in the page's own world, and gives it a function that the program answers.

/**
 * @param {string} name
 * @param {string} binding
 */
(name, binding) => {
  if (`${binding} answer` in globalThis) return; // A popup's first document may keep the blank one's window.
  /** @type {Map<number, {resolve: (value: unknown) => void, reject: (error: Error) => void}>} */
  const waiting = new Map();
  /** @type {(...given: unknown[]) => Promise<unknown>} */
  const call = (...given) =>
    new Promise((resolve, reject) => {
      const id = Math.random(); // An answer that comes after a navigation must fit no call of the new document.
      Reflect.get(globalThis, binding)(JSON.stringify({ id, given }));
      waiting.set(id, { resolve, reject });
    });
  /** @param {{id: number, value?: unknown, error?: string}} answer */
  const settle = ({ id, value, error }) => {
    if (error === undefined) waiting.get(id)?.resolve(value);
    else waiting.get(id)?.reject(new Error(error));
    waiting.delete(id);
  };
  Object.defineProperty(globalThis, `${binding} answer`, { value: settle });
  Reflect.set(globalThis, name, call);
};
