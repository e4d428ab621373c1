// Brings part of the page in line with new HTML, leaving alone what someone is doing in it.
// Browsers keep a control's typed value and ticks when only its attributes change, so nodes are reused.

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep")) return;
  const theirs = (name) => name !== "open" && name !== "aria-busy" && !name.startsWith("data-own");
  for (const { name } of [...old.attributes]) if (theirs(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (theirs(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  arrange(old, [...fresh.childNodes]);
}

const idOf = (node) => node.getAttribute?.("id") ?? "";
const kindOf = (node) => `${node.nodeName} ${idOf(node) || (node.classList?.[0] ?? "")}`;

// Each of `wanted` is a new node, or the id of a child to keep as it is.
export function arrange(parent, wanted) {
  const spare = [...parent.childNodes].filter((node) => !node.classList?.contains("refusal"));
  const nodes = wanted.map((each) => {
    const kept = typeof each === "string";
    const at = spare.findIndex((node) => (kept ? idOf(node) === each : kindOf(node) === kindOf(each)));
    if (at < 0) return each;
    const [old] = spare.splice(at, 1);
    if (!kept) morph(old, each);
    return old;
  });
  for (const node of spare) node.remove();
  // Moving a node drops its focus, so the others move around the one that has it.
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}
