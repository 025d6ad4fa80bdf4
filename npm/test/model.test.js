import assert from "node:assert/strict";
import { test } from "node:test";
import { Project } from "./project.js";

const project = new Project();
const { Model, ValidationError, findIssues, fromYaml, toYaml, validate } =
  await project.import("kubemodel");
const { ConfigMap, ConfigMapList, Container, Pod, Service } = await project.import(
  "@kubemodel/kubernetes/v1",
);
const { CanaryStep } = await project.import(
  "@kubemodel/argo-rollouts/argoproj.io/v1alpha1/CanaryStep",
);

const pod = (container) =>
  new Pod({
    metadata: { name: "web" },
    spec: { containers: [{ name: "web", image: "web", ...container }] },
  });

test("the constructor copies, keeps unknown keys and does not validate", () => {
  const data = { metadata: { name: "Not a name" }, extra: [1] };
  const model = new ConfigMap(data);
  data.metadata.name = "changed";
  assert.ok(model instanceof Model);
  assert.deepEqual(
    { ...model },
    { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "Not a name" }, extra: [1] },
  );
});

test("toJSON drops undefined at every depth, keeps null, and puts the type first", () => {
  const containers = [new Container({ name: "web", image: undefined })];
  const json = new Pod({ spec: { containers, hostname: null }, status: undefined }).toJSON();
  assert.deepEqual(Object.keys(json), ["apiVersion", "kind", "spec"]);
  assert.deepEqual(json.spec, { containers: [{ name: "web" }], hostname: null });
});

test("a key named __proto__ is data", () => {
  const model = new ConfigMap({ data: JSON.parse('{"__proto__": "kept"}') });
  assert.match(JSON.stringify(model), /"data":\{"__proto__":"kept"\}/);
});

test("a guard compares apiVersion and kind alone", () => {
  const values = [
    { apiVersion: "v1", kind: "Pod", spec: 1 },
    new Service(),
    { kind: "Pod" },
    null,
    "Pod",
  ];
  assert.deepEqual(values.filter(Pod.is), [values[0]]);
});

test("validate throws the server's verdict, with both sorts of path", () => {
  assert.equal(pod().validate(), undefined);
  const resources = { requests: { memory: "2Gi" }, limits: { memory: "1Gi" } };
  assert.throws(
    () => pod({ resources }).validate(),
    (error) => {
      const [{ instancePath, path, reason, origin, message }] = error.errors;
      assert.ok(error instanceof ValidationError);
      assert.equal(instancePath, "/spec/containers/0/resources/requests/memory");
      assert.deepEqual(
        [path, reason, origin],
        ["spec.containers[0].resources.requests", "Invalid", "server"],
      );
      return error.message === `Pod web is invalid:\n  ${path}: ${message}`;
    },
  );
});

test("a misspelt field is refused with a hint", () => {
  assert.throws(
    () => pod({ imagePulPolicy: "Never" }).validate(),
    /did you mean `imagePullPolicy`/,
  );
});

test("nested types and lists validate too", () => {
  assert.throws(() => new Container({ name: 1 }).validate(), /^ {2}name: must be a string/m);
  const list = new ConfigMapList({ items: [new ConfigMap({ metadata: { name: "A" } })] });
  assert.throws(() => list.validate(), /items\[0\].metadata.name/);
});

test("controller rules apply unless they are turned off", () => {
  const step = new CanaryStep({ setWeight: 20, pause: {} });
  assert.deepEqual(
    findIssues(step).map((issue) => issue.origin),
    ["controller"],
  );
  assert.deepEqual(findIssues(step, { controllerRules: false }), []);
});

test("options choose the release and the old object", () => {
  const sized = pod();
  sized.spec.resources = {};
  assert.throws(() => sized.validate({ kubernetesVersion: "1.31" }), /comes with 1\.32/);
  assert.throws(
    () => sized.validate({ kubernetesVersion: "2.0" }),
    /not a supported Kubernetes version/,
  );
  const old = new ConfigMap({ metadata: { name: "a" }, immutable: true, data: { a: "1" } });
  assert.throws(
    () => new ConfigMap({ ...old, data: { a: "2" } }).validate({ old }),
    /^ {2}data: /m,
  );
});

test("a plain object is judged by the kind that it names", () => {
  assert.throws(() => validate({ apiVersion: "v1", kind: "Servise" }), /Service/);
  assert.throws(() => validate({ apiVersion: "example.com/v1", kind: "Lamp" }), /new Kind/);
  assert.throws(() => validate({ apiVersion: "v1" }), /kind: must be given/);
  assert.throws(() => validate([pod()]), /the value is a list/);
  assert.throws(() => validate(null), /the value is null/);
  assert.throws(
    () => validate({ apiVersion: "v1", kind: "ConfigMap" }),
    /metadata.name: is required/,
  );
});

test("NaN does not quietly become null", () => {
  const model = pod({ ports: [{ containerPort: 80, hostPort: Number.NaN }] });
  assert.equal(findIssues(model)[0].instancePath, "/spec/containers/0/ports/0/hostPort");
  assert.throws(() => toYaml(model), /not NaN/);
});

test("YAML is read as kubectl reads it, and written so that it reads back the same", () => {
  assert.deepEqual(fromYaml("a: yes\nb: 0644\n---\nc: é\n"), [{ a: true, b: 420 }, { c: "é" }]);
  const models = [new ConfigMap({ data: { on: "yes", mode: "0644", text: "a\nb\n" } }), pod()];
  assert.deepEqual(
    fromYaml(toYaml(...models)),
    models.map((model) => model.toJSON()),
  );
  assert.equal(toYaml(models), toYaml(...models));
  assert.throws(() => fromYaml("a:\n\tb: c\n"), /line 2/);
});
