// Filters, sorts and unfolds the table of bugs as its form says, and copies a report.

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

/** @param {HTMLTableElement} table */
function operate(table) {
  const form = document.querySelector("form");
  const fields = form.elements;
  const showAll = document.getElementById("show-all");
  const headings = [...table.tHead.rows[0].cells];
  const rows = [...table.tBodies[0].rows];
  const detailsOf = (row) => row.querySelector("details");
  let sortedBy = "";

  function matches(row) {
    const isExactly = (name) => !fields[name].value || row.dataset[name] === fields[name].value;
    const hasStatus = !fields.status.value || row.dataset.status.split(" ").includes(fields.status.value);
    return hasStatus && ["severity", "pass", "undef"].every(isExactly) && hasWords(row.textContent, fields.words.value);
  }

  // The field holds a column's heading, after a "-" if the order is descending.
  function sort() {
    sortedBy = fields.sort.value;
    const direction = sortedBy.startsWith("-") ? -1 : 1;
    const column = headings.findIndex((heading) => heading.textContent === sortedBy.replace("-", ""));
    const key = (row) => row.cells[column].dataset.order ?? row.cells[column].textContent;
    const compare = (one, other) => direction * key(one).localeCompare(key(other), "en", { numeric: true });
    for (const heading of headings) heading.ariaSort = null;
    if (column >= 0) headings[column].ariaSort = direction > 0 ? "ascending" : "descending";
    table.tBodies[0].append(...(column >= 0 ? [...rows].sort(compare) : rows));
  }

  function show() {
    const unfolded = fields.open.value.split(" ");
    for (const row of rows) {
      row.hidden = !matches(row);
      detailsOf(row).open = unfolded.includes(row.dataset.id);
    }
    if (fields.sort.value !== sortedBy) sort();
    const shown = rows.filter((row) => !row.hidden).length;
    document.getElementById("shown").textContent = `Showing ${shown} of ${rows.length}.`;
    showAll.hidden = shown === rows.length;
  }

  // An address that is a bug's ID shows that bug, whatever its status.
  function parse(fragment) {
    const isId = fragment && !fragment.includes("=");
    return new URLSearchParams(isId ? { status: "", words: fragment, open: fragment } : fragment);
  }

  const save = keepInAddress(form, show, parse);
  showAll.onclick = () => {
    for (const name of ["status", "severity", "pass", "undef", "words"]) fields[name].value = "";
    save();
  };
  for (const heading of headings) {
    heading.onclick = () => {
      fields.sort.value = (fields.sort.value === heading.textContent ? "-" : "") + heading.textContent;
      save();
    };
  }
  for (const row of rows) {
    row.querySelector("button").onclick = (event) => copyReport(event.target);
    detailsOf(row).ontoggle = () => {
      if (detailsOf(row).open === fields.open.value.split(" ").includes(row.dataset.id)) return;
      fields.open.value = rows.filter((each) => detailsOf(each).open).map((each) => each.dataset.id).join(" ");
      save();
    };
  }
}

document.querySelectorAll("table").forEach(operate);
