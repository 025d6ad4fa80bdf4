import { copyFields } from "./data.js";
import type { TypeMeta } from "./meta.js";
import type { ValidateOptions } from "./options.js";
import { validate } from "./validate.js";

/** What a model's constructor takes: its fields, less the `apiVersion` and `kind` that it knows. */
export type ModelData<T> = T extends TypeMeta
  ? { [Key in keyof T as Exclude<Key, keyof TypeMeta>]: T[Key] }
  : T;

/** A generated class. */
export type ModelConstructor<T> = new (data?: ModelData<T>) => Model<T>;

/** The base of every generated class. */
export class Model<T> {
  /** Copies `data`, unknown keys included, and does not validate it. */
  constructor(data?: ModelData<T>) {
    const { apiVersion, kind } = new.target as Partial<TypeMeta>;
    copyFields({ apiVersion, kind }, this);
    copyFields(data ?? {}, this);
  }

  /** Copies `data` as the constructor does, for a subclass that is written by hand. */
  protected setDefinedProps(data?: ModelData<T>): void {
    copyFields(data ?? {}, this);
  }

  /** The fields as plain data, with `apiVersion` and `kind` first and no `undefined` anywhere. */
  toJSON(): T {
    return copyFields(this, {}, (value) => value instanceof Model) as T;
  }

  /** Throws a `ValidationError` if the API server, or a controller that we know, would refuse it. */
  validate(options?: ValidateOptions): void {
    validate(this, options);
  }
}
