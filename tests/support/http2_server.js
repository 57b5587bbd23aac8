// Prints its port, then a line for each write to /note. It cuts the connection under the first, and answers the rest.
/* global require, process */
const { readFileSync } = require("node:fs");
const { createSecureServer } = require("node:http2");

const [pem, page] = [readFileSync(process.argv[2]), process.argv[3]];
const sockets = new Map();
let notes = 0;
const server = createSecureServer({ key: pem, cert: pem }, (request, response) => {
  if (request.url === "/note") {
    console.log("note");
    if (++notes === 1) return sockets.get(request.socket.remotePort).destroy();
  }
  response.writeHead(200, { "content-type": request.url === "/feed" ? "text/event-stream" : "text/html" });
  if (request.url === "/feed") response.write("data: Nothing yet\n\n");
  else response.end(request.url === "/desk" ? page : "");
});
server.on("connection", (socket) => sockets.set(socket.remotePort, socket));
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
