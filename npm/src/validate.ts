import { stringify } from "./data.js";
import { engine } from "./engine.js";
import { type Issue, summary, title, ValidationError } from "./issue.js";
import { Model } from "./model.js";
import { type Settings, type ValidateOptions, withDefaults } from "./options.js";
import { type ModelClass, schemaNumber } from "./schema.js";
import { issuesOfValidateFunc, runValidateFunc, validateFuncOf } from "./validate-func.js";

/** An issue in a set of objects. */
export type SetIssue = Issue & { readonly index: number };

/** The rules that say that a value could not be checked at all. */
const UNCHECKED = ["missing-schema", "missing-type"];

/**
 * Every error and warning about a model, or about a plain object of a built-in or bundled kind.
 */
export function findIssues(value: unknown, options: ValidateOptions = {}): Issue[] {
  return judge([{ value, old: options.old }], options)[0] ?? [];
}

/** The same as `value.validate()`, for plain objects and for models with a field named `validate`. */
export function validate(value: unknown, options?: ValidateOptions): void {
  const check = validateFuncOf(value);
  if (check) {
    runValidateFunc(check, value);
    return;
  }
  const errors = findIssues(value, options).filter(isError);
  if (errors.length > 0) throw new ValidationError(errors, title(value));
}

/** Every error and warning that {@link validateAll} finds, each with its object's `index`. */
export function findAllIssues(objects: Iterable<unknown>, settings: Settings = {}): SetIssue[] {
  return judgeSet([...objects], settings).flat();
}

/**
 * Validates objects that are applied together. This also runs the rules that need several of
 * them, such as that a Rollout's Services select its pods, and a CRD among them gives the schema
 * of its kind. One `ValidationError` has the errors of all.
 *
 * @example
 * validateAll([rollout, stableService, canaryService]);
 */
export function validateAll(objects: Iterable<unknown>, settings: Settings = {}): void {
  const values = [...objects];
  const errors = judgeSet(values, settings).map((issues) => issues.filter(isError));
  const summaries = errors.flatMap((own, index) =>
    own.length > 0 ? summary(title(values[index]) ?? `The value at index ${index}`, own) : [],
  );
  if (summaries.length > 0) {
    throw new ValidationError(errors.flat(), undefined, summaries.join("\n"));
  }
}

function isError(issue: Issue): boolean {
  return issue.severity === "error";
}

function judgeSet(values: unknown[], settings: Settings): SetIssue[][] {
  const entries = values.map((value) => ({ value }));
  return judge(entries, settings).map((issues, index) => issues.map((it) => ({ ...it, index })));
}

/** The issues of each entry, from one request to the validator. */
function judge(entries: { value: unknown; old?: unknown }[], settings: Settings): Issue[][] {
  // These entries are sent too, since they are neighbours of the others.
  const verdicts = entries.map(({ value }) => {
    const check = validateFuncOf(value);
    return check && issuesOfValidateFunc(check, value);
  });
  if (verdicts.every((issues) => issues !== undefined)) return verdicts;
  const lines = entries.map(({ value, old }, index) => {
    try {
      const json = stringify(fieldsOf(value));
      return old ? `${json}\n${stringify(old)}` : json;
    } catch (error) {
      if (!(error instanceof ValidationError)) throw error;
      verdicts[index] ??= error.errors;
      return old ? "null\nnull" : "null";
    }
  });
  const validator = engine();
  const values = entries.map(({ value, old }) => ({
    schema: schemaNumber(validator, classOf(value)),
    hasOld: Boolean(old),
  }));
  const request = { validate: { values, ...withDefaults(settings) } };
  const found = validator.ask(request, lines.join("\n")) as Issue[][];
  return found.map((issues, index) => verdicts[index] ?? allowBare(entries[index]?.value, issues));
}

/** What gives the JSON of `value`, without the deep copy that a model's `toJSON` makes. */
function fieldsOf(value: unknown): unknown {
  return value instanceof Model && value.toJSON === Model.prototype.toJSON ? { ...value } : value;
}

/**
 * As in kubernetes-models, a subclass of `Model` that is written by hand passes when there is no
 * schema for it. A warning says that it was not checked.
 */
function allowBare(value: unknown, issues: Issue[]): Issue[] {
  if (!(value instanceof Model) || classOf(value).kubemodelSchema) return issues;
  return issues.map((it) => (UNCHECKED.includes(it.rule) ? { ...it, severity: "warning" } : it));
}

function classOf(value: unknown): ModelClass {
  // `value.constructor` could be a field.
  return Object.getPrototypeOf(Object(value))?.constructor ?? {};
}
