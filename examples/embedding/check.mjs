// Checks workloads with the podfate component, through its typed interface.
//
//     npm install @bytecodealliance/jco
//     node check.mjs podfate.wasm < requests.jsonl
//
// Each line is {"object": ..., "cluster": [...], "options": {...}}, and gets one line back.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { transpile } from "@bytecodealliance/jco";

const wasm = readFileSync(process.argv[2]);
const policy = { sha256: createHash("sha256").update(wasm).digest("hex") };

// An application would run `jco transpile` once, when it is built, and import the result.
const { files } = await transpile(wasm, { name: "policy", instantiation: "async", noTypescript: true });
const bindings = await import(`data:text/javascript;base64,${Buffer.from(files["policy.js"]).toString("base64")}`);
const { fleets } = await bindings.instantiate((name) => WebAssembly.compile(files[name]), {});

function check({ object, cluster = [], options = {} }) {
  let fleet;
  try {
    fleet = fleets.Fleet.load(cluster.map((item) => JSON.stringify(item)), [], JSON.stringify(options));
    const workload = fleet.check(JSON.stringify(object));
    const pools = workload?.pools.map(({ name, decision }) => ({ name, ...decision }));
    return { workload: workload ? { ...workload, pools } : null };
  } catch (error) {
    // jco throws a WIT error as the payload of an exception.
    if (error.payload === undefined) throw error;
    return { error: error.payload };
  } finally {
    fleet?.[Symbol.dispose ?? Symbol.for("dispose")]();
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify({ policy, ...check(JSON.parse(line)) }));
}
