import { stringify } from "./data.js";
import { engine } from "./engine.js";
import { type Issue, title, ValidationError } from "./issue.js";
import { type ValidateOptions, withDefaults } from "./options.js";
import { type ModelClass, schemaNumber } from "./schema.js";
import { issuesOfValidateFunc, runValidateFunc, validateFuncOf } from "./validate-func.js";

/**
 * Every error and warning about a model, or about a plain object of a built-in or bundled kind.
 */
export function findIssues(value: unknown, options: ValidateOptions = {}): Issue[] {
  const check = validateFuncOf(value);
  if (check) return issuesOfValidateFunc(check, value);
  let body: string;
  try {
    body = options.old ? `${stringify(value)}\n${stringify(options.old)}` : stringify(value);
  } catch (error) {
    if (error instanceof ValidationError) return error.errors;
    throw error;
  }
  const validator = engine();
  // `value.constructor` could be a field.
  const modelClass: ModelClass = Object.getPrototypeOf(Object(value))?.constructor ?? {};
  const schema = schemaNumber(validator, modelClass);
  return validator.ask({ validate: { schema, ...withDefaults(options) } }, body) as Issue[];
}

/** The same as `value.validate()`, for plain objects and for models with a field named `validate`. */
export function validate(value: unknown, options?: ValidateOptions): void {
  const check = validateFuncOf(value);
  if (check) return runValidateFunc(check, value);
  const errors = findIssues(value, options).filter((issue) => issue.severity === "error");
  if (errors.length > 0) throw new ValidationError(errors, title(value));
}
