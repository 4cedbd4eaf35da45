import { EventEmitter, on, once } from "node:events";
import { createServer } from "node:http";

/** Lets the server under test deliver to receivers, and to nothing else that is private. */
export const RECEIVERS_ALLOWED = { STILLME_WEBHOOK_NETWORKS: "127.0.0.1/32" };

/** A webhook receiver on loopback. `answer` may be replaced, and `next()` gives each request in turn. */
export async function startReceiver() {
  const arrivals = new EventEmitter();
  const queue = on(arrivals, "request");
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const received = { headers: request.headers, body, payload: JSON.parse(body) };
    receiver.requests.push(received);
    receiver.answer(response);
    arrivals.emit("request", received);
  });
  server.on("connection", () => receiver.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  const receiver = {
    port,
    url: `http://127.0.0.1:${port}/hook`,
    connections: 0,
    requests: [],
    answer: (response) => response.end(),
    next: async () => (await queue.next()).value[0],
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return receiver;
}
