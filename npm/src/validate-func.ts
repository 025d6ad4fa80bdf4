// Validation by a program's own function, such as one that Ajv compiled.
import { fieldPath, type Issue, ValidationError } from "./issue.js";
import type { ModelConstructor } from "./model.js";

/** Tells whether `data` is a `T`, and if not, leaves the reasons in `errors`. */
export interface ValidateFunc<T> {
  (data: unknown): data is T;
  errors?: readonly { instancePath: string; keyword: string; message?: string }[] | null;
}

/** A key that a class's prototype has its function under, so that subclasses inherit it. */
const VALIDATE_FUNC = Symbol("validateFunc");

/** Makes `check` the whole validation of a class, instead of kubemodel's. */
export function setValidateFunc<T>(model: ModelConstructor<T>, check: ValidateFunc<T>): void {
  model.prototype[VALIDATE_FUNC] = check;
}

/** The function that {@link setValidateFunc} gave the class of `value`. */
export function validateFuncOf(value: unknown): ValidateFunc<unknown> | undefined {
  return Object(value)[VALIDATE_FUNC];
}

/** Throws a `ValidationError`, worded as kubernetes-models words it, if `check` refuses `data`. */
export function runValidateFunc<T>(check: ValidateFunc<T>, data: unknown): asserts data is T {
  const errors = issuesOfValidateFunc(check, data);
  if (errors.length === 0) return;
  const phrases = errors.map(({ instancePath, message }) => `data${instancePath} ${message}`);
  throw new ValidationError(errors, undefined, phrases.join(", "));
}

/** The errors of `check` as issues. They keep their own fields, such as Ajv's `params`. */
export function issuesOfValidateFunc<T>(check: ValidateFunc<T>, data: unknown): Issue[] {
  // As in kubernetes-models, a function that gives no reason refuses nothing.
  const errors = check(data) ? [] : (check.errors ?? []);
  return errors.map((error) => ({
    ...error,
    rule: "invalid",
    message: error.message ?? `must satisfy ${error.keyword}`,
    path: fieldPath(error.instancePath.split("/").slice(1).map(keyOfPointerStep)),
    reason: "Invalid",
    origin: "input",
    severity: "error",
  }));
}

function keyOfPointerStep(step: string): string | number {
  return /^\d+$/.test(step) ? Number(step) : step.replaceAll("~1", "/").replaceAll("~0", "~");
}
