// Plays at many tables, one move at a time at each, and prints what it measured. `serving.py` gives it its plan.
// The servers take short turns, so that a machine whose speed drifts treats them alike.
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const kinds = require("./seats");

const { servers, phases } = JSON.parse(process.argv[2]);
if (servers.some(({ url }) => new URL(url).hostname !== "127.0.0.1")) throw new Error("This is for loopback only.");
setTimeout(() => {
  throw new Error("The run took too long.");
}, 240_000);

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const proc = (server, file) => fs.readFileSync(`/proc/${server.pid}/${file}`, "latin1");
const megabytes = (server) => Number(/VmRSS:\s*(\d+)/.exec(proc(server, "status"))[1]) / 1024;
// Every thread's, user and system, in ticks of 10 ms.
const cpuMs = (server) => 10 * sum(proc(server, "stat").split(") ")[1].split(" ").slice(11, 13).map(Number));
const bytes = (server) => sum(server.tables.map((each) => each.bytes));

// Each table makes `moves`. With `rate`, the tables between them keep to that many a second.
async function turn({ tables }, { moves, rate }, tally) {
  const start = performance.now();
  const play = async (table, place) => {
    for (let n = 0; n < moves; n++) {
      let from = performance.now();
      if (rate) {
        // A move that the last one held up is timed from when it was due.
        const due = start + (1000 * (n * tables.length + place + 1)) / rate;
        from = from > due ? due : await sleep(due - from).then(() => performance.now());
      }
      const before = table.bytes;
      await table.move();
      tally.sizes.push(table.bytes - before);
      tally.waits.push(performance.now() - from);
    }
  };
  await Promise.all(tables.map(play));
  tally.ms += performance.now() - start;
}

async function phase(details) {
  const tallies = servers.map((server) => ({ ms: 0, waits: [], sizes: [], cpu: cpuMs(server), bytes: bytes(server) }));
  for (let n = 0; n < (details.turns ?? 1); n++) {
    for (const [at, server] of servers.entries()) await turn(server, details, tallies[at]);
  }
  return servers.map((server, at) => {
    const tally = tallies[at];
    const waits = tally.waits.sort((a, b) => a - b);
    return {
      rate: (1000 * waits.length) / tally.ms,
      cpu: (cpuMs(server) - tally.cpu) / waits.length,
      bytes: (bytes(server) - tally.bytes) / waits.length,
      medianBytes: tally.sizes.sort((a, b) => a - b)[Math.floor(waits.length / 2)],
      p50: waits[Math.floor(waits.length / 2)],
      p99: waits[Math.floor(waits.length * 0.99)],
      megabytes: megabytes(server),
    };
  });
}

async function sit(server) {
  server.tables = [];
  for (const seats of server.seats) {
    server.tables.push(new kinds[server.kind]());
    await server.tables.at(-1).sit(server.url, seats, server.game);
  }
  const [first] = server.tables;
  const page = first.page ? Buffer.byteLength(await first.page(first.seats[0])) : 0;
  return { bytes: first.bytes / 4 + page };
}

async function main() {
  const results = { joining: await Promise.all(servers.map(sit)) };
  for (const [name, details] of Object.entries(phases)) results[name] = await phase(details);
  process.stdout.write(JSON.stringify(results), () => process.exit());
}

main();
