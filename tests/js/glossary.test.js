import assert from "node:assert/strict";
import test from "node:test";
import { Glossary } from "../../src/raspad/web/static/lib/glossary.js";

const TOPICS = [
  { id: "favor", terms: ["Favor"], sections: ["11", "11.3"] },
  { id: "map", terms: ["Favor Map", "a+b (c)"], sections: ["11.1"] },
  { id: "wings", terms: ["wing"], sections: ["3.3"] },
  { id: "oil", terms: ["oil"], sections: [] },
];

/** The text, with each link as [words>topic]. */
function marked(text, names = [], topics = TOPICS) {
  const pieces = new Glossary(topics, names).pieces(text);
  assert.equal(pieces.map((piece) => piece.text).join(""), text);
  return pieces.map((piece) => (piece.topic ? `[${piece.text}>${piece.topic}]` : piece.text)).join("");
}

test("the longest term wins, in any case and in the plural", () => {
  assert.equal(marked("Wings cost favor on the Favor Map"), "[Wings>wings] cost [favor>favor] on the [Favor Map>map]");
  assert.equal(marked("so a+b (c) too"), "so [a+b (c)>map] too");
});

test("part of a word is no term, in any alphabet", () => {
  for (const text of ["owing to soil", "favorite", "ćwing wingé"]) assert.equal(marked(text), text);
});

test("a term is linked once, and a section each time", () => {
  assert.equal(marked("wing, wing (§3.3, §3.3)"), "[wing>wings], wing ([§3.3>wings], [§3.3>wings])");
});

test("a section is read whole, without its full stop", () => {
  assert.equal(marked("See §11.1. Or §11."), "See [§11.1>map]. Or [§11>favor].");
  assert.equal(marked("§11.30"), "§11.30");
});

test("what a person typed is left alone", () => {
  assert.equal(marked("'my wing §3.3' is no wing"), "'my wing §3.3' is no [wing>wings]");
  assert.equal(marked(`"it's oil" or 'it's oil'`), `"it's oil" or 'it's oil'`);
  assert.equal(marked("Iran's oil and Egypt's wing"), "Iran's [oil>oil] and Egypt's [wing>wings]");
});

test("a variant's names are left alone", () => {
  assert.equal(marked("Oil Rivers and Wing have oil", ["Oil Rivers", "Wing"]), "Oil Rivers and Wing have [oil>oil]");
  assert.equal(marked("a wing in Wings", ["Wings"]), "a [wing>wings] in Wings");
});

test("with no topics, or no text, nothing is linked", () => {
  assert.equal(marked("a wing (§3.3)", [], []), "a wing (§3.3)");
  assert.equal(marked(""), "");
});
