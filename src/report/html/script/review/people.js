// Choosing people from the roster.

import { searchWords, simplified } from "../class/search.js";
import { fill, make, soft } from "../parts/dom.js";
import { say } from "../words.js";
import { field } from "./dialog.js";
import { review } from "./server.js";

const PEOPLE_AT_ONCE = 8;

/** Each person who is ticked is a value of the form's `roster`. `owners` start ticked. */
export function rosterPicker(owners, rankOf, hasOwnWork) {
  const people = review.roster.map((person) => ({
    ...person,
    searchText: simplified(`${person.name} ${person.id ?? ""}`),
    rank: rankOf(person),
    isTicked: owners.includes(person.name),
    hasOtherWork: !owners.includes(person.name) && hasOwnWork(person),
  }));
  people.sort((a, b) => b.rank - a.rank);
  const list = make("div.people");
  const search = make("input", { type: "search", autocomplete: "off", oninput: drawPeople });
  // Enter would save a form in which nobody is ticked yet.
  search.onkeydown = (event) => {
    if (event.key === "Enter") event.preventDefault();
  };

  function drawPeople() {
    const words = searchWords(search.value);
    const found = people.filter((it) => words.every((word) => it.searchText.includes(word)));
    const shown = new Set([
      ...people.filter((it) => it.isTicked),
      ...found.slice(0, PEOPLE_AT_ONCE),
    ]);
    const rest = found.length - PEOPLE_AT_ONCE;
    fill(
      list,
      [...shown].map(personBox),
      rest > 0 && soft(say("form.morePeople", { count: rest })),
    );
  }

  drawPeople();
  return [field(say("form.people"), search, say("form.peopleHelp")), list];
}

function personBox(person) {
  const box = make("input", {
    type: "checkbox",
    name: "roster",
    value: person.id || person.name,
    checked: person.isTicked,
    onchange: () => (person.isTicked = box.checked),
  });
  const warning = person.hasOtherWork && soft(say("form.hasOtherWork"));
  return make("label", box, make("bdi", person.name), soft(person.id), warning);
}
