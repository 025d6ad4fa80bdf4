import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Project } from "../project.js";
import { corpus, crdFiles, generatePackage, verdicts } from "./corpus.js";

const project = new Project();
const names = [...crdFiles.keys(), "awkward"];
for (const name of names) generatePackage(project, name);
const families = ["argo-rollouts", "autoscaler", "gke"];
const packed = ["kubernetes", ...families].map((name) => `@kubemodel/${name}`);
const packages = [...packed, ...names.map((name) => `@corpus/${name}`)];
const installed = (path) => join(project.folder, "node_modules", path);

function* classes(namespace) {
  for (const value of Object.values(namespace)) {
    if (typeof value === "function") yield value;
    else yield* classes(value);
  }
}

test("the declarations pass tsc --strict", () => {
  const imports = packages.map((name, index) => `export * as package${index} from "${name}";\n`);
  assert.equal(project.typeErrors([project.write("all.ts", imports.join(""))]), "");
});

test("every class loads, and finds its schema", async () => {
  const { findIssues } = await project.import("kubemodel");
  for (const name of packages) {
    const all = [...classes(await project.import(name))];
    assert.notEqual(all.length, 0, name);
    for (const Class of all) assert.doesNotThrow(() => findIssues(new Class()), Class.name);
  }
});

test("no two files of a package differ only in case", () => {
  for (const name of packages) {
    const files = readdirSync(installed(name), { recursive: true });
    assert.equal(new Set(files.map((file) => file.toLowerCase())).size, files.length, name);
  }
});

test("a kind imports nothing but the runtime", () => {
  for (const name of packages) {
    const scripts = readdirSync(installed(name), { recursive: true })
      .filter((file) => file.endsWith(".js"))
      .map((file) => readFileSync(installed(`${name}/${file}`), "utf8"));
    const kinds = scripts.filter((script) => /static kind = "\w+(?<!List)";/.test(script));
    assert.notEqual(kinds.length, 0, name);
    const imports = kinds.flatMap((script) => script.match(/^import .*/gm));
    assert.deepEqual([...new Set(imports)], ['import * as kubemodel from "kubemodel";'], name);
  }
});

test("every manifest that the server accepted compiles as a typed literal", (t) => {
  // The server reads null as an absent field. In TypeScript, such a field is left out.
  const omitNull = (key, value) =>
    value === null && key !== "creationTimestamp" ? undefined : value;
  const recorded = (name) => existsSync(join(corpus, `verdicts/${name}.jsonl.gz`));
  let count = 0;
  const files = ["kubernetes", ...names].filter(recorded).map((name) => {
    const candidates = ["@kubemodel/kubernetes", `@corpus/${name}`, `@kubemodel/${name}`];
    const manifests = verdicts(name).filter(({ accepted, edit }) => accepted && edit === null);
    const statements = manifests.flatMap(({ source, object }) => {
      const kind = object.kind[0].toUpperCase() + object.kind.slice(1);
      const modules = candidates
        .map((it) => `${it}/${object.apiVersion}/${kind}`)
        .filter((module) => existsSync(installed(`${module}.d.ts`)));
      assert.notEqual(modules.length, 0, `${name}: ${source} has no type`);
      const literal = JSON.stringify(object, omitNull);
      return modules.map((module) => `(${literal}) satisfies import("${module}").I${kind};\n`);
    });
    count += manifests.length;
    return project.write(`literals/${name}.ts`, `${statements.join("")}export {};\n`);
  });
  assert.equal(project.typeErrors(files, { skipLibCheck: true }), "");
  t.diagnostic(`${count} manifests compile`);
});
