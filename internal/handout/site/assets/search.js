// The search page. A course is small, so each search reads all its text, and Chinese needs no index of words.
/* global URL, fetch, history, location */
(() => {
  "use strict";

  const MOST_SHOWN = 60;
  const BEFORE = 50; // characters of an excerpt, before and after what was found
  const AFTER = 130;

  const main = document.querySelector("main");
  const input = main.querySelector("input");
  const status = main.querySelector("[role=status]");
  const sections = fetch(main.dataset.index).then((response) => response.json());

  function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  }

  // A pattern finds a term in any case, with either apostrophe, and with or without a hyphen: "kmeans" finds "K-means".
  function patternOf(term) {
    const literal = (character) => (/['’]/.test(character) ? "['’]" : character.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&"));
    const characters = [...term.replace(/(?<=.)[-\s](?=.)/g, "")];
    return new RegExp(characters.map(literal).join(/^\p{sc=Han}+$/u.test(term) ? "" : "-?"), "giu");
  }

  // Chinese is typed with no spaces. If no section has a run of it as it stands, its words are sought apart.
  function wordsOf(term) {
    if (!/\p{sc=Han}/u.test(term) || !Intl.Segmenter) return [term];
    const pieces = [...new Intl.Segmenter("zh", { granularity: "word" }).segment(term)];
    return pieces.filter((piece) => piece.isWordLike).map((piece) => piece.segment);
  }

  const count = (text, pattern) => text.match(pattern)?.length ?? 0;

  // Returns 0 unless the section has every term. A heading counts for most, and then the terms side by side.
  function score({ chapter, heading, text }, patterns) {
    const inSection = patterns.map((p) => 10 * count(heading || chapter, p) + Math.log2(1 + count(text, p)));
    const isMissing = (pattern, i) => inSection[i] === 0 && count(chapter, pattern) === 0;
    if (patterns.some(isMissing)) return 0;
    const phrase = new RegExp(patterns.map((pattern) => pattern.source).join("[-\\s]?"), "giu");
    return inSection.reduce((sum, each) => sum + each, 0) + 5 * Math.min(1, count(text, phrase));
  }

  function excerpt(text, patterns) {
    const any = new RegExp(`(${patterns.map((pattern) => pattern.source).join("|")})`, "iu");
    const at = Math.max(0, text.search(any));
    const from = Math.max(0, at - BEFORE);
    const start = from && from + text.slice(from, at).search(/[\s，。、]/) + 1; // with a whole word, if it can
    const cut = `${start ? "…" : ""}${text.slice(start, at + AFTER)}${at + AFTER < text.length ? "…" : ""}`;
    return cut.split(any).map((piece, i) => (i % 2 ? make("mark", {}, piece) : piece));
  }

  function find(all, terms) {
    const patterns = terms.map(patternOf);
    const scored = terms.length ? all.map((section) => ({ section, score: score(section, patterns) })) : [];
    const found = scored.filter((each) => each.score > 0).sort((a, b) => b.score - a.score);
    return { patterns, found: found.map((each) => each.section) };
  }

  function result({ address, chapter, heading, text }, patterns) {
    const link = make("a", { href: address }, heading ? `${chapter} › ${heading}` : chapter);
    return make("li", {}, link, make("p", {}, ...excerpt(text, patterns)));
  }

  async function search() {
    const all = await sections.catch(() => null);
    if (!all) return status.replaceChildren(main.dataset.failed);
    const terms = input.value.normalize("NFKC").match(/[^\s"“”「」]+/g) ?? [];
    const whole = find(all, terms);
    const { found, patterns } = whole.found.length ? whole : find(all, terms.flatMap(wordsOf));
    const summary = found.length ? main.dataset.found.replace("%s", found.length) : main.dataset.none;
    status.replaceChildren(terms.length ? summary : "");
    main.querySelector("ol").replaceChildren(...found.slice(0, MOST_SHOWN).map((each) => result(each, patterns)));
  }

  input.value = new URL(location).searchParams.get("q") ?? "";
  input.form.onsubmit = (event) => event.preventDefault();
  input.oninput = () => {
    history.replaceState(null, "", `?q=${encodeURIComponent(input.value)}`); // so that Back finds the same
    search();
  };
  search();
})();
