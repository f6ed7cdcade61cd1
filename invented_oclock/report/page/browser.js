"use strict";
// The failure browser. Whatever came from a model or a suite is added as a text node, never as HTML.

const PAGE = 12;
const failures = JSON.parse(document.getElementById("data").textContent);
const form = document.getElementById("filters");
const list = document.getElementById("list");
const more = document.getElementById("more");
const clear = document.getElementById("clear");
const menus = [...form.querySelectorAll("select")];
let matches = [];

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

function chip(label) {
  const made = element("span", "chip", label);
  made.dataset.label = label;
  return made;
}

function quoted(text) {
  const made = element("pre", "", text);
  made.tabIndex = 0;
  return made;
}

function reply(side, derived) {
  if (!side.label) return [];
  const tokens = side.tokens === null ? "" : `, ${side.tokens.toLocaleString("en")} tokens`;
  const blank = derived && side.label === "capped" ? "A derived reply that is too long has no text." : "Empty.";
  return [
    element("h4", "", `Reply${tokens}`),
    side.reasoning && element("details", "", element("summary", "", "Reasoning"), quoted(side.reasoning)),
    side.text ? quoted(side.text) : element("p", "note", blank),
  ];
}

function twin(side, failure) {
  const pieces = side.prompt.map(([text, marked]) => (marked ? element("mark", "", text) : text));
  const key = element("b", "", side.key);
  return element(
    "div",
    side.failed ? "twin failed" : "twin",
    element("h3", "", `${side.half}: ${side.variant}`),
    pieces.length ? element("p", "prompt", ...pieces) : element("p", "note", "The prompt was not recorded."),
    element("p", "key", `Key (${failure.evidence}): `, key, side.missing && `. Fact at issue: ${side.missing}`),
    element(
      "div",
      "",
      ...reply(side, failure.derived),
      element("p", "why", side.label && chip(side.label), ` ${side.why}`),
      side.explanation && element("p", "why", element("b", "", "Likely cause"), `, ${side.explanation}`),
    ),
  );
}

function card(failure) {
  const own = failure.sides.find((side) => side.failed);
  const place = [failure.condition, failure.item, failure.repeat && `repeat ${failure.repeat}`];
  const summary = element(
    "summary",
    "",
    chip(failure.label),
    element("span", "gist", own.explanation || own.why, element("small", "", place.filter(Boolean).join(" · "))),
  );
  const twins = element("div", "twins", ...failure.sides.map((side) => twin(side, failure)));
  const made = element("details", "failure", summary, twins);
  made.addEventListener("toggle", () => {
    // The final line is what was graded, so a long reply opens at its end.
    for (const text of made.querySelectorAll("pre")) text.scrollTop = text.scrollHeight;
  });
  return made;
}

function searchable(failure) {
  const texts = failure.sides.flatMap((side) => [
    side.prompt.map(([text]) => text).join(""),
    ...(side.failed ? [side.text, side.reasoning, side.why, side.explanation] : []),
  ]);
  return (failure.words ??= [failure.item, ...texts].join("\n").toLowerCase());
}

function showMore() {
  const cards = matches.slice(list.children.length, list.children.length + PAGE).map(card);
  list.append(...cards);
  more.hidden = list.children.length >= matches.length;
  return cards;
}

function filter() {
  const words = form.elements.search.value.trim().toLowerCase();
  const set = menus.filter((menu) => menu.value);
  matches = failures.filter(
    (failure) =>
      set.every((menu) => failure[menu.name] === menu.value) && (!words || searchable(failure).includes(words)),
  );
  const [some, all] = [matches, failures].map((each) => each.length.toLocaleString("en"));
  document.getElementById("count").textContent = `${some} of ${all} failures`;
  clear.hidden = !set.length && !words;
  list.replaceChildren();
  const [first] = showMore();
  if (first) first.open = true;
}

for (const menu of menus) {
  const values = [...new Set(failures.map((failure) => failure[menu.name]).filter(Boolean))];
  if (menu.name !== "condition") values.sort();
  menu.append(new Option("All", ""), ...values.map((value) => new Option(value, value)));
  menu.parentElement.hidden = values.length < (menu.name === "condition" ? 2 : 1);
}
form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
more.addEventListener("click", () => showMore()[0].querySelector("summary").focus());
clear.addEventListener("click", () => {
  form.reset();
  filter();
  form.elements.search.focus();
});
filter();
