// Everything that the page shows has an address, such as `#/student/Ada/ex01?case=sample/1`.
// As a value it is { view, names, options }.

export function address(view, names = [], options = {}) {
  return { view, names, options };
}

export function parseAddress(text) {
  const [path, query] = text.replace(/^#?\/?/, "").split("?");
  const [view, ...names] = path.split("/").map(decodeName);
  return address(view, names, Object.fromEntries(new URLSearchParams(query)));
}

function decodeName(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    // A lone `%`, in an address that was typed.
    return text;
  }
}

export function hrefOf({ view, names, options }) {
  const path = [view, ...names].map(encodeURIComponent).join("/");
  const given = Object.entries(options).filter(([, value]) => (value ?? "") !== "");
  const query = String(new URLSearchParams(given)).replaceAll("%2F", "/");
  return query ? `#/${path}?${query}` : `#/${path}`;
}

export function here() {
  return parseAddress(location.hash);
}

/** An option that is set to null is left out. */
export function withOptions(place, options) {
  return address(place.view, place.names, { ...place.options, ...options });
}
