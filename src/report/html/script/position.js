// Keeps the reader's place, in the scroll and in the focus, as one view follows another.

const SETTLING_MILLISECONDS = 150;

let settling;

/** Back returns to the link that was followed. */
function rememberPosition(event) {
  clearTimeout(settling);
  history.replaceState({ top: scrollY, href: event?.target.closest?.("main a")?.href }, "");
}

/** The browser would restore a position before the view that it belongs to is drawn. */
export function startKeepingPosition() {
  history.scrollRestoration = "manual";
  addEventListener("scroll", () => {
    clearTimeout(settling);
    settling = setTimeout(rememberPosition, SETTLING_MILLISECONDS);
  });
  addEventListener("click", rememberPosition, { capture: true });
}

/** Calls `draw`, which fills `holder` with the view of `place` where that of `before` was. */
export function keepingPosition(holder, before, place, draw) {
  clearTimeout(settling);
  // Only a tab, a case or an order changes.
  const isSameThing = place.view === before?.view && place.names[0] === before.names[0];
  const focusKey = document.activeElement?.dataset.focus;
  const remembered = history.state;
  const top = remembered?.top ?? (isSameThing ? scrollY : 0);
  draw();
  unfoldDownTo(holder, top);
  scrollTo(0, top);
  const line = withData(holder, "target", place.options.line);
  const followed = [...holder.querySelectorAll("a[href]")].find(
    (it) => it.href === remembered?.href,
  );
  const focused = line ?? withData(holder, "focus", focusKey) ?? followed;
  (focused ?? holder.querySelector("h1")).focus({ preventScroll: true });
  if (remembered) return;
  if (line) line.scrollIntoView({ block: "center" });
  else if (isSameThing && place.options.case) bringIntoView(holder.querySelector(".open-case"));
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
  const top = element?.getBoundingClientRect().top;
  if (top > innerHeight * 0.6) scrollBy(0, top - innerHeight * 0.6);
  if (top < 0) element.scrollIntoView();
}
