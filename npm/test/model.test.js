import assert from "node:assert/strict";
import { test } from "node:test";
import { Project } from "./project.js";

const project = new Project();
const runtime = await project.import("kubemodel");
const { Model, ValidationError, configure, findIssues, fromYaml, toYaml, validate } = runtime;
const { ConfigMap, ConfigMapList, Container, Pod, Secret, Service } = await project.import(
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

const verdict = (value) => findIssues(value).map(({ severity, rule }) => `${severity} ${rule}`);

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
      const [{ instancePath, path, reason, rule, origin, message }] = error.errors;
      assert.ok(error instanceof ValidationError);
      assert.equal(instancePath, "/spec/containers/0/resources/requests/memory");
      assert.deepEqual(
        [path, reason, rule, origin],
        ["spec.containers[0].resources.requests", "Invalid", "invalid", "server"],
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

test("options choose how an object is applied, and the server's flags", () => {
  const secret = (stringData) =>
    new Secret({ metadata: { name: "a" }, immutable: true, stringData });
  const old = secret({ a: "1", b: "2" });
  assert.throws(() => secret({ a: "1" }).validate({ old }), /immutable/);
  secret({ a: "1" }).validate({ old, apply: "server", fieldManager: "deploy" });
  assert.throws(() => old.validate({ apply: "merge" }), /client, server or replace/);
  const spec = { ports: [{ port: 80 }] };
  const service = { apiVersion: "v1", kind: "Service", metadata: { name: "2048" }, spec };
  assert.throws(() => validate(service), /metadata.name/);
  validate(service, { featureGates: "RelaxedServiceNameValidation=true" });
  assert.throws(() => old.validate({ featureGates: "ImageVolumes=true" }), /mean ImageVolume/);
  assert.throws(() => old.validate({ runtimeConfig: "v1/secrets=false" }), /turned off/);
});

test("options run admission and check references among the values", () => {
  const labels = { "pod-security.kubernetes.io/enforce": "baseline" };
  const objects = [
    { apiVersion: "v1", kind: "Namespace", metadata: { name: "default", labels } },
    pod({ securityContext: { privileged: true }, envFrom: [{ secretRef: { name: "tokns" } }] }),
    new Secret({ metadata: { name: "tokens" } }),
  ];
  const rules = (values, settings) => runtime.findAllIssues(values, settings).map((it) => it.rule);
  assert.deepEqual(rules(objects), []);
  assert.deepEqual(rules(objects, { admission: true }), ["pod-security"]);
  assert.deepEqual(rules(objects.slice(1), { podSecurity: "baseline" }), ["pod-security"]);
  assert.deepEqual(rules(objects, { references: true }), ["misspelt-reference"]);
  assert.throws(() => runtime.validateAll(objects, { podSecurity: "strict" }), /not a level/);
});

test("a plain object is judged by the kind that it names", () => {
  assert.throws(() => validate({ apiVersion: "v1", kind: "Servise" }), /Service/);
  assert.throws(() => validate({ apiVersion: "example.com/v1", kind: "Lamp" }), /generated/);
  for (const value of [{ apiVersion: "v1" }, [pod()], null, undefined]) {
    assert.deepEqual(verdict(value).slice(0, 1), ["error missing-type"]);
  }
  assert.throws(
    () => validate({ apiVersion: "v1", kind: "ConfigMap" }),
    /metadata.name: is required/,
  );
});

test("configure sets the release for a whole program, and a call's own option wins", (t) => {
  t.after(() => configure({ kubernetesVersion: undefined, controllerRules: undefined }));
  const sized = pod();
  sized.spec.resources = {};
  configure({ kubernetesVersion: "1.31" });
  configure({ controllerRules: false });
  assert.throws(() => sized.validate(), /comes with 1\.32/);
  assert.throws(() => runtime.validateAll([sized]), /comes with 1\.32/);
  sized.validate({ kubernetesVersion: "1.34" });
  new CanaryStep({ setWeight: 20, pause: {} }).validate();
  assert.throws(() => configure({ kubernetesVersion: 1.33 }), /must be a string/);
  assert.throws(() => configure({ version: "1.33" }), /no setting named version/);
});

test("a class refuses an object of another kind, also as an item of its list", () => {
  const secret = new Secret({ metadata: { name: "a" } });
  assert.throws(() => new ConfigMap(secret).validate(), /kind: must be `ConfigMap`/);
  const list = new ConfigMapList({ items: [secret] });
  assert.throws(() => list.validate(), /items\[0\].kind: must be `ConfigMap`/);
});

test("the kinds that are only sent to a subresource validate", async () => {
  const { authenticationK8sIo, autoscaling, policy } =
    await project.import("@kubemodel/kubernetes");
  const metadata = { name: "web" };
  const cases = [
    [autoscaling.v1.Scale, { spec: { replicas: 2 } }, { spec: { replicas: -1 } }],
    [policy.v1.Eviction, {}, { deleteOptions: { gracePeriodSeconds: "soon" } }],
    [
      authenticationK8sIo.v1.TokenRequest,
      { spec: { audiences: ["shop"] } },
      { spec: { audiences: ["shop"], expirationSeconds: 1 } },
    ],
  ];
  for (const [Kind, valid, invalid] of cases) {
    assert.deepEqual(findIssues(new Kind({ metadata, ...valid })), []);
    assert.throws(() => new Kind({ metadata, ...invalid }).validate(), ValidationError, Kind.kind);
  }
});

test("a subclass that is written by hand is judged only if its kind is known", () => {
  class Own extends Model {}
  const lamp = new Own({ apiVersion: "example.com/v1", kind: "Lamp" });
  lamp.validate();
  assert.deepEqual(verdict(lamp), ["warning missing-schema"]);
  new Own({ watts: 40 }).validate();
  assert.throws(() => new Own({ apiVersion: "v1", kind: "ConfigMap" }).validate(), /is required/);
});

test("setValidateFunc replaces the validation of a class and of its subclasses", () => {
  class Lamp extends ConfigMap {}
  class DeskLamp extends Lamp {}
  const error = { instancePath: "/bulbs/0/a~1b", keyword: "type", message: "must be lit" };
  const check = Object.assign((lamp) => lamp.isLit, { errors: [{ ...error, params: { n: 1 } }] });
  runtime.setValidateFunc(Lamp, check);
  new DeskLamp({ isLit: true }).validate();
  assert.throws(() => new DeskLamp().validate(), { message: "data/bulbs/0/a~1b must be lit" });
  const [{ path, params }] = runtime.findAllIssues([pod(), new Lamp()]);
  assert.deepEqual([path, params], ["bulbs[0].a/b", { n: 1 }]);
  assert.deepEqual(verdict(new ConfigMap()), ["error required"]);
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
  assert.deepEqual(fromYaml("\ufeffa: 1\r\n"), [{ a: 1 }]);
  assert.equal(toYaml(models), toYaml(...models));
  assert.throws(() => fromYaml("a:\n\tb: c\n"), /line 2/);
});
