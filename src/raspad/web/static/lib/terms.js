// Makes each of the guide's terms and each § a link, which opens its page in a dialog over this one.
// Give it the product's own words, never a person's.
import { Answers } from "./answers.js";
import { Api } from "./api.js";
import { h } from "./dom.js";
import { Glossary } from "./glossary.js";
import { GuideDialog } from "./guide_dialog.js";

/** @import { Content } from "./dom.js" */
/** @import { Store } from "./store.js" */
/** @typedef {{game?: string, variant?: string}} Rules whose rules the guide should tell */

const OWN_WORDS = ["From the GM"]; // sections of a report that a person wrote

/** @type {{rules: Rules, glossary: () => Glossary | undefined, dialog: GuideDialog} | undefined} */
let page;

/**
 * Sets up the links to the guide.
 * A page calls this once, before it draws. Until the guide's list of topics comes, text is left plain.
 * @param {Store} store
 * @param {Rules} rules
 * @param {string[]} names of the variant's places and powers
 */
export function explainTerms(store, rules, names = []) {
  const api = new Api();
  const answers = new Answers(store);
  const load = async () => new Glossary((await api.call("get", "/api/guide", { query: rules })).topics, names);
  const glossary = () => answers.get(["glossary"], load).value;
  const read = (/** @type {string} */ topic) =>
    answers.get(["topic", topic], () => api.call("get", "/api/guide/{topic}", { path: { topic }, query: rules }));
  page = { rules, glossary, dialog: new GuideDialog(store, read, learnAddress) };
  glossary(); // so that the links are there with the first warning
}

/** @param {string} part a topic, `lessons`, or nothing for the guide's first page */
export function learnAddress(part = "") {
  return new Api().address(part ? "/learn/{part}" : "/learn", { path: { part }, query: page?.rules });
}

/**
 * Turns the guide's terms in a text into links. So the result cannot stand within a button.
 * @param {string} text
 * @returns {Content}
 */
export function withTerms(text) {
  const pieces = page?.glossary()?.pieces(text) ?? [{ text }];
  const views = pieces.map((piece) => (piece.topic ? topicLink(piece.topic, piece.text) : piece.text));
  return h("span", {}, views);
}

/**
 * @param {string} topic
 * @param {string} words
 */
function topicLink(topic, words) {
  const onclick = (/** @type {MouseEvent} */ event) => page?.dialog.follow(event, topic);
  return h("a.term", { href: learnAddress(topic), "data-topic": topic, "aria-haspopup": "dialog", onclick }, words);
}

/**
 * Draws a report or a briefing from the server, with its terms linked.
 * @param {string} html
 */
export function servedWithTerms(html) {
  const blocks = [...new DOMParser().parseFromString(html, "text/html").body.children];
  const views = blocks.map((block) => {
    const heading = block.matches("table") ? block.previousElementSibling : block;
    return copy(block, OWN_WORDS.includes(heading?.textContent ?? "") ? String : withTerms);
  });
  return h("div.report", {}, views);
}

/**
 * @param {Node} node
 * @param {(text: string) => Content} write
 * @returns {Content}
 */
function copy(node, write) {
  if (!(node instanceof Element)) return write(node.textContent ?? "");
  const children = [...node.childNodes].map((child) => copy(child, write));
  return h(node.localName, { colspan: node.getAttribute("colspan") }, children);
}
