// Finds the regular expressions in scripts, and times them. The job is the argument; JSON comes in and goes out.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createContext, runInContext } from "node:vm";
import { Linter } from "eslint";

function collect({ folder, files, lists }) {
  const lexicon = { pattern: (...names) => `(?:${names.map((name) => lists[name]).join("|")})` };
  const uses = [];
  for (const file of files) {
    const create = ({ sourceCode }) => {
      const add = (node, { source, flags }) => uses.push({ place: `${file}:${node.loc.start.line}`, source, flags });
      const declared = new Map();
      const built = [];
      /** A word stands for whatever is known only when the script runs. */
      const valueOf = (node) => {
        if (node.type === "BinaryExpression") return valueOf(node.left) + valueOf(node.right);
        const known = { String, lexicon, cdpReplay: { lexicon } };
        const get = (_, name) => (typeof name === "symbol" ? undefined : (known[name] ?? (declared.has(name) ? valueOf(declared.get(name)) : "word")));
        try {
          return new Function("names", `with (names) return ${sourceCode.getText(node)}`)(new Proxy({}, { has: () => true, get }));
        } catch {
          return "word";
        }
      };
      return {
        "Literal[regex]": (node) => add(node, node.value),
        "VariableDeclarator[init]": (node) => declared.set(node.id.name, node.init),
        "NewExpression[callee.name=RegExp]": (node) => built.push(node),
        "Program:exit": () => built.forEach((node) => add(node, new RegExp(valueOf(node.arguments[0]), node.arguments[1]?.value))),
      };
    };
    const config = { plugins: { own: { rules: { find: { create } } } }, rules: { "own/find": "error" } };
    const fatal = new Linter().verify(readFileSync(join(folder, file), "utf8"), config).find((message) => message.fatal);
    if (fatal) throw new Error(`${file}: ${fatal.message}`);
  }
  return uses;
}

function tooSlow({ tasks, short, long, growth, noticeableMs, giveUpMs }) {
  function grows(pattern, [start, run, end]) {
    const once = (length) => {
      const text = start + run.repeat(Math.floor(length / run.length)) + end;
      const began = process.cpuUsage();
      text.match(pattern);
      const { user, system } = process.cpuUsage(began);
      return (user + system) / 1000;
    };
    const best = (length) => Math.min(once(length), once(length), once(length));
    const early = once(short);
    return early >= noticeableMs && once(long) > growth * early && best(long) > growth * Math.max(best(short), noticeableMs);
  }
  const context = createContext();
  return tasks.flatMap(({ place, source, flags, texts }) => {
    const pattern = new RegExp(source, flags);
    let latest;
    try {
      const find = () => texts.some((each) => grows(pattern, (latest = each)));
      if (!runInContext("find()", Object.assign(context, { find }), { timeout: giveUpMs * Math.max(10, texts.length / 20) | 0 })) return [];
    } catch (error) {
      if (error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    }
    return [`${place} ${JSON.stringify(latest)}`];
  });
}

console.log(JSON.stringify({ collect, tooSlow }[process.argv[2]](JSON.parse(readFileSync(0, "utf8")))));
