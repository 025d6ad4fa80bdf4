#!/usr/bin/env node
// Runs the binary from the optional dependency that npm installed for this platform.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";

const SIGNALS = ["SIGHUP", "SIGINT", "SIGTERM"];
const require = createRequire(import.meta.url);

/** @returns {string} */
function findBinary() {
  const { platform, arch } = process;
  const name = `@kubemodel/cli-${platform}-${arch}`;
  try {
    return require.resolve(`${name}/kubemodel${platform === "win32" ? ".exe" : ""}`);
  } catch {
    return fail(
      name in require("./package.json").optionalDependencies
        ? `${name} is not installed. It is an optional dependency of @kubemodel/cli: ` +
            "install again on this machine, without --omit=optional"
        : `@kubemodel/cli has no binary for ${platform} on ${arch}: build kubemodel with cargo`,
    );
  }
}

/**
 * Exits with 2, since 1 would say that a manifest is invalid.
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

const child = spawn(findBinary(), process.argv.slice(2), { stdio: "inherit" });
for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
child.on("error", (error) => fail(`cannot run ${child.spawnfile}: ${error.message}`));
child.on("exit", (code, signal) => {
  process.exitCode = signal ? 128 + constants.signals[signal] : code;
});
