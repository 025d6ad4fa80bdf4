import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Project, root } from "./project.js";

const project = new Project();
project.generate("@acme/gauges", [join(root, "npm/test/gauges.yaml")]);
const { Model, findAllIssues, fromYaml, toYaml, validateAll } = await project.import("kubemodel");
const kubernetes = await project.import("@kubemodel/kubernetes");
const { Rollout } = await project.import("@kubemodel/argo-rollouts/argoproj.io/v1alpha1");
const { Gauge } = await project.import("@acme/gauges/example.com/v1");
const { ConfigMap, Service } = kubernetes.v1;

const read = (path) => readFileSync(join(root, path), "utf8");
const gauge = (low) => new Gauge({ metadata: { name: "a" }, spec: { unit: "bar", low, high: 9 } });
const places = (issues) => issues.map(({ index, path }) => `${index} ${path}`);

test("fromYaml makes the classes that it is given, one by one or in modules", () => {
  const objects = [gauge(1), new Service({ metadata: { name: "a" } }), new ConfigMap()];
  assert.deepEqual(fromYaml(toYaml(objects), { models: [Gauge, kubernetes] }), objects);
  class OwnGauge extends Gauge {}
  assert.ok(fromYaml(toYaml(gauge(1)), { models: [Gauge, OwnGauge] })[0] instanceof OwnGauge);
});

test("fromYaml refuses an object without a class, unless Model is to take it", () => {
  const text = toYaml(new ConfigMap(), gauge(1));
  assert.throws(() => fromYaml(text, { models: [kubernetes] }), {
    message: "object 2 (Gauge a): `models` has no class for example.com/v1 Gauge",
  });
  const made = fromYaml(text, { models: [Model, kubernetes] });
  assert.deepEqual([made[0].constructor, made[1].constructor], [ConfigMap, Model]);
  assert.throws(() => fromYaml("a: 1", { models: [] }), /object 1 needs an apiVersion and a kind/);
  assert.throws(() => fromYaml(text, [Gauge]), /\{ models: /);
  assert.equal([text, text].flatMap(fromYaml).length, 4);
});

test("validateAll runs the rules that need several objects", () => {
  const labels = { app: "web" };
  const template = { metadata: { labels }, spec: { containers: [{ name: "web", image: "web" }] } };
  const strategy = { blueGreen: { activeService: "web" } };
  const metadata = { name: "web" };
  const service = new Service({ metadata, spec: { selector: labels, ports: [{ port: 80 }] } });
  const spec = { selector: { matchLabels: labels }, template, strategy };
  const objects = [service, new Rollout({ metadata, spec })];
  validateAll(objects);
  service.spec.selector = { app: "other" };
  for (const object of objects) object.validate();
  assert.throws(
    () => validateAll(objects),
    ({ errors: [{ index, origin }] }) => index === 1 && origin === "controller",
  );
  validateAll(objects, { controllerRules: false });
});

test("one error names every invalid object of a set", () => {
  const objects = new Set([gauge(10), new ConfigMap({ metadata: { name: "a" } }), null]);
  assert.throws(
    () => validateAll(objects),
    ({ message, errors }) => {
      assert.match(message, /^Gauge a is invalid:\n {2}spec.low: .*\nThe value at index 2 is inv/);
      return errors[0].index === 0 && errors.at(-1).index === 2;
    },
  );
  validateAll([]);
});

test("a CRD in a set gives the schema of the plain objects of its kind", () => {
  const objects = [...fromYaml(read("npm/test/gauges.yaml")), gauge(10).toJSON()];
  assert.deepEqual(places(findAllIssues(objects)), ["1 spec.low"]);
});

test("an object that is no JSON does not hide the issues of the others", () => {
  const issues = findAllIssues([gauge(Number.NaN), new ConfigMap()]);
  assert.deepEqual(places(issues), ["0 spec.low", "1 metadata.name"]);
});

test("an object that is in a set twice gets a warning", () => {
  const [{ index, rule, severity }] = findAllIssues([gauge(1), gauge(2)]);
  assert.deepEqual([index, rule, severity], [1, "duplicate-object", "warning"]);
});
