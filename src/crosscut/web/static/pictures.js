// Pictures: putting one on a card, and looking at one full screen.

import { $, all, here } from "./dom.js";
import { reasonIn } from "./live.js";

const MOST_ZOOM = 8;
const dialog = $("picture-dialog");
const [frame, large] = [dialog.querySelector("div"), dialog.querySelector("img")];
let zoom = 1;

// Resolves to the server's answer, or to `{ refusal }`.
export async function upload(path, file) {
  const reply = await fetch(`${here}/${path}`, { method: "POST", body: file, headers: { "content-type": "application/octet-stream" } }).catch(() => null);
  if (reply?.ok) return reply.json();
  return { refusal: (reply && (await reasonIn(reply))) || "It did not reach the server. It may be too large, or the connection lost." };
}

export function showPreviews() {
  for (const picking of all(".picking")) {
    const [id, preview] = [picking.querySelector("[name=picture]").value, picking.querySelector("img")];
    const address = `${here}/pictures/${id}?small=true`;
    if (id && preview.getAttribute("src") !== address) preview.src = address;
    preview.hidden = picking.querySelector("[data-unpick]").hidden = !id;
    picking.querySelector("label span").textContent = id ? "Another picture" : "Add a picture";
  }
}

function choose(picking, id) {
  const input = Object.assign(picking.querySelector("[name=picture]"), { value: id });
  input.dispatchEvent(new Event("input", { bubbles: true }));
  showPreviews();
}

document.addEventListener("change", async ({ target }) => {
  if (!target.matches("[data-photo]") || !target.files.length) return;
  const picking = target.closest(".picking");
  const note = Object.assign(picking.querySelector("output"), { textContent: "Sending the picture…", className: "hint" });
  // Or the card would be kept without it.
  target.setCustomValidity("The picture is still on its way.");
  const { picture, refusal } = await upload("pictures", target.files[0]);
  target.setCustomValidity("");
  target.value = "";
  Object.assign(note, { textContent: refusal ?? "", className: "warning" });
  if (picture) choose(picking, picture);
});
for (const name of ["answered", "tabshown"]) document.addEventListener(name, showPreviews);

// The point at `x` and `y`, as shares of the frame, stays where it is.
function zoomTo(wanted, x = 0.5, y = 0.5) {
  const by = Math.min(MOST_ZOOM, Math.max(1, wanted)) / zoom;
  const [across, down] = [x * frame.clientWidth, y * frame.clientHeight];
  const [left, top] = [(frame.scrollLeft + across) * by - across, (frame.scrollTop + down) * by - down];
  zoom *= by;
  large.style.width = large.style.height = `${100 * zoom}%`;
  frame.scrollTo(left, top);
}

document.addEventListener("click", ({ target, clientX, clientY }) => {
  if (target.matches("[data-unpick]")) choose(target.closest(".picking"), "");
  const small = target.closest("[data-picture]")?.querySelector("img");
  if (small) {
    Object.assign(large, { src: small.src, alt: small.alt });
    dialog.showModal();
    zoomTo(1);
  } else if (target === large) zoomTo(zoom > 1 ? 1 : 3, clientX / frame.clientWidth, clientY / frame.clientHeight);
  else if (target.matches("#picture-dialog [type=button]")) zoomTo(target.value === "in" ? zoom * 2 : zoom / 2);
});
