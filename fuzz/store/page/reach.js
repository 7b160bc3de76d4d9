// Filters the functions of each pass by their names, and by how many of their sites ran.
const form = document.querySelector("form");
const MOST_UNFOLDED = 200; // a filter that leaves no more functions than this unfolds their passes

/** @param {HTMLLIElement} item */
function matches(item, passName) {
  const { value: reached, max: sites } = item.querySelector("meter");
  const isWanted = { "": true, missed: reached < sites, never: reached === 0 }[form.elements.show.value];
  return isWanted && hasWords(`${passName} ${item.querySelector("span").textContent}`, form.elements.words.value);
}

function show() {
  const passes = document.querySelectorAll("details");
  for (const pass of passes) {
    const name = pass.querySelector("span").textContent;
    for (const item of pass.querySelectorAll("li")) item.hidden = !matches(item, name);
    pass.hidden = !pass.querySelector("li:not([hidden])");
  }
  const all = document.querySelectorAll("li").length;
  const shown = document.querySelectorAll("li:not([hidden])").length;
  for (const pass of passes) pass.open = shown < all && shown <= MOST_UNFOLDED;
  document.getElementById("shown").textContent = `Showing ${shown} of ${all} functions.`;
}

keepInAddress(form, show);
