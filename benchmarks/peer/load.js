// Plays at many tables, one move at a time at each, and prints what it measured. `serving.py` gives it its plan.
const fs = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const kinds = require("./seats");

const plan = JSON.parse(process.argv[2]);
if (new URL(plan.url).hostname !== "127.0.0.1") throw new Error("This is for servers on loopback only.");
setTimeout(() => {
  throw new Error("The run took too long.");
}, 300_000);

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const server = (file) => fs.readFileSync(`/proc/${plan.pid}/${file}`, "latin1");
const megabytes = () => Number(/VmRSS:\s*(\d+)/.exec(server("status"))[1]) / 1024;
// Every thread's, user and system, in ticks of 10 ms.
const cpuMs = () => 10 * sum(server("stat").split(") ")[1].split(" ").slice(11, 13).map(Number));

// Each table makes `moves`. With `rate`, the tables between them keep to that many a second.
async function phase(tables, { moves, rate }) {
  const [start, cpu, bytes, waits] = [performance.now(), cpuMs(), sum(tables.map((each) => each.bytes)), []];
  const play = async (table, place) => {
    for (let n = 0; n < moves; n++) {
      let from = performance.now();
      if (rate) {
        // A move that the last one held up is timed from when it was due.
        const due = start + (1000 * (n * tables.length + place + 1)) / rate;
        from = from > due ? due : await sleep(due - from).then(() => performance.now());
      }
      await table.move();
      waits.push(performance.now() - from);
    }
  };
  await Promise.all(tables.map(play));
  waits.sort((a, b) => a - b);
  return {
    rate: (1000 * waits.length) / (performance.now() - start),
    cpu: (cpuMs() - cpu) / waits.length,
    bytes: (sum(tables.map((each) => each.bytes)) - bytes) / waits.length,
    p50: waits[Math.floor(waits.length / 2)],
    p99: waits[Math.floor(waits.length * 0.99)],
    megabytes: megabytes(),
  };
}

async function main() {
  const tables = [];
  for (const seats of plan.tables) {
    tables.push(new kinds[plan.kind]());
    await tables.at(-1).sit(plan.url, seats);
  }
  const [first] = tables;
  const page = first.page ? Buffer.byteLength(await first.page(first.seats[0])) : 0;
  const results = { joining: { bytes: first.bytes / 4 + page } };
  for (const [name, details] of Object.entries(plan.phases)) results[name] = await phase(tables, details);
  process.stdout.write(JSON.stringify(results), () => process.exit());
}

main();
