// Last Lamp on boardgame.io, by the rules in tests/games/homebrew/last_lamp.toml.
const { INVALID_MOVE } = require("boardgame.io/core");

const SECRETS = ["You lit the wreckers' fire.", "You cannot swim.", "The last keeper was your father.", "You mean to leave.", "You sold the oil."];
const STATS = ["nerve", "craft"];

const able = (who) => who.harm < 3;

function face({ G, random, playerID }, stat) {
  const me = G.sheets[playerID];
  if (!STATS.includes(stat) || !able(me)) return INVALID_MOVE;
  const [first, second] = random.D6(2);
  const roll = first + second + me[stat];
  if (roll < 7) G.storm += 1;
  else G.light += 1;
  if (roll >= 7 && roll < 10) me.harm += 1;
}

function next({ G, ctx }) {
  const places = G.sheets.map((_, n) => (ctx.playOrderPos + 1 + n) % ctx.numPlayers);
  return places.find((at) => able(G.sheets[at]));
}

function ending({ G }) {
  if (G.light >= 8) return "dawn";
  return G.storm >= 6 || !G.sheets.some(able) ? "dark" : undefined;
}

const LastLamp = {
  name: "last-lamp",
  disableUndo: true,
  setup({ ctx, random }) {
    const dealt = random.Shuffle(SECRETS).slice(0, ctx.numPlayers);
    return { light: 0, storm: 0, sheets: dealt.map((secret) => ({ nerve: 1, craft: 0, harm: 0, secret })) };
  },
  turn: { minMoves: 1, maxMoves: 1, order: { first: () => 0, next } },
  moves: { face },
  endIf: ending,
};

function openMoves(G, random, ctx) {
  return [{ playerID: ctx.currentPlayer, move: "face", args: [STATS[Math.floor(random() * STATS.length)]] }];
}

module.exports = { LastLamp, openMoves };
