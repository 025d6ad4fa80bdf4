const { Service } = require("kubernetes-models/v1/Service");
const { ObjectMeta } = require("@kubernetes-models/apimachinery/apis/meta/v1/ObjectMeta");
const { loadFile } = require("@kosko/yaml");

const metadata = new ObjectMeta({ name: "web" });

module.exports = [
  new Service({ metadata, spec: { selector: { app: "web" }, ports: [{ port: 80 }] } }),
  loadFile("deployment.yaml"),
];
