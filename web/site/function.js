// The page's function, as web/src/wasm.rs exports it.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} buffer
 * @property {() => number} answer
 */

/**
 * Makes an instance of `module`, and returns its function from a request to the reply.
 * @param {WebAssembly.Module} module
 * @returns {Promise<(request: string) => string>}
 */
export async function instantiate(module) {
  const instance = await WebAssembly.instantiate(module);
  const { memory, buffer, answer } = /** @type {Exports} */ (instance.exports);
  /** @param {number} length */
  const bytes = (length) => {
    // First, since this may grow the memory.
    const start = buffer(length) >>> 0;
    return new Uint8Array(memory.buffer, start, length);
  };
  return (request) => {
    const encoded = new TextEncoder().encode(request);
    bytes(encoded.length).set(encoded);
    return new TextDecoder().decode(bytes(answer()));
  };
}
