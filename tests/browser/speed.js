// @ts-check
// A benchmark: how long a report of 10,000 trials takes to open. It is `conference`, 40 times over.
import { launch, report } from "./support.js";

const copies = [...Array(40).keys()];
const url = report("conference", ([header, ...lines]) => {
  const [scenario] = header.scenarios;
  scenario.cases = copies.flatMap((n) => scenario.cases.map((/** @type {any} */ it) => ({ ...it, id: `${it.id}-${n}` })));
  const trials = lines.filter((line) => line.trial);
  return [header, ...copies.flatMap((n) => trials.map((it) => ({ ...it, trial: { ...it.trial, case: `${it.trial.case}-${n}` } })))];
});
const browser = await launch();
for (let round = 0; round < 5; round += 1) {
  const page = await browser.newPage();
  const started = performance.now();
  await page.goto(url);
  await page.getByText("5000 of 5000 cases.").waitFor();
  console.log(`${Math.round(performance.now() - started)} ms`);
  await page.close();
}
await browser.close();
