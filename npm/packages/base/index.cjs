const { createTypeMetaGuard, Model, setValidateFunc } = require("kubemodel");

module.exports = { createTypeMetaGuard, Model, setValidateFunc };
