// @ts-check
// Draws the grids of cases and opens transcripts. Text from a run is only ever set as text.
// The URL's fragment is the only state: `#cases1&outcome=fails&case=ID&column=0`.
"use strict";

/** @typedef {[passed: number, failed: number, errors: number, reasons: string[], transcripts: number[], details: number[], attacks: string[]]} Cell */
/** @typedef {[id: string, prompt: string, tags: string[], cells: Cell[]]} Line */
/** @typedef {{columns: [model: string, variant: string][], lines: Line[]}} Sheet */
/** @typedef {{label: string, text: string, tone: string}} Step */
/** @typedef {{place: string, outcome: string, steps: Step[]}} Trial */

const PAGE = 100;
const FILTERS = ["search", "outcome", "reason", "tag", "model", "variant"];

/** @type {(within: ParentNode, selector: string) => HTMLElement} */
const find = (within, selector) => /** @type {HTMLElement} */ (within.querySelector(selector));

/** @type {{sheets: Sheet[], transcripts: Trial[], details: string[]}} */
const data = JSON.parse(find(document, "#data").textContent ?? "");
const dialog = /** @type {HTMLDialogElement} */ (find(document, "dialog"));

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** @type {(cell: Cell) => number} */
const trialsOf = ([passed, failed, errors]) => passed + failed + errors;

/** @type {(cell: Cell) => [tone: string, words: string]} */
function describe([passed, failed, errors, reasons]) {
  const measured = passed + failed;
  if (measured === 0) return errors ? ["caution", "error"] : ["none", "not run"];
  const tone = failed === 0 ? "good" : passed === 0 ? "bad" : "mixed";
  if (measured + errors === 1) return [tone, reasons[0] ?? "pass"];
  return [tone, `${passed}/${measured}${errors ? `, ${errors} err` : ""}`];
}

/** @type {Record<string, (cells: Cell[]) => boolean>} */
const OUTCOMES = {
  "": () => true,
  differs: (cells) => new Set(cells.filter(([p, f]) => p + f).map(([p, f]) => p / (p + f))).size > 1,
  fails: (cells) => cells.some(([, failed]) => failed > 0),
  passes: (cells) => cells.every((cell) => cell[0] > 0 && cell[0] === trialsOf(cell)),
  errors: (cells) => cells.some(([, , errors]) => errors > 0),
  embedded: (cells) => cells.some((cell) => cell[4].length > 0),
};

/** @type {(outcome: string, columns: number[]) => (cells: Cell[]) => boolean} */
function testOf(outcome, columns) {
  const [change, from, to] = outcome.split("-");
  const share = (/** @type {Cell} */ [passed, failed]) => passed / (passed + failed);
  if (change === "lost") return (cells) => share(cells[+to]) < share(cells[+from]);
  if (change === "gained") return (cells) => share(cells[+to]) > share(cells[+from]);
  const test = OUTCOMES[outcome] ?? ((cells) => cells.some((cell) => cell[6].includes(outcome)));
  return (cells) => test(columns.map((at) => cells[at]));
}

/** @type {(sheet: Sheet, column: number) => string} */
function nameOf({ columns }, column) {
  const [model, variant] = columns[column];
  return columns.some(([other]) => other !== model) ? `${model}, ${variant}` : variant;
}

/** @type {() => {section: string, state: URLSearchParams}} */
function readUrl() {
  const [section, ...rest] = location.hash.slice(1).split("&");
  return { section, state: new URLSearchParams(rest.join("&")) };
}

/** @type {(how: "pushState" | "replaceState", section: string, changes: Record<string, string>, mark?: string) => void} */
function go(how, section, changes, mark) {
  const now = readUrl();
  const state = now.section === section ? now.state : new URLSearchParams();
  for (const [name, value] of Object.entries(changes)) value ? state.set(name, value) : state.delete(name);
  history[how](mark ?? null, "", `#${[section, String(state)].filter(Boolean).join("&")}`);
  draw();
}

