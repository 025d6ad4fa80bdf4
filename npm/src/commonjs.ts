// esbuild puts these in place of their namesakes in the CommonJS build.
declare const __filename: string;
declare function require(name: "node:url"): { pathToFileURL(path: string): URL };
declare function require(name: "node:util"): Pick<typeof globalThis, "TextDecoder" | "TextEncoder">;

const url: string = require("node:url").pathToFileURL(__filename).href;

// Jest's jsdom environment has no such globals.
const { TextDecoder, TextEncoder } = require("node:util");

export { TextDecoder, TextEncoder, url as "import.meta.url" };
