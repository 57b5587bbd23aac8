// @ts-nocheck
// Puts a sentence beside each code, for a caller that names its scripts by strings and reads `why` and `problem`.
(() => {
  const nameOf = (it) =>
    it ? `<${it.tag}${it.id ? `#${it.id}` : it.className ? `.${it.className}` : ""}>${it.name ? ` "${it.name}"` : ""}` : "nothing (the point is outside the window)";
  const offers = (it) => `"${it.text}"; it offers ${it.offers?.map(({ text, value }) => `${value === undefined ? "" : `"${value}" for `}"${text}"`).join(", ")}`;
  const sentence = (it) =>
    ({
      gone: "it left the page",
      disabled: "it is disabled",
      read_only: "it is read-only",
      moving: "it is still moving",
      page_loading: "the page says that it is loading",
      invisible: "it is not visible",
      out_of_view: "it is not in view",
      frame_gone: "its frame has left the page",
      frame_moving: "its frame is still moving",
      busy_class: `it has the class "${it.className}"`,
      busy_container: `its container has the class "${it.className}"`,
      not_defined: `<${it.tag}> is not defined yet`,
      marked_busy: `<${it.tag}> is marked busy`,
      covered: `the point (${it.x}, ${it.y}) is on ${nameOf(it.by)}`,
      astray: `the input landed on ${nameOf(it.hit)}`,
      became: `under the pointer it became "${it.name}"${it.record?.length ? ` in ${it.record.join(" | ")}` : ""}`,
      amounts_changed: "the amounts beside it changed",
      moved: "it moved under the pointer",
      no_option: `no option is ${offers(it)}`,
      several_options: `several options are ${offers(it)}`,
      not_a_select: "it is not a select element",
      takes_one: "it takes only one option",
    })[it.code];

  function doubtOf(why) {
    const [tag, className] = [/<(.*)>/.exec(why)?.[1], /"(.*)"/.exec(why)?.[1]];
    const doubts = [{ code: "page_loading" }, { code: "busy_container", className }, { code: "not_defined", tag }, { code: "marked_busy", tag }];
    return doubts.find((doubt) => sentence(doubt) === why) ?? why;
  }

  function worded(report) {
    const cause = report?.obstacle ?? report?.objection;
    return cause === undefined ? report : { ...report, why: cause ? sentence(cause) : "" };
  }

  const coded = (aim) => aim && { ...aim, waived: aim.waived.map(doubtOf) };
  const { act, ready, fields, send } = cdpReplay;
  const { look, prepare, finish, throughFrame, select } = { ...act, ...ready, ...fields };
  act.look = (query, aim) => look(query, coded(aim));
  act.prepare = (ref, aim) => worded(prepare(ref, coded(aim)));
  act.finish = (...given) => worded(finish(...given));
  ready.throughFrame = (...given) => worded(throughFrame(...given));
  cdpReplay.send = (message) => send(worded(message));
  fields.select = (...given) => {
    const result = select(...given);
    const isGone = result.code === "gone";
    return { ...result, isGone, problem: sentence(isGone ? { code: "not_a_select" } : result) };
  };
})();
