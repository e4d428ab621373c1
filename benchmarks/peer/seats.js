// One table of four connected seats, on either server. `move()` resolves once all four have been sent its result.
// Everyone plays the same way: the first open move, one die from the GM and no sacrifice, so the game lasts.
const { once } = require("node:events");
const http = require("node:http");
const net = require("node:net");
const { setImmediate } = require("node:timers/promises");
const WebSocket = require("ws");
const { openMoves } = require("./game");

const SEATS = 4;
const agent = new http.Agent({ keepAlive: true });

function request(url, body, headers = {}) {
  return new Promise((resolve, reject) => {
    const options = { method: body ? "POST" : "GET", agent, headers: { "content-type": "application/json", ...headers } };
    const sent = http.request(url, options, (reply) => {
      const chunks = [];
      reply.on("data", (chunk) => chunks.push(chunk));
      reply.on("end", () => (reply.statusCode < 300 ? resolve : reject)(Buffer.concat(chunks).toString()));
    });
    sent.on("error", reject).end(body && JSON.stringify(body));
  });
}

const post = async (...details) => JSON.parse(await request(...details));

// Posts down one connection, one at a time. Node's own client costs as much for a move as the server does.
function poster(url) {
  const { hostname, port, host } = new URL(url);
  let reply, answered;
  const socket = net.connect({ host: hostname, port, noDelay: true }).on("data", (data) => {
    reply += data.toString("latin1");
    if (!(reply.startsWith("HTTP/1.1 204") || reply.endsWith("}"))) return;
    if (!reply.startsWith("HTTP/1.1 20")) throw new Error(reply);
    answered();
  });
  return (path, move, headers) => {
    const body = JSON.stringify(move);
    const all = { host, "content-type": "application/json", "content-length": Buffer.byteLength(body), ...headers };
    const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
    socket.write(`POST ${path} HTTP/1.1\r\n${lines.join("")}\r\n${body}`);
    reply = "";
    return new Promise((resolve) => (answered = resolve));
  };
}

class Table {
  bytes = 0;
  sockets = [];
  #waiting = new Map();

  open(at, url, headers, receive) {
    const socket = new WebSocket(url.replace("http", "ws"), { headers, perMessageDeflate: false, skipUTF8Validation: true });
    this.sockets[at] = socket;
    socket.on("message", (data) => {
      if (data.length === 4 && `${data}` === "pong") return socket.emit("answered");
      this.bytes += data.length;
      if (receive(data, socket) !== false) this.#waiting.get(at)?.();
    });
  }

