// Far Apart on boardgame.io: the same turns, dice and choices, without Crosscut's names, prompts and epilogues.
// Every seat is always active, and each move checks whose it is, as several couples play at once.
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");

const MAX_SCORE = 6;
const LARGEST_POOL = 15;
const ATTRIBUTES = [0, 1, 2];

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const inPlay = (who) => !who.lost && !who.survived;
const character = () => ({ scores: [3, 3, 3], received: 0, banned: null, shocked: [], lost: false, survived: false });
const pair = (couple) => [couple.people[couple.turn.role], couple.people[1 - couple.turn.role]];
const placeable = (who) => Math.min(who.received, 3 * MAX_SCORE - sum(who.scores));

function stage(couple) {
  if (!couple.turn) return null;
  const { attribute, dice, faced, sacrificed } = couple.turn;
  const [who, partner] = pair(couple);
  if (faced) return sacrificed ? "love" : "sacrifice";
  if (attribute !== null) return dice ? "roll" : "pool";
  if (who.received) return "place";
  return partner.lost ? "shock" : "challenge";
}

function beginTurns(G, role) {
  G.half = role;
  const due = G.playing.map((seat) => G.couples[seat]).filter((couple) => inPlay(couple.people[role]));
  for (const couple of due) couple.turn = { role, attribute: null, dice: 0, faced: false, sacrificed: false };
  return due.length > 0;
}

function endTurn(G, couple) {
  couple.turn = null;
  if (G.couples.some((each) => each.turn) || (G.half === 0 && beginTurns(G, 1))) return;
  const left = G.couples.filter((each) => each.played < G.periods && each.people.some(inPlay));
  G.over = left.length === 0;
  if (!G.over) beginPeriod(G, left);
}

function beginPeriod(G, left) {
  do {
    G.gm = (G.gm + 1) % G.couples.length;
    G.playing = left.map((couple) => couple.seat).filter((seat) => seat !== G.gm);
  } while (G.playing.length === 0);
  for (const seat of G.playing) G.couples[seat].played += 1;
  if (!beginTurns(G, 0)) beginTurns(G, 1);
}

function contest(random, couple, attribute, dice) {
  const [who] = pair(couple);
  const roll = (count) => (count ? random.D10(count).sort((a, b) => b - a) : []);
  const ours = roll(who.scores[attribute]);
  const theirs = roll(dice);
  let lead = ours.map((face, at) => face - (theirs[at] ?? 0)).find(Boolean) ?? ours.length - theirs.length;
  while (lead === 0) lead = random.D10() - random.D10();
  who.scores[attribute] = Math.min(MAX_SCORE, who.scores[attribute] + Math.sign(lead));
  who.lost = who.scores[attribute] === 0;
  couple.clash = { ours, theirs, won: lead > 0 };
}

// Each is given the couple whose turn it is, and returns false for an illegal argument.
const RULES = {
  place({ who }, points) {
    if (sum(points) !== placeable(who) || points.some((n, at) => n < 0 || who.scores[at] + n > MAX_SCORE)) return false;
    points.forEach((n, at) => (who.scores[at] += n));
    who.received = 0;
  },
  challenge({ couple, who }, attribute) {
    if (!ATTRIBUTES.includes(attribute) || attribute === who.banned) return false;
    couple.turn.attribute = who.banned = attribute;
  },
  pool({ couple }, dice) {
    if (!(dice >= 1 && dice <= LARGEST_POOL)) return false;
    couple.turn.dice = dice;
  },
  roll({ G, random, couple, who }) {
    contest(random, couple, couple.turn.attribute, couple.turn.dice);
    couple.turn.faced = true;
    couple.turn.sacrificed = couple.love === 0;
    if (who.lost) endTurn(G, couple);
  },
  shock({ G, random, couple, who }, attribute) {
    if (!ATTRIBUTES.includes(attribute) || who.shocked.includes(attribute)) return false;
    contest(random, couple, attribute, couple.love);
    who.shocked.push(attribute);
    who.survived = !who.lost && who.shocked.length === 3;
    if (!inPlay(who)) endTurn(G, couple);
  },
  sacrifice({ G, couple, who, partner }, points) {
    if (sum(points) > couple.love || points.some((n, at) => n < 0 || n > who.scores[at])) return false;
    points.forEach((n, at) => (who.scores[at] -= n));
    partner.received += sum(points);
    couple.turn.sacrificed = true;
    who.lost = who.scores.includes(0);
    if (who.lost) endTurn(G, couple);
  },
  love({ G, couple }, change) {
    if (![-1, 0, 1].includes(change) || couple.love + change < 0) return false;
    couple.love += change;
    endTurn(G, couple);
  },
};

const mover = (G, couple) => String(stage(couple) === "pool" ? G.gm : couple.seat);

function asMove(name) {
  const move = ({ G, random, playerID }, seat, argument) => {
    const couple = G.couples[seat];
    if (!couple || stage(couple) !== name || mover(G, couple) !== playerID) return INVALID_MOVE;
    const [who, partner] = pair(couple);
    if (RULES[name]({ G, random, couple, who, partner }, argument) === false) return INVALID_MOVE;
  };
  // The server alone decides, and a move is not stale merely because another couple has moved.
  return { move, client: false, ignoreStaleStateID: true };
}

const FarApart = {
  name: "far-apart",
  disableUndo: true,
  setup({ ctx }, setupData) {
    const couple = (_, seat) => ({ seat, people: [character(), character()], love: 1, played: 0, turn: null, clash: null });
    const couples = Array.from({ length: ctx.numPlayers }, couple);
    const G = { periods: setupData?.periods ?? 12, couples, gm: -1, half: 0, playing: [], over: false };
    beginPeriod(G, couples);
    return G;
  },
  turn: { activePlayers: ActivePlayers.ALL },
  moves: Object.fromEntries(Object.keys(RULES).map((name) => [name, asMove(name)])),
  endIf: ({ G }) => G.over,
};

// The moves now open, as { playerID, move, args }, with arguments chosen by `random`, a function like Math.random.
// With `random` always 0, nobody sacrifices and the GM rolls one die, so the game lasts.
function openMoves(G, random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const spread = (room, total) => {
    const points = [0, 0, 0];
    for (let n = 0; n < total; n++) points[pick(ATTRIBUTES.filter((at) => points[at] < room[at]))] += 1;
    return points;
  };
  const argument = (move, couple, who) => {
    if (move === "place") return spread(who.scores.map((score) => MAX_SCORE - score), placeable(who));
    if (move === "challenge") return pick(ATTRIBUTES.filter((at) => at !== who.banned));
    if (move === "pool") return 1 + Math.floor(random() * LARGEST_POOL);
    if (move === "shock") return pick(ATTRIBUTES.filter((at) => !who.shocked.includes(at)));
    if (move === "sacrifice") return spread(who.scores, Math.floor(random() * (Math.min(couple.love, sum(who.scores)) + 1)));
    return move === "love" ? pick(couple.love ? [0, 1, -1] : [0, 1]) : null;
  };
  return G.couples
    .filter((couple) => couple.turn)
    .map((couple) => {
      const move = stage(couple);
      return { playerID: mover(G, couple), move, args: [couple.seat, argument(move, couple, pair(couple)[0])] };
    });
}

module.exports = { FarApart, openMoves };
