// Fetches "How it went", which the bots take some seconds over.
const report = document.getElementById("report");
const trouble = document.getElementById("report-trouble");
const SILENT = "The server did not answer. Check your connection, and try again.";

async function load() {
  trouble.hidden = true;
  report.hidden = false;
  const reply = await fetch(report.dataset.from).then((each) => each.json()).catch(() => ({}));
  if (reply.html) {
    report.innerHTML = reply.html;
    return;
  }
  trouble.querySelector("p").textContent = reply.detail ?? SILENT;
  trouble.hidden = false;
  report.hidden = true;
}

trouble.querySelector("button").addEventListener("click", load);
if (report.dataset.from) load();
