import { fieldPath, ValidationError } from "./issue.js";

type Test = (value: object) => boolean;

/** Copies fields deeply, leaving out `undefined`. Instances are shared, unless they `flatten`. */
export function copyFields(source: object, target: object, flatten?: Test): object {
  for (const key of Object.keys(source)) {
    const field = (source as Record<string, unknown>)[key];
    if (field === undefined) continue;
    const value = copy(field, flatten);
    if (key === "__proto__") {
      // Assigning to this key would swap the prototype and lose the field.
      Object.defineProperty(target, key, {
        value,
        enumerable: true,
        writable: true,
        configurable: true,
      });
    } else {
      (target as Record<string, unknown>)[key] = value;
    }
  }
  return target;
}

function copy(value: unknown, flatten?: Test): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => copy(item, flatten));
  const prototype: unknown = Object.getPrototypeOf(value);
  // Comparing with `Object.prototype` would miss objects of another realm, as under Jest.
  const isPlain = prototype === null || Object.getPrototypeOf(prototype) === null;
  return isPlain || flatten?.(value) ? copyFields(value, {}, flatten) : value;
}

/** `value` as JSON. It refuses `NaN` and the infinities, which would quietly turn into `null`. */
export function stringify(value: unknown): string {
  const json = JSON.stringify(value) ?? "null";
  if (json.includes("null")) refuseNonFinite(value, []);
  return json;
}

function refuseNonFinite(value: unknown, keys: (string | number)[]): void {
  if (typeof value === "number" && !Number.isFinite(value)) {
    const escaped = keys.map(
      (key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`,
    );
    throw new ValidationError([
      {
        instancePath: escaped.join(""),
        rule: "type-invalid",
        keyword: "type",
        message: `must be a number that JSON can hold, not ${value}`,
        path: fieldPath(keys),
        reason: "TypeInvalid",
        origin: "input",
        severity: "error",
      },
    ]);
  }
  if (typeof value === "object" && value !== null) {
    const entries = Array.isArray(value) ? value.entries() : Object.entries(value);
    for (const [key, field] of entries) refuseNonFinite(field, [...keys, key]);
  }
}
