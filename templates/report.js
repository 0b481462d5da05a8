// @ts-check
// Draws the grids of cases and opens transcripts. Text from a run is only ever set as text.
"use strict";

/** @typedef {[passed: number, failed: number, errors: number, reasons: string[], transcripts: number[]]} Cell */
/** @typedef {[id: string, prompt: string, tags: string[], cells: Cell[]]} Line */
/** @typedef {{columns: [model: string, variant: string][], lines: Line[]}} Sheet */
/** @typedef {{place: string, outcome: string, steps: {label: string, text: string, tone: string}[]}} Trial */

const PAGE = 100;

/** @type {(within: ParentNode, selector: string) => HTMLElement} */
const find = (within, selector) => /** @type {HTMLElement} */ (within.querySelector(selector));

/** @type {{sheets: Sheet[], transcripts: Trial[]}} */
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

/** @type {(word: string) => string} */
const quote = (word) => (/^[\w.:@/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** @type {(trial: Trial, at: number) => HTMLElement} */
function drawTrial({ place, outcome, steps }, at) {
  const parts = steps.flatMap(({ label, text, tone }) => [make("dt", tone, label), make("dd", tone, text)]);
  const list = make("dl", "steps", ...parts);
  if (!place) return list;
  const details = make("details", "", make("summary", "", `${place}: ${outcome}`), list);
  details.toggleAttribute("open", at === 0);
  return details;
}

/** @type {(sheet: Sheet, line: Line, column: number) => void} */
function openCase(sheet, line, column) {
  const [id, , , cells] = line;
  const [model, variant] = sheet.columns[column];
  const severalModels = sheet.columns.some(([other]) => other !== model);
  find(dialog, "h3").textContent = id;
  const tabs = sheet.columns.map(([model, variant], at) => {
    const tab = make("button", describe(cells[at])[0], severalModels ? `${model}, ${variant}` : variant);
    tab.ariaPressed = String(at === column);
    tab.onclick = () => openCase(sheet, line, at);
    return tab;
  });
  find(dialog, ".tabs").replaceChildren(...tabs);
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
  if (!dialog.open) dialog.showModal();
  tabs[column].focus();
}

/** @type {(sheet: Sheet, line: Line, columns: number[]) => HTMLElement} */
function drawLine(sheet, line, columns) {
  const [id, prompt, , cells] = line;
  const results = columns.map((column) => {
    const [tone, words] = describe(cells[column]);
    const button = make("button", tone, make("span", "", words));
    button.title = [...sheet.columns[column], words].join(", ");
    button.ariaLabel = `${id}, ${button.title}`;
    button.onclick = () => openCase(sheet, line, column);
    return make("td", "", button);
  });
  return make("tr", "", make("th", "", id, make("small", "", prompt)), ...results);
}

/** @type {(section: Element, sheet: Sheet) => void} */
function drawSheet(section, sheet) {
  const control = (/** @type {string} */ name) => /** @type {HTMLSelectElement} */ (find(section, `[name=${name}]`));
  /** @type {(name: string, values: string[]) => void} */
  const offer = (name, values) => {
    for (const value of new Set(values)) control(name).add(new Option(value, value));
    control(name).hidden = control(name).length < (name === "model" || name === "variant" ? 3 : 2);
  };
  offer("reason", sheet.lines.flatMap((line) => line[3].flatMap((cell) => cell[3])).sort());
  offer("tag", sheet.lines.flatMap((line) => line[2]).sort());
  offer("model", sheet.columns.map(([model]) => model));
  offer("variant", sheet.columns.map(([, variant]) => variant));

  const [body, more] = [find(section, "tbody"), find(section, ".more")];
  function update() {
    const names = ["search", "outcome", "reason", "tag", "model", "variant"];
    const [search, outcome, reason, tag, model, variant] = names.map((name) => control(name).value);
    const words = search.trim().toLowerCase();
    const columns = sheet.columns.flatMap(([m, v], at) => ((model || m) === m && (variant || v) === v ? [at] : []));
    const lines = sheet.lines.filter(([id, prompt, tags, all]) => {
      const cells = columns.map((at) => all[at]);
      return (
        OUTCOMES[outcome](cells) &&
        (!reason || cells.some((cell) => cell[3].includes(reason))) &&
        (!tag || tags.includes(tag)) &&
        `${id}\n${prompt}`.toLowerCase().includes(words)
      );
    });
    const titles = columns.map((at) => {
      const [model, variant] = sheet.columns[at];
      return make("th", "", make("small", "", control("model").hidden ? "" : model), variant);
    });
    find(section, "thead").replaceChildren(make("tr", "", make("th", "", "case"), ...titles));
    find(section, "[role=status]").textContent = `${lines.length} of ${sheet.lines.length} cases.`;
    const showMore = () => {
      const next = lines.slice(body.childElementCount, body.childElementCount + PAGE);
      body.append(...next.map((line) => drawLine(sheet, line, columns)));
      more.hidden = body.childElementCount === lines.length;
    };
    more.onclick = showMore;
    body.replaceChildren();
    showMore();
  }
  find(section, ".filters").oninput = update;
  update();
}

document.querySelectorAll(".cases").forEach((section, at) => drawSheet(section, data.sheets[at]));
dialog.addEventListener("click", (event) => {
  // The dialog's children cover it, so only a click on the backdrop reaches it directly.
  if (event.target === dialog) dialog.close();
});
