// Runs in the page's own world, around a program's script. What JSON has no form for travels under one key.

/**
 * @param {unknown} script what its source came to: a function to call, or else the value itself
 * @param {string} argument JSON
 * @param {unknown[]} before what the function is given ahead of the argument
 */
async (script, argument, ...before) => {
  const KEY = "cdp-replay value";
  /** @type {Set<unknown>} */
  const open = new Set();

  /** @type {(key: string, value: {[KEY]?: string, text: string} | null) => unknown} */
  const revive = (_, value) => (value?.[KEY] === "date" ? new Date(value.text) : value?.[KEY] === "number" ? Number(value.text) : value);

  /** @type {(value: unknown) => unknown} */
  const plain = (value) => {
    if (typeof value === "bigint") return { [KEY]: "integer", text: String(value) };
    if (typeof value === "number") return Number.isFinite(value) ? value + 0 : { [KEY]: "number", text: String(value) };
    if (typeof value === "string" || typeof value === "boolean") return value;
    if (typeof value !== "object" || value === null) return null;
    if (value instanceof Date) return Number.isNaN(value.getTime()) ? null : { [KEY]: "date", text: value.toISOString() };
    if (value instanceof Node || value instanceof Window) return `ref: <${value instanceof Window ? "Window" : "Node"}>`;
    if (value instanceof Error || value instanceof RegExp || value instanceof URL) return String(value);
    if (open.has(value)) throw new TypeError("The script's value contains itself, so it cannot be returned.");
    open.add(value);
    const { toJSON } = /** @type {{toJSON?: unknown}} */ (value);
    const entries = value instanceof Map ? [...value] : Object.entries(value);
    let copy;
    if (Symbol.iterator in value && !(value instanceof Map)) copy = [.../** @type {Iterable<unknown>} */ (value)].map(plain);
    else if (!entries.length && typeof toJSON === "function") copy = plain(toJSON.call(value));
    else copy = Object.fromEntries(entries.map(([key, item]) => [key, plain(item)]));
    open.delete(value);
    return copy;
  };

  const value = await (typeof script === "function" ? script(...before, JSON.parse(argument, revive)) : script);
  return { value: plain(value), isTruthy: Boolean(value) };
};
