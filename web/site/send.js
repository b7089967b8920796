// Takes the place of the server's send.js in the static site.

/** @typedef {{ resolve: (reply: string) => void, reject: (error: Error) => void }} Waiter */

/** @type {Map<string, { worker: Worker, waiters: Waiter[] }>} */
const lanes = new Map();

/** @param {string} name */
function openLane(name) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Waiter[]} */
  const waiters = [];
  worker.addEventListener("message", ({ data }) => waiters.shift()?.resolve(data));
  // A trap may have left its memory in any state, so the next request gets a new worker.
  worker.addEventListener("error", ({ message }) => {
    worker.terminate();
    lanes.delete(name);
    for (const waiter of waiters.splice(0)) waiter.reject(new Error(message));
  });
  lanes.set(name, { worker, waiters });
  return { worker, waiters };
}

/**
 * @param {string} request
 * @param {string} lane A request waits only for those of its own lane.
 * @returns {Promise<string>}
 */
export function send(request, lane) {
  const { worker, waiters } = lanes.get(lane) ?? openLane(lane);
  worker.postMessage(request);
  return new Promise((resolve, reject) => waiters.push({ resolve, reject }));
}

// A browser that refuses this can still play while it is online.
navigator.serviceWorker?.register("offline.js").catch(console.warn);
