// What `kubemodel generate` writes for named types, lists and kinds in lower case.
import assert from "node:assert/strict";
import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Project, root, tool } from "./project.js";

const project = new Project();
const ovens = join(root, "npm/test/types/ovens");
const sources = [join(ovens, "crds"), `--go-src=${ovens}`];
project.generate("@acme/kitchen", sources);
const v1 = "@acme/kitchen/kitchen.example.com/v1";
const models = await project.import(v1);
const { findIssues } = await project.import("kubemodel");

const paths = (model) => findIssues(model).map(({ path }) => path);
const node = (name, code, flags = []) =>
  project.run(process.execPath, [...flags, project.write(name, code)]);

test("named types, lists and a kind in lower case compile under each of their names", () => {
  cpSync(join(root, "npm/test/types/named.ts"), join(project.folder, "named.ts"));
  assert.equal(project.typeErrors(["named.ts"]), "");
  project.run(tool("bun"), ["named.ts"]);
});

test("a nested type validates at its place", () => {
  const { BakingTray, BAKINGTray, Notes, OvenSpec, Tolerance } = models;
  assert.deepEqual(paths(new BakingTray({ low: 1, high: 2 })), []);
  assert.throws(() => new BakingTray({ low: 3, high: 2 }).validate(), /must not be above high/);
  assert.deepEqual(paths(new OvenSpec({ mode: "Fan", trays: [{ low: 1 }] })), ["trays[0].high"]);
  assert.deepEqual(paths(new BAKINGTray({ depth: 0 })), ["depth"]);
  assert.deepEqual(paths(new Notes({ door: "hot", glass: "cold" })), ["glass"]);
  assert.deepEqual(paths(new Tolerance({ key: 1 })), ["key"]);
});

test("a struct that Go embeds validates its own fields alone", () => {
  assert.deepEqual(paths(new models.Power({ watts: 2000 })), []);
  assert.deepEqual(paths(new models.Power({ watts: 4000 })), ["watts"]);
  assert.deepEqual(paths(new models.Power({ mode: "Fan" })), ["mode"]);
});

test("a type of another Go package is in that package's folder", async () => {
  const { Reference } = await project.import("@acme/kitchen/example.com/kitchen/shared/Reference");
  const { exampleCom } = await project.import("@acme/kitchen");
  assert.equal(exampleCom.kitchen.shared.Reference, Reference);
  assert.deepEqual(paths(new Reference()), ["name"]);
});

test("a list validates each item as its kind", () => {
  const { Oven, OvenList } = models;
  const oven = (name, mode) => new Oven({ metadata: { name }, spec: { mode } });
  const list = new OvenList({ items: [oven("a", "Fan"), oven("b", "Steam")] });
  assert.ok(OvenList.is(list.toJSON()));
  assert.deepEqual(paths(list), ["items[1].spec.mode"]);
});

test("a kind in lower case is one class under both spellings, and so is its list", async () => {
  const { toaster, Toaster } = await project.import(`${v1}/toaster`);
  assert.deepEqual([toaster, Toaster, toaster.kind], [models.Toaster, models.toaster, "toaster"]);
  const { toasterList } = await project.import(`${v1}/toasterList`);
  assert.deepEqual([toasterList, toasterList.kind], [models.ToasterList, "toasterList"]);
});

test("importing one kind loads no other file of its package", () => {
  const folder = join(project.folder, "node_modules/@acme/alone");
  project.generate("@acme/alone", sources);
  for (const file of readdirSync(folder, { recursive: true })) {
    if (/\.c?js$/.test(file) && !file.endsWith("Oven.js")) rmSync(join(folder, file));
  }
  const program = `
    import { Oven } from "@acme/alone/kitchen.example.com/v1/Oven";
    new Oven({ metadata: { name: "a" }, spec: { mode: "Fan", trays: [{ low: 1, high: 2 }] } }).validate();
    console.log(Oven.kind);`;
  assert.equal(node("alone.js", program), "Oven\n");
});

test("without require(esm), as under Jest, the classes are the same and load on demand", () => {
  const program = `
    const { findIssues } = require("kubemodel");
    const { Oven } = require("${v1}/Oven");
    const loaded = Object.keys(require.cache).filter((file) => file.includes("kitchen"));
    console.log(loaded.map((file) => require("node:path").basename(file)).sort().join());
    const { kitchenExampleCom: { v1 }, exampleCom } = require("@acme/kitchen");
    console.log(Object.keys(v1).sort().join());
    console.log(v1.Oven === Oven, v1.Power === v1.Power, require("${v1}/toaster").toaster === v1.Toaster);
    const wrong = [new v1.Power({ watts: 4000 }), new exampleCom.kitchen.shared.Reference()];
    console.log(wrong.flatMap((model) => findIssues(model).map(({ path }) => path)).join());`;
  const output = node("jest.cjs", program, ["--no-experimental-require-module"]);
  const names = Object.keys(models).sort().join();
  assert.equal(output, `Oven.cjs,index.cjs\n${names}\ntrue true true\nwatts,name\n`);
});

test("kinds and definitions that refer to each other in a ring validate", async () => {
  const link = (name, next, rest) => ({
    type: "object",
    properties: {
      next: { $ref: `#/definitions/com.example.v1.${next}` },
      size: { type: "integer" },
    },
    ...(rest && { "x-kubernetes-group-version-kind": [{ ...rest, kind: name }] }),
  });
  const kind = { group: "example.com", version: "v1" };
  const definitions = {
    "com.example.v1.Bead": link("Bead", "Clasp", kind),
    "com.example.v1.Clasp": link("Clasp", "Thread", kind),
    "com.example.v1.Thread": link("Thread", "Bead"),
  };
  const ring = project.write("ring.json", JSON.stringify({ swagger: "2.0", definitions }));
  project.generate("@acme/ring", [ring]);
  const { Bead, BeadList, Thread } = await project.import("@acme/ring/example.com/v1");
  const bead = new Bead({ metadata: { name: "a" }, next: { next: { size: "big" } } });
  assert.deepEqual(paths(bead), ["next.next.size"]);
  assert.deepEqual(paths(new BeadList({ items: [bead] })), ["items[0].next.next.size"]);
  assert.deepEqual(paths(new Thread({ next: { size: "big" } })), ["next.size"]);
  const all = project.write("ring.ts", 'export * from "@acme/ring";');
  assert.equal(project.typeErrors([all]), "");
});
