// Random games of Far Apart, or with the argument last-lamp of that, through boardgame.io's reducer. For each line of
// input, a number of CPU seconds, plays for that long and prints the moves made, the time taken, the games and the dawns.
process.env.NODE_ENV = "production";
const { createInterface } = require("node:readline");
const { CreateGameReducer, InitializeGame } = require("boardgame.io/internal");
const { FarApart, LastLamp, openMoves } = require(process.argv[2] === "last-lamp" ? "./last_lamp.js" : "./game.js");

const game = LastLamp ?? FarApart;
const reducer = CreateGameReducer({ game, isClient: false });

function playOne() {
  let state = InitializeGame({ game, numPlayers: 3 });
  while (!state.ctx.gameover) {
    const open = openMoves(state.G, Math.random, state.ctx);
    const { playerID, move, args } = open[Math.floor(Math.random() * open.length)];
    const next = reducer(state, { type: "MAKE_MOVE", payload: { type: move, args, playerID } });
    if (next._stateID === state._stateID) throw new Error(`${move} was refused`);
    state = next;
  }
  return state;
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const began = process.cpuUsage();
  const seconds = () => Object.values(process.cpuUsage(began)).reduce((a, b) => a + b) / 1e6;
  let [moves, games, dawns] = [0, 0, 0];
  for (; seconds() < Number(line); games++) {
    const { _stateID, ctx } = playOne();
    moves += _stateID;
    dawns += ctx.gameover === "dawn";
  }
  console.log(moves, seconds(), games, dawns);
});
