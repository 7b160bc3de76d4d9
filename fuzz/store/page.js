// Sorts and filters the table of bugs, and copies a report.
const body = document.querySelector("tbody");
const rows = [...body.rows];
const search = document.getElementById("search");
const severity = document.getElementById("severity");

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  for (const row of rows) {
    const text = row.textContent.toLowerCase();
    const hasSeverity = !severity.value || row.cells[0].textContent === severity.value;
    row.hidden = !hasSeverity || !words.every((word) => text.includes(word));
  }
  const shown = rows.filter((row) => !row.hidden).length;
  document.getElementById("shown").textContent = shown < rows.length ? `${shown} of ` : "";
}

/** @param {HTMLTableCellElement} heading */
function sortBy(heading) {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  /** @param {HTMLTableRowElement} row */
  const key = (row) => row.cells[heading.cellIndex].dataset.order ?? row.cells[heading.cellIndex].textContent;
  for (const other of document.querySelectorAll("th")) other.ariaSort = null;
  heading.ariaSort = direction > 0 ? "ascending" : "descending";
  body.append(...[...rows].sort((one, other) => direction * key(one).localeCompare(key(other), "en", { numeric: true })));
}

/** @param {HTMLButtonElement} button */
async function copyReport(button) {
  try {
    await navigator.clipboard.writeText(button.nextElementSibling.content.textContent);
    button.textContent = "Copied";
  } catch {
    button.textContent = "The browser refused";
  }
  setTimeout(() => (button.textContent = "Copy report"), 2000);
}

search.oninput = severity.onchange = filter;
for (const heading of document.querySelectorAll("th")) heading.onclick = () => sortBy(heading);
for (const button of body.querySelectorAll("button")) button.onclick = () => copyReport(button);
