// @ts-check
// Reports of stored runs, opened in Chromium: CHROMIUM names the browser, and CALLGAUGE the binary.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const binary = process.env.CALLGAUGE ?? join(root, "target/debug/callgauge");
const folder = mkdtempSync(join(tmpdir(), "callgauge-pages-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
let pages = 0;

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-component-update"] });
}

/** The URL of a published run's report, after `edit` on its lines.
 * @param {string} name @param {(lines: any[]) => any[]} edit */
export function report(name, edit = (lines) => lines) {
  const [run, page] = ["jsonl", "html"].map((ending) => join(folder, `${pages}.${ending}`));
  pages += 1;
  const lines = readFileSync(join(root, `reports/runs/${name}.jsonl`), "utf8").trim().split("\n");
  writeFileSync(run, edit(lines.map((line) => JSON.parse(line))).map((line) => `${JSON.stringify(line)}\n`).join(""));
  execFileSync(binary, ["report", run, "--out", page], { stdio: "pipe" });
  return pathToFileURL(page).href;
}
