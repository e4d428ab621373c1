// Random games through boardgame.io's reducer. For each line of input, a number of CPU seconds,
// plays for that long and prints the moves made and the time taken.
process.env.NODE_ENV = "production";
const { createInterface } = require("node:readline");
const { CreateGameReducer, InitializeGame } = require("boardgame.io/internal");
const { FarApart, openMoves } = require("./game.js");

const reducer = CreateGameReducer({ game: FarApart, isClient: false });

function playOne() {
  let state = InitializeGame({ game: FarApart, numPlayers: 3 });
  while (!state.ctx.gameover) {
    const open = openMoves(state.G, Math.random);
    const { playerID, move, args } = open[Math.floor(Math.random() * open.length)];
    const next = reducer(state, { type: "MAKE_MOVE", payload: { type: move, args, playerID } });
    if (next._stateID === state._stateID) throw new Error(`${move} was refused`);
    state = next;
  }
  return state._stateID;
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const began = process.cpuUsage();
  const seconds = () => Object.values(process.cpuUsage(began)).reduce((a, b) => a + b) / 1e6;
  let moves = 0;
  while (seconds() < Number(line)) moves += playOne();
  console.log(moves, seconds());
});
