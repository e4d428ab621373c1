// Someone has asked for their seat back. Their page goes on when the table has answered.

const LOOK_MS = 2000;
const stageOf = (page) => page.querySelector("[data-stage]")?.dataset.stage;

async function look() {
  const reply = await fetch(location.href).catch(() => null);
  const page = reply?.ok && new DOMParser().parseFromString(await reply.text(), "text/html");
  const moved = reply?.status === 404 || (page && stageOf(page) !== stageOf(document));
  // A name that is being typed is not taken away.
  if (moved && !document.getElementById("name")?.value) location.reload();
  else setTimeout(look, LOOK_MS);
}

if (document.querySelector("[data-awaiting]")) setTimeout(look, LOOK_MS);