  anyoneHears() {
    return new Promise((heard) => this.sockets.forEach((_, at) => this.#waiting.set(at, heard)));
  }

  everyoneHears() {
    return Promise.all(Array.from({ length: SEATS }, (_, at) => new Promise((heard) => this.#waiting.set(at, heard))));
  }
}

// Speaks Socket.IO's wire format directly, so that the client costs as little as it does for Crosscut.
class PeerTable extends Table {
  async sit(url) {
    const lobby = `${url}/games/far-apart`;
    this.id = (await post(`${lobby}/create`, { numPlayers: SEATS, setupData: { periods: 1e9 } })).matchID;
    this.keys = [];
    for (let at = 0; at < SEATS; at++) {
      this.keys.push((await post(`${lobby}/${this.id}/join`, { playerID: `${at}`, playerName: `Seat ${at}` })).playerCredentials);
    }
    this.keys.forEach((key, at) =>
      this.open(at, `${url}/socket.io/?EIO=4&transport=websocket`, {}, (data, socket) => {
        const start = data.toString("latin1", 0, 22);
        if (start.startsWith("0")) socket.send("40/far-apart,");
        else if (start === "2") socket.send("3");
        else if (start.startsWith("40")) this.emit(at, "sync", this.id, `${at}`, key, SEATS);
        if (!/"(sync|update)/.test(start)) return false;
        if (at === 0) {
          const [kind, , sent] = JSON.parse(data.toString("utf8", "42/far-apart,".length));
          this.state = kind === "sync" ? sent.state : sent;
        }
      }),
    );
    await this.everyoneHears();
  }

  emit(at, ...message) {
    this.sockets[at].send(`42/far-apart,${JSON.stringify(message)}`);
  }

  move() {
    const [{ playerID, move, args }] = openMoves(this.state.G, () => 0);
    const action = { type: "MAKE_MOVE", payload: { type: move, args, playerID, credentials: this.keys[playerID] } };
    this.emit(playerID, "update", action, this.state._stateID, this.id, playerID);
    return this.everyoneHears();
  }
}

let moves = 0;

class CrosscutTable extends Table {
  // `seats` are those of a table that is stored already.
  async sit(url, seats, game = "far-apart") {
    Object.assign(this, { url, game });
    this.seats = seats ?? (await this.#start());
    this.seats.forEach((seat, at) => this.connect(seat, at));
    await this.everyoneHears();
  }

  async #start() {
    // Names differ from table to table, as they would in life, so that no table draws another's pages for it.
    const n = moves++;
    const host = await post(`${this.url}/api/tables`, { game: "far-apart", title: `Table ${n}`, name: `Ana ${n}` });
    const seats = [host];
    for (const name of ["Ben", "Cy", "Dee"]) {
      seats.push(await post(`${this.url}/api/join`, { invite: host.invite, name: `${name} ${n}` }));
    }
    await this.send(host, "start", {});
    for (const seat of seats) await this.send(seat, "muster", {});
    return seats;
  }

  send(seat, offer, args) {
    return this.post(`/api/tables/${seat.table}/moves`, { offer, args }, { authorization: `Bearer ${seat.token}` });
  }

  post(path, move, headers) {
    this.poster ??= poster(this.url);
    return this.poster(path, { id: `${process.pid}-${moves++}`, ...move }, headers);
  }

  // The reply comes only when the move is on disk, and is waited for too.
  async move() {
    if (this.game === "far-apart" && !this.page) return Promise.all([this.everyoneHears(), this.play()]);
    // Here a move may change nothing for some. Once one has heard, the rest have been sent theirs before a ping is answered.
    await Promise.all([this.anyoneHears(), this.play()]);
    this.sockets[0].send("ping");
    await once(this.sockets[0], "answered");
    return setImmediate();
  }
}

const FIRST_OFFER = /^"offers":\[\{"id":"([^"]+)","move":"(\w+)","kind":"play"/;

class JsonTable extends CrosscutTable {
  frames = [];

  connect(seat, at) {
    const headers = { authorization: `Bearer ${seat.token}` };
    this.open(at, `${this.url}/api/tables/${seat.table}/live`, headers, (data) => void (this.frames[at] = data));
  }

  play() {
    for (const [at, frame] of this.frames.entries()) {
      const start = frame.indexOf('"offers":[');
      const found = FIRST_OFFER.exec(frame.toString("utf8", start, start + 200));
      if (found) return this.send(this.seats[at], found[1], found[2] === "pool" ? { dice: 1 } : {});
    }
    throw new Error("No seat has a move.");
  }
}

function apply(view, changes) {
  for (const { op, path, value } of changes) {
    const keys = path.split("/").slice(1).map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    const last = keys.pop();
    const within = keys.reduce((part, key) => part[key], view);
    if (Array.isArray(within) && op !== "replace") within.splice(Number(last), ...(op === "add" ? [0, value] : [1]));
    else if (op === "remove") delete within[last];
    else within[last] = value;
  }
}

class ChangesTable extends CrosscutTable {
  views = [];

  connect(seat, at) {
    const headers = { authorization: `Bearer ${seat.token}` };
    this.open(at, `${this.url}/api/tables/${seat.table}/live?changes=true`, headers, (data) => {
      const { view, changes } = JSON.parse(data);
      if (view) this.views[at] = view;
      else apply(this.views[at], changes);
    });
  }

  play() {
    for (const [at, { you, waiting, offers }] of this.views.entries()) {
      const offer = waiting.some(({ seat }) => seat === you.id) && offers.find((each) => each.kind === "play" && !each.blocked);
      if (offer) return this.send(this.seats[at], offer.id, offer.move === "pool" ? { dice: 1 } : {});
    }
    throw new Error("No seat has a move.");
  }
}

const TURN = /data-offer="([^"]+)" data-move="(challenge|pool|roll_challenge|shock|sacrifice|love)"/;
// In The Way of the Earth: the first form that is not blocked, on a desk that is not quiet.
const DESK = /class="card desk(?: peril)?">[^]*? data-offer="([^"]+)"[^>]*>\s*<fieldset>/;

// Does what the page's scripts do, short of drawing.
class PageTable extends CrosscutTable {
  pages = [];

  connect(seat, at) {
    const page = (this.pages[at] = { given: new Map(), board: [] });
    const received = (region) => {
      if (Array.isArray(region)) {
        const [id, ...splices] = region;
        const old = page.given.get(id).split("<");
        page.given.set(id, splices.map((each) => (Array.isArray(each) ? old.slice(...each).join("<") : each)).join("<"));
        return id;
      }
      const id = region[0] === "<" ? region.split('"', 2)[1] : region;
      if (id !== region) page.given.set(id, region);
      return id;
    };
    this.open(at, `${this.url}/t/${seat.table}/${seat.seat}/socket`, this.headers(seat), (data) => {
      for (const [area, regions] of Object.entries(JSON.parse(data).areas ?? {})) page[area] = regions.map(received);
    });
  }

  headers(seat) {
    return { cookie: `crosscut=${seat.token}`, origin: this.url };
  }

  page(seat) {
    return request(`${this.url}/t/${seat.table}/${seat.seat}`, null, this.headers(seat));
  }

  play() {
    for (const [at, seat] of this.seats.entries()) {
      const { given, board } = this.pages[at];
      if (!given.get("r-waiting").includes("data-yours")) continue;
      for (const id of board) {
        // Its forms have too many fields to fill in here, so the API is left to supply their defaults.
        const desk = this.game !== "far-apart" && DESK.exec(given.get(id));
        if (desk) return this.send(seat, desk[1], {});
        const found = /^r-(desk|pool)/.test(id) && TURN.exec(given.get(id));
        if (!found) continue;
        const move = { offer: found[1], form: found[2] === "pool" ? { dice: ["1"] } : {} };
        return this.post(`/t/${seat.table}/${seat.seat}/move`, move, this.headers(seat));
      }
    }
    throw new Error("No seat has a move.");
  }
}

module.exports = { peer: PeerTable, json: JsonTable, changes: ChangesTable, page: PageTable };
