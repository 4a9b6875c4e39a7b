// Finds the guide's terms and the rulebook's § numbers in a sentence.

/** @typedef {{id: string, terms: string[], sections: string[]}} Topic */
/** @typedef {{text: string, topic?: string}} Piece */

const START = "(?<![\\p{L}\\p{N}])";
const END = "(?![\\p{L}\\p{N}])";
const SECTION = "§ ?(?<section>\\d+(?:\\.\\d+)*)";
// The judge puts what a person typed in quotes: 'A War to sortie' was not understood.
const QUOTED = `${START}(?:'.*?'|".*?"|“.*?”)${END}`;

export class Glossary {
  /** @type {Map<string, string>} */
  #byTerm = new Map();
  /** @type {Map<string, string>} */
  #bySection = new Map();
  #names;
  #pattern;

  /**
   * @param {Topic[]} topics
   * @param {string[]} names of places and powers, which are no terms even if they hold one, as Oil Rivers does
   */
  constructor(topics, names = []) {
    for (const { id, terms, sections } of topics.toReversed()) {
      for (const term of terms) this.#byTerm.set(term.toLowerCase(), id);
      for (const section of sections) this.#bySection.set(section, id);
    }
    this.#names = new Set(names);
    const words = [...this.#byTerm.keys(), ...names].filter(Boolean);
    const longestFirst = words.sort((one, other) => other.length - one.length).map(literally);
    const word = `${START}(?<word>${longestFirst.join("|") || "(?!)"})(?:e?s)?${END}`;
    this.#pattern = new RegExp(`${QUOTED}|${SECTION}|${word}`, "giu");
  }

  /**
   * Splits a text into plain pieces and terms. A term that comes again is left plain.
   * @param {string} text
   * @returns {Piece[]}
   */
  pieces(text) {
    const pieces = [];
    const met = new Set();
    let done = 0;
    for (const found of text.matchAll(this.#pattern)) {
      const { section, word } = found.groups ?? {};
      const topic = section ? this.#bySection.get(section) : this.#topicOfWord(word);
      if (!topic || (word && met.has(word.toLowerCase()))) continue;
      met.add(word?.toLowerCase());
      pieces.push({ text: text.slice(done, found.index) }, { text: found[0], topic });
      done = found.index + found[0].length;
    }
    return [...pieces, { text: text.slice(done) }].filter((piece) => piece.text);
  }

  /** @param {string | undefined} word */
  #topicOfWord(word) {
    return word && !this.#names.has(word) ? this.#byTerm.get(word.toLowerCase()) : undefined;
  }
}

/** @param {string} text */
function literally(text) {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
