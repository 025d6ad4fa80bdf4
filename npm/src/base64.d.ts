/** `kubemodel.wasm`, deflated, in base64. `cargo xtask npm` writes this module. */
declare const base64: string;
export default base64;
