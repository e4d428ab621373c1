// An installed app has no address bar, so its home page has a box to paste a link into.

document.getElementById("way-in-fold").hidden = !(navigator.standalone || matchMedia("(display-mode: standalone)").matches);
