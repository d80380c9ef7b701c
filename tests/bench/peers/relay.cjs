// A bare relay on `ws`. Compression is off by default, and each message stays a Buffer.
const { WebSocket, WebSocketServer } = require("ws");

const port = Number(process.argv[2]);
const server = new WebSocketServer({ host: "127.0.0.1", port, backlog: 4096 });

server.on("connection", (socket) => {
  socket.on("error", () => {});
  socket.on("message", (data, binary) => {
    for (const one of server.clients) {
      if (one.readyState === WebSocket.OPEN) one.send(data, { binary });
    }
  });
});
