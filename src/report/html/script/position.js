// Keeps the reader's place, in the scroll and in the focus, as one view follows another.

const SETTLING_MILLISECONDS = 150;

let settling;

function rememberScroll() {
  clearTimeout(settling);
  history.replaceState({ top: scrollY }, "");
}

/** The browser would restore a position before the view that it belongs to is drawn. */
export function startKeepingPosition() {
  history.scrollRestoration = "manual";
  addEventListener("scroll", () => {
    clearTimeout(settling);
    settling = setTimeout(rememberScroll, SETTLING_MILLISECONDS);
  });
  addEventListener("click", rememberScroll, { capture: true });
}

/** Calls `draw`, which fills `holder`. `isSameThing` if only a tab, a case or an order changes. */
export function keepingPosition(holder, { isSameThing, line }, draw) {
  clearTimeout(settling);
  const focusKey = document.activeElement?.dataset.focus;
  const remembered = history.state?.top;
  const top = remembered ?? (isSameThing ? scrollY : 0);
  draw();
  unfoldDownTo(holder, top);
  scrollTo(0, top);
  const target = withData(holder, "target", line);
  const focused = target ?? withData(holder, "focus", focusKey) ?? holder.querySelector("h1");
  focused?.focus({ preventScroll: true });
  if (remembered !== undefined) return;
  if (target) target.scrollIntoView({ block: "center" });
  else if (isSameThing && focused?.matches(".box"))
    bringIntoView(holder.querySelector(".open-case"));
}

function withData(holder, name, value) {
  const candidates = holder.querySelectorAll(`[data-${name}]`);
  return [...candidates].find((element) => element.dataset[name] === value);
}

/** A position far down a list was reached by unfolding it. */
function unfoldDownTo(holder, top) {
  if (top > 0 && top > document.documentElement.scrollHeight - innerHeight + 1) {
    holder.querySelector(":is(table, ul) + .more")?.click();
  }
}

/** Scrolls no further than it takes to see how it starts. */
function bringIntoView(element) {
  const beyond = element.getBoundingClientRect().top - innerHeight * 0.6;
  if (beyond > 0) scrollBy(0, beyond);
}
