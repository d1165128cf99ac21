// Reads {name: [source, collected]} and prints the names whose two syntax trees differ.

import { json } from "node:stream/consumers";
import { parse } from "acorn";

function treeOf(script) {
  const unhashed = script.replace(/\.[0-9a-f]{12}\.js"/g, '.js"');
  const tree = parse(unhashed, { ecmaVersion: 2022, sourceType: "module" });
  return JSON.stringify(tree, (key, value) =>
    ["start", "end"].includes(key) || typeof value === "bigint" ? undefined : value,
  );
}

const scripts = Object.entries(await json(process.stdin));
const changed = scripts.filter(([, [source, collected]]) => treeOf(source) !== treeOf(collected));
console.log(JSON.stringify(changed.map(([name]) => name)));
