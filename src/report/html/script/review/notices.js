// What became of a decision: a line at the foot of the window, and warnings above the view.

import { button, fill, make, prose } from "../parts/dom.js";
import { callout } from "../parts/layout.js";
import { say } from "../words.js";
import { receipt, review, undo, watchRevision } from "./server.js";

const noticeBar = make("div.notice", { role: "status" });

function notify(text, action) {
  const dismiss = button("button.quiet", "✕", () => fill(noticeBar));
  dismiss.ariaLabel = say("review.close");
  fill(noticeBar, make("span", prose(text)), action, dismiss);
}

export function undoButton(decisions, label = say("review.undo")) {
  return button("button.small", label, async ({ currentTarget }) => {
    currentTarget.disabled = true;
    try {
      await undo(decisions);
    } catch (error) {
      currentTarget.disabled = false;
      notify(error.message);
    }
  });
}

/** What the grading could not do, such as write the gradebook. */
export function warningCallout() {
  if (!review?.warnings.length) return null;
  const warnings = review.warnings.map((warning) => make("p.message", prose(warning)));
  return make("div.screen-only", callout("open", say("review.warnings"), warnings));
}

export function startNotices() {
  if (!review) return;
  document.body.append(noticeBar);
  if (receipt) {
    const action = receipt.added.length > 0 && undoButton(receipt.added);
    const saved = review.warnings.length ? "review.savedWithWarnings" : "review.saved";
    notify(say(receipt.isUndo ? "review.undone" : saved), action);
  }
  let failure = null;
  // Beside another student, Undo would seem to be about them.
  addEventListener("hashchange", () => failure ?? fill(noticeBar));
  watchRevision({
    // What the teacher is typing is never thrown away.
    onChange: () => document.querySelector("dialog[open]") ?? location.reload(),
    onFailure: (message) => {
      if (failure !== message) notify(message);
      failure = message;
    },
    onQuiet: () => {
      if (failure) fill(noticeBar);
      failure = null;
    },
  });
}
