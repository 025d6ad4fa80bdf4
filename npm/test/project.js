// A folder as a user would have it: the packed tarballs installed, and nothing of this repository.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const cli = resolve(root, process.env.KUBEMODEL_BIN ?? "target/debug/kubemodel");
export const tarballs = resolve(root, process.env.KUBEMODEL_TARBALLS ?? "target/npm");
export const version = execFileSync(cli, ["--version"], { encoding: "utf8" }).trim().split(" ")[1];

/** The tarball of the package `name` that `cargo xtask npm` packed. */
export function tarball(name, folder = tarballs) {
  return join(folder, `${name.replace("@", "").replace("/", "-")}-${version}.tgz`);
}

/** A folder that is removed when the tests of this file, or the current test, have ended. */
export class Folder {
  folder = mkdtempSync(join(tmpdir(), "kubemodel-npm-"));

  /** `env` is the whole environment of the programs that run in it. */
  constructor(env = process.env) {
    this.options = { cwd: this.folder, env, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 30 };
    after(() => rmSync(this.folder, { recursive: true }));
  }

  write(name, text) {
    const file = join(this.folder, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
    return file;
  }

  /** The output of a program that must succeed. */
  run(program, args) {
    return execFileSync(program, args, this.options);
  }

  /** The `status`, `stdout` and `stderr` of a program that may fail. */
  attempt(program, args) {
    return spawnSync(program, args, this.options);
  }

  /** What `tsc --strict` says of these files and all that they import; nothing if they are right. */
  typeErrors(files, options = {}) {
    // Neither the DOM's declarations nor Node's are there, so the packages must do without.
    const compilerOptions = { strict: true, module: "nodenext", lib: ["es2022"], types: [] };
    Object.assign(compilerOptions, { noEmit: true }, options);
    const console = "interface Console { log(...values: unknown[]): void }";
    const all = [this.write("console.d.ts", `${console}\ndeclare var console: Console;`), ...files];
    this.write("tsconfig.json", JSON.stringify({ compilerOptions, files: all }));
    const { status, stdout, stderr } = this.attempt(tool("tsc"), []);
    return status === 0 ? "" : `${stdout}${stderr}` || "tsc did not run";
  }
}

/** A project with the runtime, the built-in kinds and the bundled families. */
export class Project extends Folder {
  #imports = 0;

  constructor() {
    super();
    this.write("package.json", JSON.stringify({ type: "module", private: true }));
    const models = ["kubernetes", "argo-rollouts", "autoscaler", "gke"];
    this.install([tarball("kubemodel"), ...models.map((name) => tarball(`@kubemodel/${name}`))]);
  }

  install(packages) {
    this.run("npm", ["install", "--offline", "--no-audit", "--no-fund", ...packages]);
  }

  /** Generates the package `name` where imports find it. */
  generate(name, sources, folder = join("node_modules", name)) {
    this.run(cli, [
      "generate",
      ...sources,
      "--lang=typescript",
      `--name=${name}`,
      `--out=${folder}`,
    ]);
  }

  /** Imports `specifier` as a file in the project would. */
  import(specifier) {
    const file = this.write(`import-${this.#imports++}.js`, `export * from "${specifier}";`);
    return import(pathToFileURL(file));
  }
}

/** A program that builds the runtime, or one that `npm run install-tools` installed. */
export function tool(name) {
  const builds = join(root, "npm/node_modules/.bin", name);
  return existsSync(builds) ? builds : join(root, "npm/test/node_modules/.bin", name);
}
