// Calls to the panel's server, and the addresses of its screens.
const token = new URLSearchParams(location.search).get("token") ?? "";
const GONE = "The panel is not answering. If it was stopped, run cdp-replay panel and open the new link.";

export class Refusal extends Error {
  /** @param {{message: string, problems?: string[]}} error @param {number} [status] */
  constructor({ message, problems = [] }, status = 0) {
    super(message);
    this.problems = problems;
    this.status = status;
  }
}

/**
 * A template whose values each stay one part of a path, whatever is in them.
 * @param {TemplateStringsArray} texts
 * @param {...(string | number)} values
 */
export const path = (texts, ...values) => String.raw(texts, ...values.map(encodeURIComponent));

/** @param {string} address @param {RequestInit} options @returns {Promise<any>} */
async function call(address, options) {
  const headers = { ...options.headers, Authorization: `Bearer ${token}` };
  const response = await fetch(`/api${address}`, { ...options, headers }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response || !answer) throw new Refusal({ message: response?.status === 404 ? "There is nothing at this address." : GONE });
  if (!response.ok) throw new Refusal(answer.error, response.status);
  return answer;
}

/** @param {string} address @param {AbortSignal} [signal] */
export const get = (address, signal) => call(address, { signal });

/** @param {string} address @param {object} [body] */
export const post = (address, body = {}) => call(address, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

/** @param {File} file @returns {Promise<string>} the id by which the server knows it */
export async function upload(file) {
  const options = { method: "POST", headers: { "Content-Type": "application/octet-stream" }, body: file };
  return (await call(path`/uploads?filename=${file.name}`, options)).upload;
}

/** An address that the browser itself can load, as a link or a frame. @param {string} address */
export const direct = (address) => `/api${address}?token=${encodeURIComponent(token)}`;

/** @param {string} screen */
export const go = (screen) => void (location.hash = screen);

/** Draw the current screen again, from what the server says now. */
export const refresh = () => void dispatchEvent(new Event("refresh"));

/** @param {{id: string}} activity */
export const follow = (activity) => go(path`/activities/${activity.id}`);

/** What the server last said about itself. */
export const status = { activities: /** @type {any[]} */ ([]), attention: 0, accounts: /** @type {string[]} */ ([]), model: "" };
