// How the validator gets into a program: under CommonJS, under Jest, and in bundles.
import assert from "node:assert/strict";
import { cpSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { Folder, Project, root, tarball, tool } from "./project.js";

const project = new Project();
project.install(["apimachinery", "base", "validate"].map((name) => tarball(`@kubemodel/${name}`)));
project.generate("@acme/gauges", [join(root, "npm/test/gauges.yaml")]);
const wasm = join(project.folder, "node_modules/kubemodel/dist/kubemodel.wasm");

const commonJs = `
  require("kubemodel/embed");
  const { ObjectMeta } = require("@kubemodel/apimachinery/apis/meta/v1/ObjectMeta");
  const { Model } = require("@kubemodel/base");
  const { ConfigMap } = require("@kubemodel/kubernetes/v1/ConfigMap");
  const { formats } = require("@kubemodel/validate");
  const { Gauge } = require("@acme/gauges/example.com/v1/Gauge");
  const { findIssues } = require("kubemodel");
  const metadata = new ObjectMeta({ name: "é" });
  const models = [new ConfigMap({ metadata }), new Gauge({ metadata: { name: "a" }, spec: {} })];
  const found = [
    models.every((model) => model instanceof Model),
    formats.quantity.validate("1Gi"),
    ...models.map((model) => findIssues(model)[0].path),
  ].join();`;
const found = "true,true,metadata.name,spec.unit";

test("CommonJS validates with no set-up, also where it cannot load ES modules", () => {
  const program = project.write("program.cjs", `${commonJs} console.log(found);`);
  for (const flags of [[], ["--no-experimental-require-module"]]) {
    assert.equal(project.run(process.execPath, [...flags, program]), `${found}\n`);
  }
});

test("require and import give one copy of each class", () => {
  const program = project.write(
    "both.cjs",
    `const names = ["kubemodel", "@kubemodel/kubernetes/v1/Pod"];
    Promise.all(names.map((name) => import(name))).then(([{ Model }, { Pod }]) => {
      console.log(Model === require(names[0]).Model, Pod === require(names[1]).Pod);
    });`,
  );
  for (const runtime of [process.execPath, tool("bun")]) {
    assert.match(project.run(runtime, [program]), /^\S*true\S* \S*true/);
  }
});

test("Jest validates with no configuration", () => {
  const expectation = `test("validate", () => expect(found).toBe("${found}"));`;
  project.write("plain.test.cjs", `${commonJs} ${expectation}`);
  // As in Jest's jsdom environment.
  const withoutGlobals = "delete globalThis.TextEncoder; delete globalThis.TextDecoder;";
  project.write("jsdom.test.cjs", `${withoutGlobals} ${commonJs} ${expectation}`);
  const { stderr } = project.attempt(tool("jest"), ["--runInBand", "--cacheDirectory=.cache"]);
  assert.match(stderr, /^Tests: +2 passed, 2 total$/m);
});

const application = `
  import { Pod } from "@kubemodel/kubernetes/v1/Pod";
  export function attempt() {
    try { new Pod().validate() } catch (error) { console.log(error.message) }
  }`;
const verdict = /^The value is invalid:\n {2}metadata.name: is required/;
const advice = /add `import "kubemodel\/embed";`/;

/** Bundles `source` into a folder that has no node_modules. */
function bundle(source, flags) {
  const out = new Folder();
  const file = join(out.folder, flags.includes("--format=esm") ? "bundle.mjs" : "bundle.js");
  const entry = project.write("entry.js", source);
  const options = ["--bundle", "--minify", `--outfile=${file}`, "--log-level=warning", ...flags];
  assert.equal(project.attempt(tool("esbuild"), [entry, ...options]).stderr, "");
  return { file, size: statSync(file).size, run: () => out.run(process.execPath, [file]) };
}

/** Runs a script with a browser's globals and none of Node's, and returns what it logs. */
async function runAsPage(file, globals = {}) {
  const lines = [];
  const console = { log: (line) => lines.push(line) };
  const page = { atob, console, TextDecoder, TextEncoder, ...globals };
  runInNewContext(readFileSync(file, "utf8"), page);
  await page.finished;
  return lines.join("\n");
}

for (const format of ["esm", "cjs"]) {
  test(`a bundle for Node as ${format} has the validator only with the import`, () => {
    const flags = ["--platform=node", `--format=${format}`];
    const without = bundle(`${application} attempt();`, flags);
    assert.match(without.run(), advice);
    assert.ok(without.size < 20_000, `${without.size} bytes`);
    assert.match(
      bundle(`import "kubemodel/embed"; ${application} attempt();`, flags).run(),
      verdict,
    );
  });
}

test("a bundle for a browser has the validator only with the import", async () => {
  const flags = ["--platform=browser"];
  assert.match(await runAsPage(bundle(`${application} attempt();`, flags).file), advice);
  const embedded = bundle(`import "kubemodel/embed"; ${application} attempt();`, flags);
  assert.match(await runAsPage(embedded.file), verdict);
  assert.ok(embedded.size <= 2_000_000, `${embedded.size} bytes`);
});

test("loadValidator takes a response, and says when that is an error", async () => {
  const { file } = bundle(
    `import { loadValidator } from "kubemodel"; ${application}
    globalThis.finished = loadValidator(fetch("kubemodel.wasm")).then(attempt);`,
    ["--platform=browser"],
  );
  const serving = (body, status) => ({ fetch: async () => new Response(body, { status }) });
  assert.match(await runAsPage(file, serving(readFileSync(wasm), 200)), verdict);
  await assert.rejects(runAsPage(file, serving("Not found", 404)), /status 404/);
});

test("a bundle reads a validator that is copied beside it", () => {
  const { file, run } = bundle(`${application} attempt();`, ["--platform=node", "--format=esm"]);
  cpSync(wasm, join(file, "../kubemodel.wasm"));
  assert.match(run(), verdict);
});
