// The packages as a user meets them: on a registry, on a machine with no Rust.
import assert from "node:assert/strict";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { codeBlocks } from "./manual.js";
import { Folder, root, version } from "./project.js";
import { startRegistry } from "./registry.js";

const { env, publish } = await startRegistry();
const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** What the manual tells a user of kubernetes-models to put in package.json. */
const aliases = JSON.parse(codeBlocks("docs/from-kubernetes-models.md", "json")[0]);

test("in an empty folder, a user installs the command, generates and validates", () => {
  const user = new Folder(env);
  const shell = (command) => user.attempt("sh", ["-c", command]);
  assert.equal(shell("cargo --version").status, 127);
  cpSync(join(root, "npm/test/gauges.yaml"), join(user.folder, "gauges.yaml"));
  user.run("npm", ["install", "--save-dev", "--ignore-scripts", "@kubemodel/cli"]);
  assert.equal(shell("npx kubemodel --version").stdout, `kubemodel ${version}\n`);

  const generated = shell("npx kubemodel generate gauges.yaml --lang typescript --out models");
  const [, install] = generated.stdout.match(/^ +(npm install .*)$/m);
  assert.equal(shell(install).status, 0);
  user.write(
    "main.mjs",
    `import { Gauge } from "models/example.com/v1/Gauge";
    import { findIssues, toYaml } from "kubemodel";
    const gauge = new Gauge({ metadata: { name: "a" }, spec: { unit: "bar", low: 5, high: 1 } });
    console.error(findIssues(gauge)[0].message);
    console.log(toYaml(gauge));`,
  );
  const { status, stdout, stderr } = shell(
    "node main.mjs | npx kubemodel validate --crd gauges.yaml -",
  );
  assert.match(stderr, /^must not be above high$/m);
  assert.match(stdout, /spec\.low: must not be above high/);
  assert.equal(status, 1);

  const binary = `@kubemodel/cli-${process.platform}-${process.arch}`;
  rmSync(join(user.folder, "node_modules", binary), { recursive: true });
  const without = shell("npx kubemodel --version");
  assert.ok(without.stderr.includes(`${binary} is not installed`), without.stderr);
  assert.equal(without.status, 2);
});

test("with the manual's aliases, a program for kubernetes-models runs on one runtime", () => {
  const user = new Folder(env);
  user.write("package.json", JSON.stringify({ type: "module", ...aliases }));
  user.run("npm", ["install"]);
  const installed = Object.keys(readJson(user.folder, "package-lock.json").packages);
  assert.deepEqual(
    installed.filter((path) => path.endsWith("/kubemodel")),
    ["node_modules/kubemodel"],
  );
  cpSync(join(root, "npm/test/drop-in.ts"), join(user.folder, "main.ts"));
  assert.equal(user.typeErrors(["main.ts"], { noEmit: false }), "");
  assert.deepEqual(JSON.parse(user.run("node", ["main.js"])), {
    areModels: true,
    service: ["/spec/ports/0/port"],
    lamp: ["/watts"],
    bare: [],
    quantities: [true, false, false],
  });
});

test("with the manual's aliases, Kosko validates the YAML that it loads", () => {
  const user = new Folder(env);
  cpSync(join(root, "npm/test/kosko"), user.folder, { recursive: true, verbatimSymlinks: true });
  const manifest = readJson(user.folder, "package.json");
  const dependencies = { ...manifest.dependencies, ...aliases.dependencies };
  user.write("package.json", JSON.stringify({ ...aliases, dependencies }));
  user.run("npm", ["install"]);
  const generate = () => user.attempt("npx", ["kosko", "generate"]);
  assert.match(generate().stdout, /^---\napiVersion: v1\nkind: Service\n.*\nkind: Deployment\n/s);

  // A schema alone would let this pass.
  const deployment = readFileSync(join(user.folder, "deployment.yaml"), "utf8");
  user.write("deployment.yaml", deployment.replace("app: web", "app: shop"));
  const { status, stderr } = generate();
  assert.match(stderr, /spec\.template\.metadata\.labels/);
  assert.equal(status, 1);
});

test("publishing again skips what is there", () => {
  const lines = publish().trim().split("\n");
  assert.equal(lines[0], `kubemodel@${version} is published already`);
  assert.ok(lines.every((line) => line.endsWith(" is published already")));
});
