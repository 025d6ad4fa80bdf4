import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./project.js";

/** The code blocks of a page whose opening fence says exactly `language`. */
export function codeBlocks(page, language) {
  const blocks = readFileSync(join(root, page), "utf8").matchAll(/^```([^\n]+)\n(.*?)^```/gms);
  return [...blocks].filter(([, fence]) => fence === language).map(([, , code]) => code);
}
