// Follows a recording, a replay or a batch as it goes.
import { get, path, post } from "./api.js";
import { div, fill } from "./dom.js";
import { batchView } from "./live_batch.js";
import { recordingView } from "./live_recording.js";
import { replayView } from "./live_replay.js";
import { trouble } from "./parts.js";

/** @typedef {(command: string, details?: object) => Promise<unknown>} Steer */

/** @type {Record<string, (view: any, steer: Steer) => import("./dom.js").Child>} */
const VIEWS = { recording: recordingView, replay: replayView, batch: batchView };
const FRAME_MS = 100;

/** A control that is replaced between the press and the release would never be clicked. */
let released = Promise.resolve();
addEventListener("pointerdown", () => {
  released = new Promise((resolve) => {
    for (const type of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(type, () => setTimeout(resolve), { once: true });
  });
});

/** @param {import("./app.js").Visit} visit */
export async function activityScreen({ parts: [id], signal }) {
  const address = path`/activities/${id}`;
  /** @type {Steer} */
  const steer = (command, details) => post(`${address}/${command}`, details);
  const holder = div("stack");
  let view = await get(address);
  const draw = () => fill(holder, VIEWS[view.kind](view, steer));

  async function keepUp() {
    while (!view.over && !signal.aborted) {
      const [next] = await Promise.all([get(`${address}?after=${view.revision}`, signal), new Promise((resolve) => setTimeout(resolve, FRAME_MS))]);
      await released;
      if (signal.aborted || next.revision === view.revision) continue;
      const before = view;
      view = next;
      draw();
      if (view.over === before.over && view.waiting === before.waiting) continue;
      dispatchEvent(new Event("status"));
      /** @type {HTMLElement | null} */ (holder.querySelector("[data-news]"))?.focus();
    }
  }

  draw();
  keepUp().catch((error) => signal.aborted || holder.prepend(trouble(error)));
  return holder;
}
