// The form in which a decision is made.

import { button, fill, make, prose } from "../parts/dom.js";
import { say } from "../words.js";
import { decide } from "./server.js";

export function field(label, control, help) {
  return make("label.field", make("span", label), control, help && make("small", prose(help)));
}

export function textInput(name, properties = {}) {
  return make("input", { name, required: true, autocomplete: "off", ...properties });
}

export function numberInput(name, properties = {}) {
  return textInput(name, { type: "number", step: "any", ...properties });
}

/** Each choice is [value, label]. */
export function choiceInput(name, choices) {
  return make(
    "select",
    { name },
    choices.map(([value, label]) => make("option", { value }, label)),
  );
}

/** Nothing is chosen at first, so Save alone decides nothing. */
export function requiredChoice(name, choices) {
  return Object.assign(choiceInput(name, [["", ""], ...choices]), { required: true });
}

/** `entriesOf` turns the form's data into entries of the overrides file, or throws a sentence. */
export function askFor({ title, subject, fields, entriesOf }) {
  const complaint = make("p.complaint", { role: "alert" });
  const save = make("button.primary", say("review.save"));
  const cancel = button("button", say("review.cancel"), () => dialog.close());
  const form = make(
    "form",
    make("header", make("h2", title), make("p.facts", subject)),
    fields,
    make("footer", complaint, cancel, save),
  );
  const dialog = make("dialog", { "aria-label": title, onclose: () => dialog.remove() }, form);
  // A refusal must be seen.
  dialog.oncancel = () => !save.disabled;
  form.onsubmit = async (event) => {
    event.preventDefault();
    fill(complaint);
    fill(save, say("review.saving"));
    save.disabled = cancel.disabled = true;
    try {
      await decide(entriesOf(new FormData(form)));
    } catch (error) {
      fill(complaint, prose(error.message));
      fill(save, say("review.save"));
      save.disabled = cancel.disabled = false;
      save.focus();
    }
  };
  document.body.append(dialog);
  dialog.showModal();
  form.querySelector(".field > :not(span, [name=scope])")?.focus();
  // After Back, it would stand over another student's page.
  addEventListener("hashchange", () => save.disabled || dialog.close(), { once: true });
}
