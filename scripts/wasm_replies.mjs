// Has the static site's function answer each line of stdin. It prints the CPU-seconds that this
// took, a space and the reply. Usage: node wasm_replies.mjs WASM
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { instantiate } from "../web/site/function.js";

const answer = await instantiate(await WebAssembly.compile(readFileSync(process.argv[2])));
for await (const request of createInterface({ input: process.stdin })) {
  const before = process.cpuUsage();
  const reply = answer(request);
  const { user, system } = process.cpuUsage(before);
  console.log(`${(user + system) / 1e6} ${reply}`);
}
