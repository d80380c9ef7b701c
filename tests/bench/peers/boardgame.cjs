// Klondike's 52 cards on boardgame.io, in memory. Moves are applied without being checked.
const { Server } = require("boardgame.io/server");

const [port, dealt] = [Number(process.argv[2]), JSON.parse(process.argv[3])];

function play({ G }, move) {
  if (move === "draw") {
    if (G.stock.down.length) G.waste.up.push(...G.stock.down.splice(-3).reverse());
    else G.stock.down = G.waste.up.splice(0).reverse();
    return;
  }
  const [source, target, size = 1] = move.split(/[-x]/);
  const from = G[source];
  G[target].up.push(...from.up.splice(-size));
  if (!from.up.length && from.down.length) from.up.push(from.down.pop());
}

const klondike = {
  name: "klondike",
  disableUndo: true,
  setup: () => dealt,
  moves: { play: { move: play, client: false } },
  playerView: ({ G }) =>
    Object.fromEntries(
      Object.entries(G).map(([name, { down, up }]) => [name, [...down.map(() => "??"), ...up]]),
    ),
};

// `run` takes no host, so the listener is pointed at loopback here.
const server = Server({ games: [klondike], origins: [] });
const listen = server.app.listen.bind(server.app);
server.app.listen = (_, ready) => listen(port, "127.0.0.1", ready);
server.run(port);
