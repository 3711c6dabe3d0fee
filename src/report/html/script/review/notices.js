// A line at the foot of the window, which says what became of a decision.

import { button, fill, make, prose } from "../parts/dom.js";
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

export function startNotices() {
  if (!review) return;
  document.body.append(noticeBar);
  if (receipt) {
    const action = receipt.added.length > 0 && undoButton(receipt.added);
    notify(say(receipt.isUndo ? "review.undone" : "review.saved"), action);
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
