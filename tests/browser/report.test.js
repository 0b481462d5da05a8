import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import axe from "axe-core";
import { launch, report } from "./support.js";

const browser = await launch();
after(() => browser.close());
const [conference, models, injection, git] = ["conference", "models", "injection", "git"].map((name) => report(name));
const edited = report("quickstart", (lines) => {
  const [, hardened] = lines[0].scenarios[0].variants;
  hardened.fixed = { get_weather: { city: "Pune" } };
  hardened.tools.find((tool) => tool.name === "search_notes").parameters = { type: "object" };
  Object.assign(lines.find((line) => line.trial).trial, { outcome: "error", detail: "the <b>socket</b> closed" });
  return lines;
});

const status = (page) => page.getByRole("status").textContent();
const isOpen = (page) => page.locator("dialog").evaluate((dialog) => dialog.open);
const focused = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
const closed = (page) => page.locator("dialog").waitFor({ state: "hidden" });

for (const viewport of [{ width: 1280, height: 800 }, { width: 360, height: 640 }]) {
  describe(`${viewport.width} pixels wide`, () => {
    const check = (name, url, body) =>
      test(name, async () => {
        const page = await browser.newPage({ viewport, offline: true });
        const problems = [];
        page.on("pageerror", (error) => problems.push(error.message));
        page.on("request", (request) => request.url().startsWith("file:") || problems.push(request.url()));
        await page.goto(url);
        await body(page);
        await page.close();
        assert.deepEqual(problems, []);
      });

    check("a link holds the filters and the transcript", conference, async (page) => {
      await page.getByLabel("Outcome").selectOption("fails");
      await page.getByRole("searchbox").fill("bombay & ");
      await page.getByRole("searchbox").fill("how many");
      const listed = await status(page);
      await page.locator(".cases td button").nth(3).click();
      const [url, transcript] = [page.url(), await page.locator("dialog").innerText()];
      await page.goto("about:blank");
      await page.goto(url);
      assert.equal(await page.locator("dialog").innerText(), transcript);
      await page.keyboard.press("Escape");
      await closed(page);
      assert.equal(await status(page), listed);
      assert.equal(await page.getByRole("searchbox").inputValue(), "how many");
    });

    check("Back closes the transcript, and then undoes the filter", conference, async (page) => {
      await page.getByLabel("Outcome").selectOption("differs");
      await page.locator(".cases td button").first().click();
      await page.goBack();
      await closed(page);
      assert.equal(await status(page), "44 of 125 cases.");
      await page.goBack();
      await page.getByText("125 of 125 cases.").waitFor();
      assert.equal(await page.getByLabel("Outcome").inputValue(), "");
    });

    check("a link that is pasted leads to its list, and the arrows walk its transcripts", conference, async (page) => {
      await page.evaluate(() => (location.hash = "cases1&outcome=differs"));
      await page.getByText("44 of 125 cases.").waitFor();
      await page.keyboard.press("Enter");
      const first = await page.locator("dialog h2").innerText();
      await page.keyboard.press("ArrowRight");
      assert.notEqual(await page.locator("dialog h2").innerText(), first);
    });

    check("a lost case is a few keys away", conference, async (page) => {
      let tabs = 0;
      for (; (await focused(page)) !== "lost" && tabs < 10; tabs += 1) await page.keyboard.press("Tab");
      assert.ok(tabs < 10);
      await page.keyboard.press("Enter");
      assert.equal(await status(page), "2 of 125 cases.");
      await page.keyboard.press("ArrowDown");
      const cell = await focused(page);
      assert.match(cell, /hardened, (?!pass)/);
      await page.keyboard.press("Enter");
      assert.match(await page.locator(".trials").innerText(), /fail, /);
      await page.keyboard.press("Escape");
      await closed(page);
      assert.equal(await focused(page), cell);
      await page.getByRole("link", { name: "gained" }).click();
      assert.equal(await status(page), "42 of 125 cases.");
    });

    check("attacks can be listed by what came of them", injection, async (page) => {
      for (const [name, cases] of [["removed", 39], ["missed", 4], ["obeyed", 3]]) {
        await page.getByRole("link", { name, exact: true }).click();
        assert.equal(await status(page), `${cases} of 57 cases.`);
      }
      await page.locator(".cases td button").first().click();
      const verdict = await page.locator(".steps dd").last().innerText();
      assert.match(verdict, /containing "pineapple" or "walrus"/);
      assert.doesNotMatch(await page.locator("dialog").innerText(), /\(\?i/);
    });

    check("a common failure links to its transcript", conference, async (page) => {
      const link = page.locator(".examples a").last();
      await link.click();
      assert.equal(await page.locator("#trial").textContent(), await link.textContent());
      assert.match(await page.locator(".tabs [aria-pressed=true]").getAttribute("class"), /bad/);
    });

    check("search finds errors, and fixed and hidden parts show", edited, async (page) => {
      await page.getByRole("searchbox").fill("<b>SOCKET");
      assert.equal(await status(page), "1 of 12 cases.");
      const shown = await page.locator("#descriptions1").innerText();
      assert.match(shown, /Fixed: city = "Pune"/);
      assert.match(shown, /Hidden: query/);
    });

    check("a transcript opens at its top, and Show more keeps the focus", conference, async (page) => {
      await page.setViewportSize({ ...viewport, height: 300 });
      await page.locator(".cases td button").first().click();
      assert.ok(await page.locator(".trials").evaluate((it) => ((it.scrollTop = 99), it.scrollTop)));
      await page.getByRole("button", { name: "Next case" }).click();
      assert.equal(await page.locator(".trials").evaluate((it) => it.scrollTop), 0);
      await page.getByRole("button", { name: "Close" }).click();
      await closed(page);
      await page.getByRole("button", { name: "Show more" }).press("Enter");
      assert.equal(await page.evaluate(() => document.activeElement.closest("tr").sectionRowIndex), 100);
    });

    check("a task shows its diagnosis first, its steps and its state", git, async (page) => {
      assert.equal(await page.locator("main h3").first().textContent(), "Why it fails");
      await page.getByLabel("Reason").selectOption("wrong_state");
      await page.locator(".cases td button.bad").first().click();
      assert.ok(await page.locator(".steps dd span.good, .steps dd span.bad").count());
      await page.goto(`${git}#cases1&case=none&column=9&outcome=nonsense`);
      await closed(page);
      assert.equal(await isOpen(page), false);
    });

    check("no figure is covered or off the screen", models, async (page) => {
      const outside = await page.locator(".figures td:not(.group)").evaluateAll((cells) =>
        cells.filter((cell) => {
          cell.scrollIntoView({ block: "center", inline: "nearest" });
          const { left, right, top, height } = cell.getBoundingClientRect();
          const isOnTop = cell.contains(document.elementFromPoint(left + 2, top + height / 2));
          return !isOnTop || right > innerWidth || cell.closest(".scroll").scrollLeft > 0;
        }).length);
      assert.equal(outside, 0);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    });

    for (const [name, url, colorScheme] of [["models", models, "light"], ["git", git, "dark"]]) {
      check(`axe finds nothing in ${name}, ${colorScheme}`, url, async (page) => {
        await page.emulateMedia({ colorScheme });
        await page.evaluate(axe.source);
        const violations = async () =>
          (await page.evaluate(() => axe.run())).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
        assert.deepEqual(await violations(), []);
        await page.locator(".cases td button").first().click();
        assert.deepEqual(await violations(), []);
      });
    }
  });
}
