"use strict";
// The report reads in full without this script, which adds sorting, filters and copying.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

function enableFilters(form, rows) {
  const searchable = (row) => `${row.cells[1].textContent} ${row.dataset.rules}`.toLowerCase();
  const texts = new Map(rows.map((row) => [row, searchable(row)]));
  form.hidden = false;
  form.addEventListener("submit", (event) => event.preventDefault());
  const apply = () => {
    const verdict = form.elements.verdict.value;
    const words = form.elements.words.value.toLowerCase().split(/\s+/);
    for (const row of rows) {
      const fits = words.every((word) => texts.get(row).includes(word));
      row.hidden = !fits || (verdict !== "" && row.dataset.verdict !== verdict);
      document.getElementById(row.dataset.file)?.toggleAttribute("hidden", row.hidden);
    }
    const shown = rows.filter((row) => !row.hidden).length;
    document.getElementById("shown").textContent =
      shown === rows.length ? "" : `Showing ${shown} of ${rows.length} files.`;
  };
  form.addEventListener("input", apply);
  // After Back, the browser fills the form in again, late and without an event.
  addEventListener("pageshow", () => setTimeout(apply));
}

function enableSorting(table, rows) {
  const headers = all("thead th", table);
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  headers[0].ariaSort = "ascending";
  headers.forEach((header, column) => {
    const key = (row) => row.cells[column].dataset.sort ?? row.cells[column].textContent.trim();
    header.querySelector("button").addEventListener("click", () => {
      const largestFirst = header.classList.contains("number");
      const descending = header.ariaSort ? header.ariaSort === "ascending" : largestFirst;
      for (const other of headers) other.ariaSort = null;
      header.ariaSort = descending ? "descending" : "ascending";
      const order = (a, b) => compare(key(a), key(b)) * (descending ? -1 : 1);
      table.tBodies[0].append(...[...rows].sort(order));
    });
  });
}

function enableCopying(button) {
  const label = button.textContent;
  const source = button.dataset.copies
    ? document.querySelector(button.dataset.copies)
    : button.closest(".copyable").querySelector("pre, code");
  button.hidden = false;
  button.ariaLive = "polite";
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(source.textContent);
      button.textContent = "Copied";
    } catch {
      // A page on another machine has no clipboard unless it comes by HTTPS.
      source.closest("details")?.setAttribute("open", "");
      getSelection().selectAllChildren(source);
      button.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
    }
  });
  button.addEventListener("blur", () => (button.textContent = label));
}

function reveal(hash) {
  let part = document.getElementById(hash.slice(1));
  for (; (part = part?.closest("details")); part = part.parentElement) part.open = true;
}

const overview = document.querySelector("table.overview");
if (overview) {
  const rows = all("tbody tr", overview);
  enableFilters(document.querySelector("form.filters"), rows);
  enableSorting(overview, rows);
}
all("button.copy").forEach(enableCopying);

reveal(location.hash);
addEventListener("click", (event) => reveal(event.target.closest("a")?.hash ?? ""));

let openedForPrint = [];
addEventListener("beforeprint", () => {
  openedForPrint = all("details:not([open], .technical)");
  for (const part of openedForPrint) part.open = true;
});
addEventListener("afterprint", () => {
  for (const part of openedForPrint) part.open = false;
});