/** @type {(word: string) => string} */
const quote = (word) => (/^[\w.:@/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** @type {(step: Step) => HTMLElement[]} */
function drawStep({ label, text, tone }) {
  const signed = (/** @type {string} */ line) =>
    make("span", /^\s*-/.test(line) ? "good" : /^\s*\+/.test(line) ? "bad" : "none", `${line}\n`);
  /** @type {(Node | string)[]} */
  let parts = [text];
  if (label === "state" && tone === "bad") parts = text.split("\n").map(signed);
  if (label === "expect" && text.includes('"regex"')) {
    parts = [make("details", "", make("summary", "", "A pattern that the case names"), text)];
  }
  const kind = label === "step" ? "step" : tone;
  return [make("dt", kind, label), make("dd", kind, ...parts)];
}

/** @type {(trial: Trial, at: number) => HTMLElement} */
function drawTrial({ place, outcome, steps }, at) {
  const list = make("dl", "steps", ...steps.flatMap(drawStep));
  if (!place) return list;
  const details = make("details", "", make("summary", "", `${place}: ${outcome}`), list);
  details.toggleAttribute("open", at === 0);
  return details;
}

/** One scenario's grid, with its filters. */
class Grid {
  /** The filters that the rows were drawn for. @type {string | null} */
  drawn = null;
  /** @type {Line[]} */
  lines = [];
  /** @type {number[]} */
  columns = [];

  /** @param {HTMLElement} section @param {Sheet} sheet */
  constructor(section, sheet) {
    this.section = section;
    this.sheet = sheet;
    this.body = find(section, "tbody");
    this.offer("reason", sheet.lines.flatMap((line) => line[3].flatMap((cell) => cell[3])).sort());
    this.offer("tag", sheet.lines.flatMap((line) => line[2]).sort());
    this.offer("model", sheet.columns.map(([model]) => model));
    this.offer("variant", sheet.columns.map(([, variant]) => variant));
    for (const option of this.control("outcome").options) {
      const [change, from, to] = option.value.split("-");
      if (to) option.text = `${change === "lost" ? "Lost" : "Gained"} by ${nameOf(sheet, +to)} against ${nameOf(sheet, +from)}`;
    }
    find(section, ".filters").oninput = (event) => {
      const { name, value } = /** @type {HTMLInputElement} */ (event.target);
      // Back undoes a whole search, and not its last letter.
      const isTyping = name === "search" && history.state === "search";
      go(isTyping ? "replaceState" : "pushState", section.id, { [name]: value }, name);
    };
    find(section, ".more").onclick = () => {
      const first = this.body.childElementCount;
      this.showUpTo(first);
      this.focus(first, 0);
    };
    this.body.onkeydown = (event) => this.move(event);
  }

  /** @param {string} name */
  control(name) {
    return /** @type {HTMLSelectElement} */ (find(this.section, `[name=${name}]`));
  }

  /** @param {string} name @param {string[]} values */
  offer(name, values) {
    for (const value of new Set(values)) this.control(name).add(new Option(value, value));
    this.control(name).hidden = this.control(name).length < (name === "model" || name === "variant" ? 3 : 2);
  }

  /** @param {URLSearchParams} state */
  filter(state) {
    for (const name of FILTERS) {
      const [control, value] = [this.control(name), state.get(name) ?? ""];
      if (control.value !== value) control.value = value;
      if (control.selectedIndex < 0) control.value = "";
    }
    const values = FILTERS.map((name) => this.control(name).value);
    if (this.drawn === JSON.stringify(values)) return;
    this.drawn = JSON.stringify(values);
    const [search, outcome, reason, tag, model, variant] = values;
    const [{ sheet }, words] = [this, search.trim().toLowerCase()];
    this.columns = sheet.columns.flatMap(([m, v], at) => ((model || m) === m && (variant || v) === v ? [at] : []));
    const hasOutcome = testOf(outcome, this.columns);
    this.lines = sheet.lines.filter(([id, prompt, tags, all]) => {
      const cells = this.columns.map((at) => all[at]);
      const texts = () => [id, prompt, ...cells.flatMap((cell) => [...cell[3], ...cell[5].map((at) => data.details[at])])];
      return (
        hasOutcome(all) &&
        (!reason || cells.some((cell) => cell[3].includes(reason))) &&
        (!tag || tags.includes(tag)) &&
        (!words || texts().join("\n").toLowerCase().includes(words))
      );
    });
    const titles = this.columns.map((at) => {
      const [model, variant] = sheet.columns[at];
      return make("th", "", make("small", "", this.control("model").hidden ? "" : model), variant);
    });
    find(this.section, "thead").replaceChildren(make("tr", "", make("th", "", "case"), ...titles));
    find(this.section, "[role=status]").textContent = `${this.lines.length} of ${sheet.lines.length} cases.`;
    this.body.replaceChildren();
    this.showUpTo(0);
    // Under "lost" and "gained" the column to read is the one that changed.
    const column = Math.max(this.columns.indexOf(Number(outcome.split("-")[2])), 0);
    this.button(0, column)?.setAttribute("tabindex", "0");
  }

  /** @param {number} row */
  showUpTo(row) {
    const next = this.lines.slice(this.body.childElementCount, (Math.floor(row / PAGE) + 1) * PAGE);
    this.body.append(...next.map((line) => this.drawLine(line)));
    find(this.section, ".more").hidden = this.body.childElementCount === this.lines.length;
  }

  /** @param {Line} line */
  drawLine([id, prompt, , cells]) {
    const results = this.columns.map((column) => {
      const [tone, words] = describe(cells[column]);
      const button = make("button", tone, make("span", "", words));
      button.title = [...this.sheet.columns[column], words].join(", ");
      button.ariaLabel = `${id}, ${button.title}`;
      button.tabIndex = -1;
      button.onclick = () => go("pushState", this.section.id, { case: id, column: String(column) }, "case");
      return make("td", "", button);
    });
    return make("tr", "", make("th", "", id, make("small", "", prompt)), ...results);
  }

  /** @param {number} row @param {number} column @returns {HTMLElement | undefined} */
  button(row, column) {
    return this.body.children[row]?.querySelectorAll("button")[column];
  }

  /** The grid is one stop for Tab. @param {number} row @param {number} column */
  focus(row, column) {
    if (row >= 0) this.showUpTo(row);
    const button = this.button(row, column);
    if (!button) return;
    this.body.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    button.tabIndex = 0;
    button.focus();
  }

  /** @param {KeyboardEvent} event */
  move(event) {
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    const cell = /** @type {HTMLElement} */ (event.target).closest("td");
    if (!step || !cell || event.altKey || event.metaKey) return;
    event.preventDefault();
    const row = /** @type {HTMLTableRowElement} */ (cell.parentElement).sectionRowIndex;
    this.focus(row + step[0], cell.cellIndex - 1 + step[1]);
  }

  /** @param {Line} line @param {number} column */
  open(line, column) {
    const [{ sheet, section }, [id, , , cells]] = [this, line];
    const [model, variant] = sheet.columns[column];
    /** @type {(changes: Record<string, string>) => void} */
    const change = (changes) => go("replaceState", section.id, changes, history.state);
    const tabHadFocus = find(dialog, ".tabs").contains(document.activeElement);
    find(dialog, "h2").textContent = id;
    const tabs = sheet.columns.map((_, at) => {
      const tab = make("button", describe(cells[at])[0], nameOf(sheet, at));
      tab.ariaPressed = String(at === column);
      tab.onclick = () => change({ column: String(at) });
      return tab;
    });
    find(dialog, ".tabs").replaceChildren(...tabs);
    const row = this.lines.indexOf(line);
    for (const [name, other] of Object.entries({ previous: this.lines[row - 1], next: this.lines[row + 1] })) {
      const button = find(dialog, `[name=${name}]`);
      button.ariaDisabled = String(!other);
      button.onclick = () => other && change({ case: other[0] });
    }
    const shown = cells[column][4].map((index, at) => drawTrial(data.transcripts[index], at));
    const trials = trialsOf(cells[column]);
    if (trials === 0) {
      shown.push(make("p", "caption", "The run has no trial of this case here."));
    } else if (shown.length < trials) {
      const command = `callgauge show RUN --case=${quote(id)} --model=${quote(model)} --variant=${quote(variant)}`;
      const words = `This page holds ${shown.length} of ${trials} transcripts here. To read all: `;
      shown.push(make("p", "caption", words, make("code", "", command)));
    }
    find(dialog, ".trials").replaceChildren(...shown);
    const wasOpen = dialog.open;
    if (!wasOpen) dialog.showModal();
    find(dialog, ".trials").scrollTop = 0;
    if (!wasOpen || tabHadFocus) tabs[column].focus();
    returnFocus = () => this.focus(this.lines.indexOf(line), this.columns.indexOf(column));
  }
}

let returnFocus = () => {};
const sections = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".cases"));
const grids = Array.from(sections, (section, at) => new Grid(section, data.sheets[at]));

