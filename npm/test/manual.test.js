// The commands and the programs that the manual prints.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { codeBlocks } from "./manual.js";
import { Folder, Project, root, tarballs, tool, version } from "./project.js";

const offline = { ...process.env, npm_config_offline: "true" };
const example = (name) => readFileSync(join(root, "examples/typescript", name), "utf8");

/** Puts this version's tarballs in the folder `path` of `user`. */
function linkTarballs(user, path) {
  mkdirSync(join(user.folder, path), { recursive: true });
  for (const name of readdirSync(tarballs).filter((name) => name.endsWith(`-${version}.tgz`))) {
    symlinkSync(join(tarballs, name), join(user.folder, path, name));
  }
}

test("the commands that install the packages work as printed", () => {
  // .ci/run has run this one.
  const packing = "cargo xtask npm\n";
  const [commands, ...copies] = ["docs/typescript.md", "README.md"]
    .flatMap((page) => codeBlocks(page, "sh"))
    .filter((block) => block.startsWith(packing));
  for (const copy of copies) assert.equal(copy, commands);
  const clone = new Folder(offline);
  linkTarballs(clone, "target/npm");
  symlinkSync(join(root, "examples"), join(clone.folder, "examples"));
  const program = `new (require("@acme/models/example.com/v1").Backup)().validate()`;
  const script = `${commands.slice(packing.length)} node --eval '${program}'`;
  assert.match(clone.attempt("sh", ["-ec", script]).stderr, /metadata.name: is required/);
});

test("the command that installs tarballs under kubernetes-models' names works as printed", () => {
  const user = new Folder(offline);
  linkTarballs(user, "vendor");
  user.run("sh", ["-ec", codeBlocks("docs/from-kubernetes-models.md", "sh")[0]]);
  const pod = `new (require("kubernetes-models/v1/Pod").Pod)()`;
  const program = `String(${pod} instanceof require("@kubernetes-models/base").Model)`;
  assert.equal(user.run(process.execPath, ["--print", program]), "true\n");
});

test("the example and the manual's programs compile and run", () => {
  const project = new Project();
  const pages = ["README.md", "npm/README.md", "docs/typescript.md", "docs/typescript-models.md"];
  const programs = [...pages.flatMap((page) => codeBlocks(page, "ts")), example("manifests.ts")];
  const files = programs.map((code, index) => project.write(`program-${index}.ts`, code));
  assert.equal(project.typeErrors(files), "");
  const outputs = files.map((file) => project.run(tool("bun"), [file]));
  assert.match(outputs.at(-1), /^apiVersion: apps\/v1\nkind: Deployment\n/);
});

test("the manual's client is the one that is tested against a server", () => {
  const [client] = codeBlocks("docs/typescript.md", "ts client-node");
  assert.ok(example("apply.ts").includes(client));
});
