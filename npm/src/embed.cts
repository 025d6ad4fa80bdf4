// Bundlers take the ES module. CommonJS is only run unbundled, and reads the validator from disk.
