// The real rules and the real filter, in a process of their own.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const dealer = spawn("go", ["run", "./hub/internal/tests/dealer"], { cwd: root, stdio: ["pipe", "pipe", "inherit"] });
const answers = createInterface({ input: dealer.stdout })[Symbol.asyncIterator]();
after(() => dealer.stdin.end());

export async function ask(request) {
  dealer.stdin.write(`${JSON.stringify(request)}\n`);
  const { value, done } = await answers.next();
  if (done) throw new Error("the dealer has gone");
  return JSON.parse(value);
}
