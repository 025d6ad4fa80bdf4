// A browser's own decompression is asynchronous, and `validate()` is not. The build copies this one
// function into the package, which so has no dependency.
export { inflateSync } from "fflate";
