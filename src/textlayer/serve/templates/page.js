
// The server's pages. They work without this script, which adds dropping, progress and keys.
const one = (selector) => document.querySelector(selector);
const NO_ANSWER = "The server does not answer. Ask whoever runs it to start it again.";

// What a system or an open document leaves in a folder.
const CLUTTER = /^(\.|~\$|(Thumbs\.db|desktop\.ini)$)/i;

// Each comes with its path in the dropped folder.
async function filesUnder(entry) {
  if (entry.isFile) return [[await new Promise((...ends) => entry.file(...ends)), entry.fullPath]];
  const reader = entry.createReader();
  const files = [];
  for (let more; (more = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const inner of more) if (!CLUTTER.test(inner.name)) files.push(...(await filesUnder(inner)));
  }
  return files;
}

async function droppedFiles(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const dropped = items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
  const lists = dropped.map(([entry, file]) => (entry?.isDirectory ? filesUnder(entry) : [[file]]));
  const found = (await Promise.all(lists)).flat();
  const uses = new Map();
  for (const [{ name }] of found) uses.set(name, (uses.get(name) ?? 0) + 1);
  // The server takes no paths, so files of one name are told apart by their folders in the name.
  const withFolders = (file, path) => new File([file], path.slice(1).replaceAll("/", " › "));
  return found.map(([file, path]) => (path && uses.get(file.name) > 1 ? withFolders(file, path) : file));
}

function enableUploads(form) {
  const [sending, trouble] = [one(".sending"), one(".trouble")];
  const chooser = form.elements.file;
  const refuse = (problem) => {
    sending.hidden = true;
    trouble.hidden = false;
    trouble.textContent = problem;
    trouble.scrollIntoView({ block: "nearest" });
  };
  const send = (files) => {
    if (!sending.hidden) return;
    const size = files.reduce((sum, file) => sum + file.size, 0);
    if (!files.length) return refuse("There was no file in that. Save it first, then drop the saved file.");
    if (files.length > form.dataset.files) return refuse(form.dataset.tooMany);
    if (size > form.dataset.megabytes * 2 ** 20) return refuse(form.dataset.tooLarge);
    const body = new FormData();
    if (one("[name=job_size]")?.checked) body.append("job_size", "on");
    if (chooser) body.append("lang", form.elements.lang.value);
    for (const file of files) body.append("file", file);
    trouble.hidden = true;
    sending.hidden = false;
    sending.firstChild.textContent = `Sending ${files.length > 1 ? `${files.length} files` : "the file"}`;
    sending.scrollIntoView({ block: "nearest" });
    const request = new XMLHttpRequest(); // fetch cannot follow an upload
    request.open("POST", form.action);
    request.setRequestHeader("Accept", "application/json");
    request.responseType = "json";
    request.upload.onprogress = (event) => (sending.lastChild.value = event.loaded / event.total);
    request.onerror = () => refuse(`The files could not be sent. ${NO_ANSWER}`);
    request.onload = () => {
      if (request.status === 401) location.reload();
      else if (request.response?.address) location.assign(request.response.address);
      else refuse(request.response?.error ?? NO_ANSWER);
    };
    request.send(body);
  };
  chooser?.addEventListener("change", () => {
    send([...chooser.files]);
    chooser.value = "";
  });
  addEventListener("pageshow", () => (sending.hidden = true));
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dragging");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dragging"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dragging");
    droppedFiles(event.dataTransfer).then(send, () => refuse("That folder could not be read."));
  });
}

function enableOptions(options) {
  const { job_size: jobSize, lang } = options.closest("form").elements;
  jobSize.addEventListener("change", () => localStorage.setItem("jobSize", jobSize.checked));
  if (!options.matches(".again")) {
    jobSize.checked = JSON.parse(localStorage.getItem("jobSize")) ?? jobSize.checked;
    return;
  }
  if (location.hash === "#options") jobSize.focus();
  // The list of languages changes with every arrow key, so it waits for the button.
  const button = options.querySelector("button");
  button.hidden = true;
  lang.addEventListener("change", () => (button.hidden = false));
  jobSize.addEventListener("change", () => options.requestSubmit());
}

async function followProgress(panel) {
  const [bar, status] = all("progress, [role=status]", panel);
  for (;;) {
    const response = await fetch(panel.dataset.progress).catch(() => null);
    if (!response) return (status.textContent = NO_ANSWER);
    const progress = await response.json();
    if (progress.done || !response.ok) return location.reload();
    if (progress.share) bar.value = progress.share;
    if (status.textContent !== progress.words) status.textContent = progress.words;
  }
}