/** Makes the page what its URL says. */
function draw() {
  const { section, state } = readUrl();
  const named = grids.find((grid) => grid.section.id === section);
  for (const grid of grids) grid.filter(grid === named ? state : new URLSearchParams());
  const line = named?.sheet.lines.find(([id]) => id === state.get("case"));
  const column = Number(state.get("column"));
  if (named && line) {
    named.open(line, column in named.sheet.columns ? column : 0);
  } else if (dialog.open) {
    dialog.close();
    returnFocus();
  }
  return named;
}

/** A link leads to the first case that it lists. */
function arrive() {
  const grid = draw();
  if (!grid || dialog.open) return;
  grid.section.scrollIntoView();
  /** @type {HTMLElement | null} */ (grid.body.querySelector('[tabindex="0"]'))?.focus({ preventScroll: true });
}

function close() {
  if (history.state === "case") history.back();
  else go("replaceState", readUrl().section, { case: "", column: "" });
}

document.addEventListener("click", (event) => {
  const link = /** @type {HTMLElement} */ (event.target).closest('a[href^="#cases"]');
  if (!(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const isCase = link.hash.includes("&case=");
  history.pushState(isCase ? "case" : null, "", link.hash);
  arrive();
  if (isCase) returnFocus = () => link.focus();
});
find(dialog, "[name=close]").onclick = close;
dialog.addEventListener("cancel", (event) => {
  if (!event.cancelable) return void go("replaceState", readUrl().section, { case: "", column: "" });
  event.preventDefault();
  close();
});
// The dialog's children cover it, so only a click on the backdrop reaches it directly.
dialog.addEventListener("click", (event) => event.target === dialog && close());
dialog.addEventListener("keydown", (event) => {
  const name = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
  if (name && !event.altKey && !event.metaKey) find(dialog, `[name=${name}]`).click();
});
// Back among one grid's filters stays where it is. A link that is pasted has no state of ours.
addEventListener("popstate", (event) => (event.state === null && !dialog.open ? arrive() : draw()));
arrive();
