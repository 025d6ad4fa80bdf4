// `import "kubemodel/embed"` puts the validator into a bundle.
import base64 from "./base64.js";
import { setBinary } from "./engine.js";
import { inflateSync } from "./inflate.js";

setBinary(() => {
  const text = atob(base64);
  const deflated = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) deflated[index] = text.charCodeAt(index);
  return inflateSync(deflated);
});
