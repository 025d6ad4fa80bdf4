// node editor.js FOLDER FILE SERVER...: times a language server on a Deployment in a folder.
// SCHEMA names a JSON Schema for yaml-language-server, which has no offline schema of its own.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";

const KEYSTROKES = 200;
const [folder, file, program, ...args] = process.argv.slice(2);
const [uri, text] = [pathToFileURL(file).href, readFileSync(file, "utf8")];
const schemas = process.env.SCHEMA ? { [pathToFileURL(process.env.SCHEMA).href]: file } : {};
const settings = { schemas, schemaStore: { enable: false }, kubernetesCRDStore: { enable: false } };

const began = performance.now();
const server = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
const events = new EventEmitter();

function send(message) {
  const body = JSON.stringify({ jsonrpc: "2.0", ...message });
  server.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
}

function receive({ id, method, params }) {
  if (method === "workspace/configuration") {
    send({ id, result: params.items.map((it) => (it.section === "yaml" ? settings : {})) });
  } else if (method && id !== undefined) {
    send({ id, result: null });
  } else if (!method) {
    events.emit("response");
  } else if (params?.uri === uri) {
    const messages = params.diagnostics.map((it) => it.message).join();
    events.emit(/typed\d+/.exec(messages)?.[0] ?? "other");
  }
}

let unread = Buffer.alloc(0);
server.stdout.on("data", (bytes) => {
  unread = Buffer.concat([unread, bytes]);
  for (;;) {
    const header = /^Content-Length: (\d+).*?\r\n\r\n/s.exec(unread.toString("latin1", 0, 200));
    const end = header && header[0].length + Number(header[1]);
    if (!header || unread.length < end) return;
    receive(JSON.parse(unread.toString("utf8", header[0].length, end)));
    unread = unread.subarray(end);
  }
});

// Each version has a field of its own that is unknown, so its diagnostics can be told apart.
const textOf = (version) => `${text}\ntyped${version}: 1\n`;
const capabilities = { workspace: { configuration: true } };
send({
  id: 1,
  method: "initialize",
  params: { rootUri: pathToFileURL(folder).href, capabilities },
});
await once(events, "response");
send({ method: "initialized", params: {} });
const textDocument = { uri, languageId: "yaml", version: 0, text: textOf(0) };
send({ method: "textDocument/didOpen", params: { textDocument } });
await once(events, "typed0");
const first = performance.now() - began;

const times = [];
for (let version = 1; version <= KEYSTROKES; version++) {
  // Every tenth pause is long enough for the workspace to be read again.
  await setTimeout(version % 10 === 0 ? 320 : 30);
  const start = performance.now();
  const params = { textDocument: { uri, version }, contentChanges: [{ text: textOf(version) }] };
  send({ method: "textDocument/didChange", params });
  await once(events, `typed${version}`);
  times.push(performance.now() - start);
}
const slow = times.sort((a, b) => a - b)[KEYSTROKES * 0.95];
const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1] / 1024;
console.log(`first ${first.toFixed(0)} ms, p95 ${slow.toFixed(1)} ms, ${peak.toFixed(0)} MiB`);
server.kill();