function bringIntoView(part) {
  const pane = part?.closest(".window");
  if (!pane) return;
  const [inner, outer] = [part.getBoundingClientRect(), pane.getBoundingClientRect()];
  const below = inner.top + Math.min(inner.height, outer.height / 2) > outer.bottom;
  if (inner.top < outer.top || below) pane.scrollTop += inner.top - outer.top - outer.height / 3;
  if (inner.right < outer.left || inner.left > outer.right) pane.scrollLeft += inner.left - outer.left - 20;
}

function enableFaults() {
  const [findings, choices] = [all(".finding"), all(".choices button")];
  const steps = [[one("#fault-before"), -1], [one("#fault-after"), 1]];
  const onOtherPages = new Map(steps.map(([link]) => [link, link.getAttribute("href")]));
  let current;
  const choose = (index) => {
    current = index;
    findings.forEach((finding, at) => (finding.hidden = at !== index));
    choices.forEach((choice, at) => (choice.ariaPressed = at === index));
    for (const part of all("[data-faults]")) {
      part.classList.toggle("dimmed", !part.dataset.faults.split(" ").includes(`${index}`));
    }
    for (const [link, by] of steps) {
      const address = findings[index + by] ? "#" : onOtherPages.get(link);
      link.ariaDisabled = address ? null : "true";
      if (address) link.href = address;
      else link.removeAttribute("href");
    }
    bringIntoView(one(".marks:not(.dimmed):has(rect)"));
    bringIntoView(one(".lines mark:not(.dimmed)"));
  };
  for (const [link, by] of steps) {
    link.addEventListener("click", (event) => {
      if (!findings[current + by]) return;
      event.preventDefault();
      choose(current + by);
    });
  }
  choices.forEach((choice, index) => choice.addEventListener("click", () => choose(index)));
  choose(location.hash === "#last" ? findings.length - 1 : 0);
}

// Pointing at a line of text shows where it is on the page, and the other way round.
function enablePointing(picture) {
  const boxes = new Map(all("[data-box]").map((line) => [line, line.dataset.box.split(" ").map(Number)]));
  const pointer = one(".pointer");
  const point = (line) => {
    one(".pointed")?.classList.remove("pointed");
    line?.classList.add("pointed");
    const [left, top, right, bottom] = boxes.get(line) ?? [0, 0, 0, 0];
    const place = { x: left, y: top, width: right - left, height: bottom - top };
    for (const name in place) pointer.setAttribute(name, place[name]);
    return line;
  };
  const lineAt = (event) => {
    const { x, y } = new DOMPoint(event.x, event.y).matrixTransform(picture.getScreenCTM().inverse());
    return [...boxes].find(([, box]) => box[0] <= x && x <= box[2] && box[1] <= y && y <= box[3])?.[0];
  };
  picture.addEventListener("pointermove", (event) => point(lineAt(event)));
  picture.addEventListener("click", (event) => bringIntoView(point(lineAt(event))));
  for (const line of boxes.keys()) {
    line.addEventListener("pointerenter", () => point(line));
    line.addEventListener("click", () => point(line) && bringIntoView(pointer));
  }
  for (const pane of all(".window")) pane.addEventListener("mouseleave", () => point(null));
}

function enableZoom(button) {
  button.hidden = false;
  button.addEventListener("click", () => {
    button.ariaPressed = button.ariaPressed !== "true";
    bringIntoView(one(".marks:not(.dimmed):has(rect)"));
  });
}

function enableKeys() {
  const letters = { n: "#fault-after", p: "#fault-before", z: ".zoom" };
  const controls = { ...letters, ArrowLeft: "#page-before", ArrowRight: "#page-after", Escape: "#up" };
  one(".keys").hidden = false;
  addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input")) return;
    const scrolls = event.target.matches(".window") && event.target.scrollWidth > event.target.clientWidth;
    if (scrolls && event.key.startsWith("Arrow")) return;
    // On a keyboard of another script, a letter goes by its place.
    const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "");
    const control = controls[event.key] ?? letters[letter.toLowerCase()];
    if (control) one(control)?.click();
  });
}

all("form.upload").forEach(enableUploads);
all(".options").forEach(enableOptions);
all("[data-progress]").forEach(followProgress);
all(".shows svg").forEach(enablePointing);
all(".zoom").forEach(enableZoom);
if (document.body.matches(".viewer")) {
  enableFaults();
  enableKeys();
}
