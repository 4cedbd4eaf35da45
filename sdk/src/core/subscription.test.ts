import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import WebSocket, { WebSocketServer } from "ws";
import { subscribe } from "./subscription.js";

test("a socket that stops answering pings is replaced, more often than graphql-ws would retry", async () => {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  let connections = 0;
  server.on("connection", (socket) =>
    socket.on("message", (text) => {
      const { type, id } = JSON.parse(text);
      if (type === "connection_init") socket.send(JSON.stringify({ type: "connection_ack" }));
      if (type === "subscribe")
        socket.send(
          JSON.stringify({ type: "next", id, payload: { data: { value: ++connections } } }),
        );
    }),
  );
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const stop = new AbortController();
  onTestFinished(() => {
    stop.abort();
    vi.useRealTimers();
    server.close();
  });
  const endpoint = { url: `http://127.0.0.1:${server.address().port}`, credential: "token" };
  const values = subscribe({
    endpoint,
    query: "subscription { value }",
    webSocketImpl: WebSocket,
    signal: stop.signal,
    onBreak() {},
  });

  const received = [];
  while (received.length < 7) {
    let arrived = false;
    const next = values.next().then(({ value }) => {
      arrived = received.push(value);
    });
    while (!arrived) {
      await new Promise(setImmediate);
      vi.advanceTimersByTime(20);
    }
    await next;
  }

  expect(received).toEqual([...new Set(received)].sort((a, b) => a - b));
  expect(connections).toBeGreaterThanOrEqual(7);
});
