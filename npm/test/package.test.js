import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Project, root, tool } from "./project.js";

const project = new Project();
project.generate("@acme/gauges", [join(root, "npm/test/gauges.yaml")], "gauges");
project.install([join(project.folder, project.run("npm", ["pack", "./gauges"]).trim())]);

const useGauge = `
  import { Gauge } from "@acme/gauges/example.com/v1/Gauge";
  try {
    new Gauge({ metadata: { name: "a" }, spec: { unit: "bar", low: 5, high: 1 } }).validate();
  } catch (error) {
    console.log(error.message);
  }`;

for (const [name, program] of [
  ["Node", process.execPath],
  ["Bun", tool("bun")],
]) {
  test(`a generated package, packed and installed, runs its CEL rules under ${name}`, () => {
    const output = project.run(program, [project.write("use.js", useGauge)]);
    assert.equal(output, "Gauge a is invalid:\n  spec.low: must not be above high\n");
  });
}

test("the types accept what is right, and refuse a misspelt field and a wrong enum value", () => {
  cpSync(join(root, "npm/test/types/usage.ts"), join(project.folder, "usage.ts"));
  assert.equal(project.typeErrors(["usage.ts"]), "");
});

test("the runtime's functions have the types that programs need", () => {
  cpSync(join(root, "npm/test/runtime.ts"), join(project.folder, "runtime.ts"));
  assert.equal(project.typeErrors(["runtime.ts"], { exactOptionalPropertyTypes: true }), "");
  const withDom = project.write(
    "dom.ts",
    `import { loadValidator } from "kubemodel";
    const bytes = new Uint8Array();
    [bytes, bytes.buffer, new WebAssembly.Module(bytes), new Response(), fetch("")].map(loadValidator);`,
  );
  assert.equal(project.typeErrors([withDom], { lib: ["es2022", "dom"] }), "");
});

test("a package that release 0.1 generated still installs, compiles and validates", () => {
  const packed = project.run("npm", ["pack", join(root, "released/0.1/typescript")]).trim();
  project.install([join(project.folder, packed)]);
  const program = project.write(
    "released.ts",
    `import { Backup } from "@released/models/example.com/v1/Backup";
    import { Tree } from "@released/models/woods.example.com/v1";
    import { findIssues } from "kubemodel";
    const destination: Backup.IBackupDestination = { bucket: "copies" };
    const spec = { schedule: "0 3 * * *", destination, retention: { min: 40 } };
    const models = [new Backup({ metadata: { name: "a" }, spec }), new Tree({ bark: { depth: 10 } })];
    console.log(models.flatMap((model) => findIssues(model).map((issue) => issue.path)).join());`,
  );
  assert.equal(project.typeErrors([program]), "");
  assert.equal(project.run(tool("bun"), [program]), "spec.retention.min,bark.depth\n");
});

test("what release 0.1.1 generated and converted still installs, compiles and validates", () => {
  const released = join(root, "released/0.1.1");
  const packed = project.run("npm", ["pack", join(released, "typescript")]).trim();
  project.install([join(project.folder, packed)]);
  project.write("ferries.ts", readFileSync(join(released, "converted/ferries.ts"), "utf8"));
  const program = project.write(
    "harbour.ts",
    `import { FerryList, Passage } from "@released/harbour/harbour.example.com/v1";
    import { findIssues, validateAll } from "kubemodel";
    import { morningFerry, objects } from "./ferries.js";
    validateAll(objects, { apply: "server", podSecurity: "restricted", references: true });
    new FerryList({ items: [morningFerry] }).validate();
    console.log(findIssues(new Passage({ from: "north", to: "north" }))[0]?.message);`,
  );
  assert.equal(project.typeErrors([program]), "");
  assert.equal(project.run(tool("bun"), [program]), "must lead elsewhere\n");
  const required = 'require("@released/harbour").harbourExampleCom.v1.Buoy.kind';
  const asCommonJs = ["--no-experimental-require-module", "--print", required];
  assert.equal(project.run(process.execPath, asCommonJs), "Buoy\n");
});

test("the root, a group and a version each export what is below them", async () => {
  const { apps, v1, apimachinery, rbacAuthorizationK8sIo } =
    await project.import("@kubemodel/kubernetes");
  assert.equal(
    apps.v1.Deployment,
    (await project.import("@kubemodel/kubernetes/apps")).v1.Deployment,
  );
  assert.deepEqual([v1.Pod.kind, rbacAuthorizationK8sIo.v1.RoleList.kind], ["Pod", "RoleList"]);
  assert.equal(typeof apimachinery.apis.meta.v1.ObjectMeta, "function");
});

test("one kind loads without the rest, and without the validator until that is handed over", () => {
  const installed = join(project.folder, "node_modules");
  const folder = join(installed, "@kubemodel/kubernetes/apps/v1");
  for (const name of readdirSync(folder).filter((name) => name !== "Deployment.js")) {
    rmSync(join(folder, name));
  }
  renameSync(join(installed, "kubemodel/dist/kubemodel.wasm"), join(project.folder, "moved.wasm"));
  const program = `
    import { readFileSync } from "node:fs";
    import { Deployment } from "@kubemodel/kubernetes/apps/v1/Deployment";
    import { loadValidator } from "kubemodel";
    const attempt = () => { try { new Deployment().validate() } catch (error) { console.log(error.message) } };
    attempt();
    await loadValidator(readFileSync("moved.wasm"));
    attempt();`;
  const output = project.run(process.execPath, [project.write("alone.js", program)]);
  assert.match(output, /^.*call loadValidator\(\) first\n.*\n {2}metadata.name: is required/);
});
