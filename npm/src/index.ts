export { loadValidator } from "./engine.js";
export { type Issue, ValidationError } from "./issue.js";
export { createTypeMetaGuard, type TypeMeta, type TypeMetaGuard } from "./meta.js";
export { Model, type ModelConstructor, type ModelData } from "./model.js";
export { findIssues, type ValidateOptions, validate } from "./validate.js";
export { fromYaml, toYaml } from "./yaml.js";
