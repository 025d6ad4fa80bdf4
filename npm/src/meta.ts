/** The two fields that say what an object is. */
export interface TypeMeta {
  /** The API group and version, such as `apps/v1`. */
  apiVersion: string;
  /** The kind within that group, such as `Deployment`. */
  kind: string;
}

/** Tells whether a value says that it is a `T`. */
export type TypeMetaGuard<T extends TypeMeta> = (value: unknown) => value is T;

/** Makes a guard that compares `apiVersion` and `kind`, and nothing else. */
export function createTypeMetaGuard<T extends TypeMeta>(meta: TypeMeta): TypeMetaGuard<T> {
  return (value: unknown): value is T => {
    const object = value as Partial<TypeMeta> | null | undefined;
    return object?.apiVersion === meta.apiVersion && object.kind === meta.kind;
  };
}
