// Added to the end of a report. It takes the steps in the element `steps`, one a line, as a reader
// would, and writes down what it sees.

const seen = [];
addEventListener("error", (event) => seen.push(`error: ${event.message}`));

// A page that was saved from a review cannot reach its server, so the test passes each request on.
window.fetch = async (path, { body }) => {
  if (body) seen.push(`POST ${path} ${body}`);
  return { ok: false, status: 503, json: async () => ({ error: "It is `held` for the test" }) };
};

const all = (selector) => [...document.querySelectorAll(selector)];
const wordsOf = (element) => element.innerText.replace(/\s+/g, " ").trim();
const settle = () => new Promise((resolve) => setTimeout(resolve, 10));

const STEPS = {
  see: (selector) => seen.push(`${selector}: ${all(selector).map(wordsOf).join(" | ")}`),
  address: () => seen.push(`address: ${location.hash}`),
  open: (hash) => (location.hash = hash),
  back: () => navigate(() => history.back()),
  print: () => dispatchEvent(new Event("beforeprint")),
  printed: () => dispatchEvent(new Event("afterprint")),
  click(words) {
    const controls = [...all("dialog[open] :is(button, label)"), ...all("a, button")];
    const control = controls.find((it) => wordsOf(it).startsWith(words));
    control.focus();
    control.click();
  },
  press(key) {
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  },
  /** `SELECTOR = TEXT` */
  type(assignment) {
    const [selector, text] = assignment.split(" = ");
    const control = all(selector).at(-1);
    control.value = text;
    control.dispatchEvent(new Event(control.matches("select") ? "change" : "input"));
  },
  crawl,
};

function navigate(start) {
  return new Promise((resolve) => {
    addEventListener("hashchange", resolve, { once: true });
    start();
  });
}

/** Follows every link, and notes the views that it reaches and whatever is wrong in them. */
function crawl() {
  const found = new Set(["#/"]);
  const views = new Set();
  for (const href of found) {
    history.replaceState(null, "", href);
    dispatchEvent(new Event("hashchange"));
    views.add(href.split(/[/?]/)[1] || "overview");
    const flaw = document.body.innerText.match(/nothing at that address|undefined|NaN|\[object|`/);
    if (flaw || all("img, b").length) seen.push(`flaw: ${flaw ?? "markup"} at ${href}`);
    for (const link of all("a[href]")) found.add(link.hash.split("?")[0]);
  }
  seen.push(`views: ${[...views].sort().join(" ")}`);
}

addEventListener("load", async () => {
  for (const step of JSON.parse(document.getElementById("steps").textContent)) {
    const [name, ...words] = step.split(" ");
    try {
      await STEPS[name](words.join(" "));
    } catch (error) {
      seen.push(`could not ${step}: ${error.message}`);
    }
    await settle();
  }
  document.documentElement.textContent = `SEEN${encodeURIComponent(`\n${seen.join("\n")}`)}SEEN`;
});
