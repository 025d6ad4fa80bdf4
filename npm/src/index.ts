export { __formats } from "./formats.js";
export { type Issue, ValidationError } from "./issue.js";
export { loadValidator } from "./load.js";
export { createTypeMetaGuard, type TypeMeta, type TypeMetaGuard } from "./meta.js";
export { Model, type ModelConstructor, type ModelData } from "./model.js";
export { configure, type Settings, type ValidateOptions } from "./options.js";
export { findAllIssues, findIssues, type SetIssue, validate, validateAll } from "./validate.js";
export { runValidateFunc, setValidateFunc, type ValidateFunc } from "./validate-func.js";
export { type FromYamlOptions, fromYaml, type ModelOf, toYaml } from "./yaml.js";
