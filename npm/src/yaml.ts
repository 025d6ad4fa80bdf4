import { stringify } from "./data.js";
import { engine } from "./engine.js";

/**
 * The objects in YAML or JSON, read as kubectl reads them: `yes` is true, `0644` is octal, and a
 * `List` gives its items. Narrow each with a kind's guard, such as `Deployment.is`.
 */
export function fromYaml(text: string): unknown[] {
  return engine().ask("readYaml", text) as unknown[];
}

/**
 * Models or plain objects, or arrays of them, as a stream of YAML documents that kubectl reads
 * back the same.
 */
export function toYaml(...objects: (object | readonly object[])[]): string {
  const documents = objects.flat().map((object) => engine().ask("writeYaml", stringify(object)));
  return documents.join("---\n");
}
