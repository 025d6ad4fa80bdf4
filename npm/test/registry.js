// Verdaccio on loopback, with no uplink, holding all that `cargo xtask npm` packed.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { after } from "node:test";
import { Folder, root, tarballs, version } from "./project.js";

/**
 * Starts it, and publishes as a release does. Returns `publish`, which does that again, and the
 * environment of a user who has that registry, Node and a shell, and nothing else.
 */
export async function startRegistry() {
  const home = new Folder();
  const server = fork(join(root, "npm/test/verdaccio.js"), [home.folder]);
  after(() => server.kill());
  const stopped = once(server, "exit").then(([code]) => Promise.reject(`Verdaccio: exit ${code}`));
  const [port] = await Promise.race([once(server, "message"), stopped]);
  const address = `//127.0.0.1:${port}/`;
  // npm publishes only with a token, though this registry asks for none.
  const settings = [`registry=http:${address}`, `${address}:_authToken=none`];
  home.write(".npmrc", [...settings, "audit=false", "update-notifier=false"].join("\n"));

  const publisher = new Folder({ HOME: home.folder, PATH: process.env.PATH });
  for (const name of readdirSync(tarballs).filter((name) => name.endsWith(`-${version}.tgz`))) {
    symlinkSync(join(tarballs, name), join(publisher.folder, name));
  }
  const publish = () => publisher.run(join(root, ".github/publish-npm"), ["."]);
  publish();

  const PATH = join(home.folder, "bin");
  mkdirSync(PATH);
  const programs = publisher.run("which", ["node", "npm", "npx", "sh"]).trim().split("\n");
  for (const program of programs) symlinkSync(program, join(PATH, basename(program)));
  return { publish, env: { HOME: home.folder, PATH } };
}
