// A teacher copies a scene from the lab, and pastes it into a course page on another origin.

import { expect } from "@playwright/test";
import { course, plainSite, sharedSite, test } from "./servers.js";
import { Figure } from "./support.js";

const SCENE = "f=x^2 + 4y^2&start=-4,2&rate=0.11&optimizer=momentum&momentum=0.5&show=stationary&lock=start";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const sceneOf = (figure) => figure.root.evaluate((element) => element.scene);

async function copyFromLab(page, site, scene, button) {
  await page.goto(`${site}/lab.html#${scene}`);
  const lab = await new Figure(page.locator("downhill-figure")).reach();
  await lab.button("Embed").click();
  await lab.button(button).click();
  await expect(lab.root.getByText("Copied")).toBeVisible();
  return { scene: await sceneOf(lab), markup: await page.evaluate(() => navigator.clipboard.readText()) };
}

async function embed(page, serve, scene, edit = (markup) => markup) {
  const copied = await copyFromLab(page, await serve(sharedSite), scene, "Copy the element");
  await page.goto(await serve(course(edit(copied.markup))));
  return { ...copied, figure: await new Figure(page.locator("downhill-figure")).reach() };
}

test("the copied element shows the same scene, whatever else the host writes on it", async ({ page, serve }) => {
  const attributes = 'id="a" name="b" align="left" draggable="false" itemprop="c" jsname="d" data-e="f"';
  const dress = (markup) => markup.replace("<downhill-figure", `$& ${attributes}`);
  const { figure, scene } = await embed(page, serve, SCENE, dress);
  expect(await sceneOf(figure)).toBe(scene);
  await expect(figure.status).toContainText("converges");
  await expect(figure.alert).toHaveCount(0);
  await figure.root.evaluate((element) => element.setAttribute("rtae", "1"));
  await expect(figure.alert).toContainText("rtae");
});

test("the host hears of each change of scene, and may change even a locked key", async ({ page, serve }) => {
  const { figure } = await embed(page, serve, SCENE);
  const heard = await page.evaluateHandle(() => {
    const scenes = [];
    document.addEventListener("scenechange", ({ target, detail }) => scenes.push([target.scene, detail.scene]));
    return scenes;
  });
  await figure.button("Table of iterates").click();
  await figure.enter(figure.rate, 0.05);
  const first = await sceneOf(figure);
  await figure.root.evaluate((element) => element.setAttribute("start", "1,1"));
  await expect.poll(() => figure.numbers("start")).toEqual([1, 1]);
  expect(await heard.jsonValue()).toEqual([first, await sceneOf(figure)].map((scene) => [scene, scene]));
});

test("workers start on another origin", async ({ page, serve }) => {
  await embed(page, serve, "f=(x^2+y-11)^2 + (x+y^2-7)^2&start=0,0&rate=0.01&window=-5,5,-5,5&show=basins");
  await expect.poll(() => page.workers().length).toBeGreaterThan(0);
  await expect.poll(() => page.workers()[0].evaluate("typeof compiled")).toBe("object");
});

test("the iframe needs no header, and shows the figure alone", async ({ page, serve }) => {
  const { markup, scene } = await copyFromLab(page, await serve(plainSite), SCENE, "Copy an iframe");
  await page.goto(await serve(course(markup)));
  const frame = page.frameLocator("iframe");
  const figure = await new Figure(frame.locator("downhill-figure")).reach();
  expect(await sceneOf(figure)).toBe(scene);
  await expect(figure.status).toBeInViewport();
  await expect(frame.getByRole("navigation")).toHaveCount(0);
  await expect(figure.objective).toHaveCount(0);
});

for (const [name, scene] of Object.entries({
  "a bowl": "f=(w-3)^2",
  "a data fit": "data=1,3;2,5;3,6;4,9",
  "a classifier": "points=0,0,-1;1,0,-1;2,2,1;3,1,1",
  "many instruments": "f=(x^2+y-11)^2 + (x+y^2-7)^2&start=0,0&rate=0.01&window=-5,5,-5,5&show=stationary,basins,surface",
})) {
  test(`the copied iframe fits ${name} at any width`, async ({ page, serve }) => {
    const { markup } = await copyFromLab(page, await serve(plainSite), scene, "Copy an iframe");
    await page.goto(await serve(course(markup)));
    const figure = await new Figure(page.frameLocator("iframe").locator("downhill-figure")).reach();
    await expect(figure.alert).toHaveCount(0);
    for (const width of [375, 640, 730, 1000, 1500]) {
      await page.setViewportSize({ width, height: 800 });
      const frame = (await page.locator("iframe").boundingBox()).height;
      const filled = async () => (await figure.root.boundingBox()).height / frame;
      await expect.poll(filled, `at ${width}`).toBeLessThanOrEqual(1);
      expect(await filled(), `at ${width}`).toBeGreaterThan(0.6);
    }
  });
}

