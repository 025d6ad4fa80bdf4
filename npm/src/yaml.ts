import { stringify } from "./data.js";
import { engine } from "./engine.js";

/**
 * The objects in YAML or JSON, read as kubectl reads them: `yes` is true, `0644` is octal, and a
 * `List` gives its items. Narrow each with a kind's guard, such as `Deployment.is`.
 */
export function fromYaml(text: string): unknown[] {
  return engine().ask("readYaml", text) as unknown[];
}

/** Models or plain objects as a stream of YAML documents, which kubectl reads back the same. */
export function toYaml(...objects: object[]): string {
  return objects.map((object) => engine().ask("writeYaml", stringify(object))).join("---\n");
}
