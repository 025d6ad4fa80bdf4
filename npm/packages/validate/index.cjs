const { __formats, runValidateFunc } = require("kubemodel");

module.exports = { formats: __formats(), runValidateFunc };
