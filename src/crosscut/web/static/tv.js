// A TV waits for a phone to scan its code, and then joins that table as its shared screen.

const LOOK_MS = 2000;
const form = document.getElementById("tv");
const { root, code } = form.dataset;

async function look() {
  const reply = await fetch(`${root}/tv/${code}/invite`, { method: "POST" }).catch(() => null);
  const found = reply?.ok && (await reply.json().catch(() => null));
  if (!found?.invite) return setTimeout(look, LOOK_MS);
  form.action = `${root}/join/${found.invite}`;
  form.submit();
}

look();
