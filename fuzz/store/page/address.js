// Keeps the fields of a form in the page's address, after the "#", so that they outlast Back and a reload.

/**
 * @param {HTMLFormElement} form
 * @param {() => void} show makes the page agree with the form
 * @param {(fragment: string) => URLSearchParams} parse gives the fields that an address stands for
 * @returns {() => void} to be called when a script has changed a field
 */
function keepInAddress(form, show, parse = (fragment) => new URLSearchParams(fragment)) {
  const defaults = new Map(new FormData(form));

  function restore() {
    const given = parse(location.hash.slice(1));
    for (const [name, usual] of defaults) {
      const field = form.elements[name];
      field.value = given.get(name) ?? usual;
      if (field.selectedIndex < 0) field.value = usual; // the page no longer has that choice
    }
    show();
  }

  function save() {
    const changed = [...new FormData(form)].filter(([name, value]) => value !== defaults.get(name));
    history.replaceState(null, "", `#${new URLSearchParams(changed)}`);
    show();
  }

  form.oninput = form.onchange = save;
  form.onsubmit = (event) => event.preventDefault();
  addEventListener("hashchange", restore);
  restore();
  return save;
}

/** Does the text have each of the words, in any case? */
function hasWords(text, words) {
  const lower = text.toLowerCase();
  return words.toLowerCase().split(/\s+/).every((word) => lower.includes(word));
}
