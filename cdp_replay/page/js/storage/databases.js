// Reads and fills an origin's IndexedDB, in the form that Playwright's storage state has it.
const databasesScript = (() => {
  /**
   * @typedef {{name: string, keyPath?: string, keyPathArray?: string[]}} Keyed
   * @typedef {Keyed & {multiEntry?: boolean, unique?: boolean}} SavedIndex
   * @typedef {Keyed & {autoIncrement?: boolean, indexes?: SavedIndex[], records?: Record<string, any>[]}} SavedStore
   * @typedef {{name: string, version: number, stores: SavedStore[]}} SavedDatabase
   */
  /** @type {Record<string, any>} */
  const ARRAYS = {
    i8: Int8Array, ui8: Uint8Array, ui8c: Uint8ClampedArray, i16: Int16Array, ui16: Uint16Array, i32: Int32Array,
    ui32: Uint32Array, f32: Float32Array, f64: Float64Array, bi64: BigInt64Array, bui64: BigUint64Array,
  };
  /** @type {Record<string, unknown>} */
  const NAMED = { undefined, null: null, NaN, Infinity, "-Infinity": -Infinity, "-0": -0 };
  const MOST_RECORDS = 20000;

  /** @param {Uint8Array} bytes */
  const toText = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  /** @param {string} text */
  const toBuffer = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0)).buffer;

  /**
   * @param {any} value
   * @returns {boolean}
   */
  function isJson(value, depth = 50) {
    if (value === null || typeof value !== "object") return value === null || ["string", "boolean"].includes(typeof value) || Number.isFinite(value);
    const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
    return isPlain && depth > 0 && Object.values(value).every((item) => isJson(item, depth - 1));
  }

  /**
   * Throws for what cannot leave the browser, such as a key that is not extractable, or a file.
   * @param {any} value
   * @param {object[]} seen
   * @returns {unknown}
   */
  function encode(value, seen) {
    const named = Object.keys(NAMED).find((name) => Object.is(NAMED[name], value));
    if (named) return { v: named };
    if (typeof value === "bigint") return { bi: String(value) };
    if (typeof value !== "object") return value;
    if (value instanceof Date) return { d: value.toJSON() };
    if (value instanceof RegExp) return { r: { p: value.source, f: value.flags } };
    if (value instanceof ArrayBuffer) return { ab: { b: toText(new Uint8Array(value)) } };
    const kind = Object.keys(ARRAYS).find((name) => value instanceof ARRAYS[name]);
    if (kind) return { ta: { k: kind, b: toText(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) } };
    if (seen.includes(value)) return { ref: seen.indexOf(value) + 1 };
    seen.push(value);
    const each = (/** @type {unknown[]} */ items) => items.map((item) => encode(item, seen));
    if (Array.isArray(value)) return ["a", ...each([...value])];
    if (value instanceof Set) return ["s", ...each([...value])];
    if (value instanceof Map) return ["m", ...each([...value].flat())];
    if (Object.getPrototypeOf(value) === Object.prototype) return ["o", ...each(Object.entries(value).flat())];
    throw new TypeError("It cannot be saved.");
  }

  /**
   * Playwright has written containers in two ways: as tagged lists, and earlier as objects with an id.
   * @param {any} saved
   * @param {any[]} seen
   * @returns {any}
   */
  function decode(saved, seen) {
    if (saved === null || typeof saved !== "object") return saved;
    if ("ref" in saved) return seen[saved.ref - 1];
    if ("v" in saved) return NAMED[saved.v];
    if ("bi" in saved) return BigInt(saved.bi);
    if ("d" in saved) return new Date(saved.d);
    if ("r" in saved) return new RegExp(saved.r.p, saved.r.f);
    if ("ab" in saved) return toBuffer(saved.ab.b);
    if ("ta" in saved) return new ARRAYS[saved.ta.k](toBuffer(saved.ta.b));
    const pairs = saved.o?.flatMap((/** @type {any} */ entry) => [entry.k, entry.v]);
    const [tag, ...items] = Array.isArray(saved) ? saved : saved.a ? ["a", ...saved.a] : ["o", ...pairs];
    /** @type {any} */
    const made = tag === "a" ? [] : tag === "s" ? new Set() : tag === "m" ? new Map() : {};
    seen.push(made);
    const values = items.map((item) => decode(item, seen));
    values.forEach((value, index) => {
      if (tag === "a") made.push(value);
      else if (tag === "s") made.add(value);
      else if (index % 2 && tag === "m") made.set(values[index - 1], value);
      else if (index % 2 && values[index - 1] !== "__proto__") made[values[index - 1]] = value;
    });
    return made;
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  const saving = (name, value) => (isJson(value) ? { [name]: value } : { [`${name}Encoded`]: encode(value, []) });
  /**
   * @param {Record<string, any>} record
   * @param {string} name
   */
  const loading = (record, name) => (`${name}Encoded` in record ? decode(record[`${name}Encoded`], []) : record[name]);

  /** @param {IDBObjectStore | IDBIndex} keyed */
  const keyOf = ({ name, keyPath }) => ({ name, ...(keyPath === null ? {} : Array.isArray(keyPath) ? { keyPathArray: keyPath } : { keyPath }) });

  /**
   * @template T
   * @param {IDBRequest<T>} request
   * @returns {Promise<T>}
   */
  const answer = (request) =>
    new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

  /** @param {IDBObjectStore} store */
  async function readStore(store) {
    const indexes = [...store.indexNames].map((name) => store.index(name)).map((index) => ({ ...keyOf(index), multiEntry: index.multiEntry, unique: index.unique }));
    const [keys, values] = await Promise.all([answer(store.getAllKeys(null, MOST_RECORDS + 1)), answer(store.getAll(null, MOST_RECORDS + 1))]);
    if (keys.length > MOST_RECORDS) throw new RangeError("It is too large.");
    const records = values.flatMap((value, index) => {
      try {
        return [{ ...(store.keyPath === null ? saving("key", keys[index]) : {}), ...saving("value", value) }];
      } catch {
        return [];
      }
    });
    return { ...keyOf(store), autoIncrement: store.autoIncrement, records, indexes };
  }

  /** @param {string} name */
  async function readDatabase(name) {
    const request = indexedDB.open(name);
    request.onupgradeneeded = () => request.transaction?.abort(); // It has been deleted since, and must stay so.
    const database = await answer(request);
    try {
      const names = [...database.objectStoreNames];
      const stores = await Promise.all(names.map((store) => readStore(database.transaction(store).objectStore(store))));
      return { name, version: database.version, stores };
    } finally {
      database.close();
    }
  }

  /**
   * Whole databases, the smallest first, for as long as they fit. A large one is a cache, and holds no sign-in.
   * @param {number} room in characters
   */
  async function read(room) {
    const listed = await indexedDB.databases().catch(() => []);
    const results = await Promise.allSettled(listed.map(({ name = "" }) => readDatabase(name)));
    const sized = results.flatMap((result) => (result.status === "fulfilled" ? [{ saved: result.value, size: JSON.stringify(result.value).length }] : []));
    return sized.sort((one, other) => one.size - other.size).flatMap(({ saved, size }) => ((room -= size) >= 0 ? [saved] : []));
  }

  /** @param {SavedDatabase} saved */
  function create({ name, version, stores }) {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = ({ oldVersion }) => {
      if (oldVersion) return request.transaction?.abort();
      for (const saved of stores) {
        const store = request.result.createObjectStore(saved.name, { keyPath: saved.keyPathArray ?? saved.keyPath, autoIncrement: saved.autoIncrement });
        for (const index of saved.indexes ?? []) store.createIndex(index.name, index.keyPathArray ?? index.keyPath ?? "", index);
        for (const record of saved.records ?? []) store.put(loading(record, "value"), store.keyPath === null ? loading(record, "key") : undefined);
      }
    };
    return answer(request).then((database) => database.close());
  }

  /**
   * Make the databases that are not there, if this document is of that origin. The browser opens a database for one
   * caller after another, so the page's own scripts, which come later, find it filled.
   * @param {string} origin
   * @param {SavedDatabase[]} databases
   */
  async function seed(origin, databases) {
    if (location.origin !== origin) return;
    await Promise.allSettled(databases.map(create));
    if (window === top) cdpReplay.send({ seeded: origin });
  }

  return { read, seed };
})();
cdpReplay.add("databases", databasesScript);