test("an element whose script is blocked says why, and links to its figure", async ({ page, serve }) => {
  const { markup, scene } = await copyFromLab(page, await serve(plainSite), SCENE, "Copy the element");
  await page.goto(await serve(course(markup)));
  await expect(page.getByText("Access-Control-Allow-Origin")).toBeVisible();
  await page.getByRole("link", { name: "open it by itself" }).click();
  expect(await sceneOf(await new Figure(page.locator("downhill-figure")).reach())).toBe(scene);
});

test("an element that runs does not show those words", async ({ page, serve }) => {
  await embed(page, serve, SCENE);
  await expect(page.getByText("Access-Control-Allow-Origin")).toBeHidden();
});

test("a sandboxed frame says what it lacks", async ({ browser, serve }) => {
  // Playwright's own blocking of service workers throws in such a frame.
  const [site, page] = [await serve(plainSite), await browser.newPage({ serviceWorkers: "allow" })];
  for (const name of ["embed", "lab", "index", "practice"]) {
    await page.goto(await serve(course(`<iframe sandbox="allow-scripts" src="${site}/${name}.html"></iframe>`)));
    await expect(page.frameLocator("iframe").getByRole("alert").first()).toContainText("allow-same-origin");
  }
  await page.close();
});

test.describe("themes", () => {
  const BOWL = '<downhill-figure f="(w-3)^2"></downhill-figure>';
  /** Of its text, and of the curve on its canvas. */
  const themesOf = (figure) =>
    figure.plot.locator("canvas.backdrop").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const solidGreens = data.filter((_, index) => index % 4 === 1 && data[index + 2] === 255).sort();
      const greens = [getComputedStyle(canvas).color.match(/\d+/g)[1], solidGreens[solidGreens.length >> 1]];
      return greens.map((green) => (green > 128 ? "dark" : "light"));
    });
  const expectTheme = (figure, theme) => expect.poll(() => themesOf(figure)).toEqual([theme, theme]);

  async function open(page, serve, body) {
    await page.goto(await serve(course(`<script type="module" src="${await serve(sharedSite)}/downhill.js"></script>${body}`)));
    return new Figure(page.locator("downhill-figure")).reach();
  }

  for (const [system, style, theme] of [
    ["dark", "", "light"],
    ["dark", "html { color-scheme: light dark }", "dark"],
    ["light", "html { color-scheme: dark }", "dark"],
    ["light", "body { background: oklch(20% 0.02 250) }", "dark"],
    ["light", "body { background: linear-gradient(#000, #123); color: #eee }", "dark"],
    ["dark", "body { background: #111 } div { background: #fffd }", "light"],
  ]) {
    test(`on a ${system} system, an element is ${theme} under “${style}”`, async ({ page, serve }) => {
      await page.emulateMedia({ colorScheme: system });
      await expectTheme(await open(page, serve, `<style>${style}</style><div>${BOWL}</div>`), theme);
    });
  }

  for (const fade of ["none", "background-color 0.3s"]) {
    test(`an element follows its page's switch, with the transition ${fade}`, async ({ page, serve }) => {
      const style = `body { background: #fff; transition: ${fade} } .night { background: #111; color: #eee }`;
      const figure = await open(page, serve, `<style>${style}</style>${BOWL}`);
      for (const theme of ["dark", "light"]) {
        await page.evaluate(() => document.body.classList.toggle("night"));
        await expectTheme(figure, theme);
      }
    });
  }

  test("an element keeps its parts off its edge, even under a reset", async ({ page, serve }) => {
    const figure = await open(page, serve, `<style>* { padding: 0 }</style>${BOWL}`);
    expect((await figure.plot.boundingBox()).x - (await figure.root.boundingBox()).x).toBe(16);
  });

  test("an iframe is light on a dark system, unless its address says otherwise", async ({ page, serve }) => {
    await page.emulateMedia({ colorScheme: "dark" });
    const site = await serve(plainSite);
    for (const [query, theme] of [["", "light"], ["?theme=dark", "dark"], ["?theme=auto", "dark"]]) {
      await page.goto(await serve(course(`<iframe width="900" height="600" src="${site}/embed.html${query}#f=w^2"></iframe>`)));
      await expectTheme(await new Figure(page.frameLocator("iframe").locator("downhill-figure")).reach(), theme);
    }
  });
});
