// The socket that changes come down. It notices when it has died, and comes back by itself.

const PING_MS = 10000;
const ANSWER_MS = 4000;

export function stayConnected(onFrame) {
  const here = document.body.dataset.here;
  const offline = document.getElementById("offline");
  let socket, after, deadline, retry;
  let failures = 0;

  function connect() {
    clearTimeout(retry);
    const url = new URL(`${here}/socket${after === undefined ? "" : `?after=${after}`}`, location);
    url.protocol = url.protocol.replace("http", "ws");
    socket = new WebSocket(url);
    deadline = setTimeout(lost, 2 * ANSWER_MS);
    socket.onclose = lost;
    socket.onmessage = ({ data }) => {
      clearTimeout(deadline);
      failures = 0;
      offline.hidden = true;
      if (data === "pong") return;
      const frame = JSON.parse(data);
      after = frame.after ?? after;
      onFrame(frame);
    };
  }

  function lost() {
    clearTimeout(deadline);
    socket.onclose = socket.onmessage = null;
    socket.close();
    offline.hidden = failures === 0;
    retry = setTimeout(connect, Math.min(3000, 200 * 2 ** failures++) * (0.5 + Math.random() / 2));
    // A refused socket gives no reason, so ask whether the seat is gone.
    fetch(`${here}/lines?before=1`).then((reply) => reply.status === 404 && location.reload(), () => {});
  }

  function check() {
    if (socket.readyState !== WebSocket.OPEN || document.hidden) return;
    clearTimeout(deadline);
    deadline = setTimeout(lost, ANSWER_MS);
    socket.send("ping");
  }

  connect();
  setInterval(check, PING_MS);
  document.addEventListener("visibilitychange", check);
  for (const change of ["online", "offline"]) addEventListener(change, check);
}
