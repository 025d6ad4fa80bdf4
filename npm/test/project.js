// A folder as a user would have it: the packed tarballs installed, and nothing of this repository.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const cli = process.env.KUBEMODEL_BIN ?? join(root, "target/debug/kubemodel");
const tarballs = join(root, "target/npm");

export class Project {
  folder = mkdtempSync(join(tmpdir(), "kubemodel-npm-"));
  #imports = 0;

  constructor() {
    after(() => rmSync(this.folder, { recursive: true }));
    this.write("package.json", JSON.stringify({ type: "module", private: true }));
    this.install(readdirSync(tarballs).map((name) => join(tarballs, name)));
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

  write(name, text) {
    writeFileSync(join(this.folder, name), text);
    return join(this.folder, name);
  }

  /** Imports `specifier` as a file in the project would. */
  import(specifier) {
    const file = this.write(`import-${this.#imports++}.js`, `export * from "${specifier}";`);
    return import(pathToFileURL(file));
  }

  run(program, args) {
    return execFileSync(program, args, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  /** What `tsc --strict` says of these files and all that they import; nothing if they are right. */
  typeErrors(files) {
    const compilerOptions = { strict: true, noEmit: true, module: "nodenext", types: [] };
    this.write("tsconfig.json", JSON.stringify({ compilerOptions, files }));
    const { status, stdout, stderr } = spawnSync(tool("tsc"), {
      cwd: this.folder,
      encoding: "utf8",
    });
    return status === 0 ? "" : `${stdout}${stderr}` || "tsc did not run";
  }
}

export function tool(name) {
  return join(root, "npm/node_modules/.bin", name);
}
