// Seeded changes to an object, of the sorts that people make by mistake.

// biome-ignore lint/suspicious/noTemplateCurlyInString: a placeholder, which must stay plain text
const PLACEHOLDERS = ["${VAR}", "ENC[AES256_GCM,data:AA==,iv:AA==,tag:AA==,type:str]"];
const STRINGS = ["", "web", "Not a name", "yes", "1Gi", "150%", "é", "a".repeat(300)];
const VALUES = [...PLACEHOLDERS, ...STRINGS, 0, -1, 1.5, 70000, 2 ** 40, true, null, [], {}, [{}]];
const API_VERSIONS = ["v1", "v2", "app/v1", "apps/v1beta1", "extensions/v1beta1", "a/b/c", "", 1];
const KINDS = ["Secret", "Deploymnet", "deployment", "Ingress", "Scale", "Lamp", "", null, true];

/** Gives numbers from 0 up to 1, the same ones for the same seed. */
export function seededRandom(seed) {
  let state = seed >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Changes `object` in one or two places, and returns it. */
export function mutated(object, random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const changeType = () =>
    pick([
      () => delete object.apiVersion,
      () => delete object.kind,
      () => delete object.apiVersion && delete object.kind,
      () => Object.assign(object, { apiVersion: pick(API_VERSIONS) }),
      () => Object.assign(object, { kind: pick(KINDS) }),
    ])();
  const changeField = () => {
    const [parent, key] = pick(places(object));
    const set = (name, value) => Object.assign(parent, { [name]: structuredClone(value) });
    const isList = Array.isArray(parent);
    pick([
      () => set(key, pick(VALUES)),
      () => set(key, pick(STRINGS)),
      () => (isList ? parent.splice(key, 1) : delete parent[key]),
      () => set(isList ? parent.length : `${key}s`, parent[key]),
    ])();
  };
  for (let count = pick([1, 1, 2]); count > 0; count--) {
    pick([changeType, changeField, changeField, changeField, changeField])();
  }
  return object;
}

/** Every field and item at any depth, as its parent and its key. */
function places(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => [[value, key], ...places(child)]);
}
