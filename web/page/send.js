// Carries a request to `fogbench web`. The static site has its own file of this name.

/**
 * @param {string} request
 * @param {string} _lane The server has a thread for each request.
 * @returns {Promise<string>}
 */
export async function send(request, _lane) {
  const response = await fetch("ask", { method: "POST", body: request });
  const reply = await response.text();
  if (!response.ok) throw new Error(reply);
  return reply;
}
