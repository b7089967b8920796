// Answers the page's requests in the order in which they come, away from its thread.
import { instantiate } from "./function.js";

const loading = fetch("fogbench.wasm")
  .then((response) => response.arrayBuffer())
  .then(WebAssembly.compile)
  .then(instantiate);

addEventListener("message", async (/** @type {MessageEvent<string>} */ { data }) => {
  try {
    postMessage((await loading)(data));
  } catch (error) {
    reportError(error);
  }
});
