import AxeBuilder from "@axe-core/playwright";
import { stored } from "./homework.js";
import { Figure, PHONE, expect, frames, openLab, openLesson, test } from "./support.js";

const PAGES = {
  descent: "index.html",
  momentum: "momentum.html",
  noise: "sgd.html",
  constraints: "constraints.html",
  margin: "svm.html",
  kernels: "kernels.html",
  networks: "networks.html",
  "a network in the lab": "lab.html#rows=moons(40)&show=sharpness,between-runs,weight-plane&steps=200",
  practice: "practice.html",
  "making a question": `practice.html#make=${encodeURIComponent("f=(x^2-1)^2&start=-1.5")}`,
  marking: "practice.html#mark",
  "setting homework": "practice.html#set",
  "own questions": `practice.html#${stored("link-2")}&preview`,
  guide: "guide.html",
  "constraints in the lab": "lab.html#f=x^2+y^2&constraints=x+y>=c&show=probe,price,dual-function",
  lab: "lab.html#f=x^2+k y^2+xy&variables=x,y&show=pins,surface,basins,rates,eigen,chord,stationary&pins=0.05",
  data: "lab.html#data=1,3;2,5;3,6&test=0.25",
  classifier: "lab.html#points=0,0,-1;2,2,1&show=line,margins,slack,weights,scale,normalise",
  dual: "lab.html#points=0,0,-1;2,2,1;3,0,-1;1,3,1&kernel=polynomial&c=1&show=by-hand,gram,staircase",
};

/** Starts every figure, as a reader does by scrolling past it. */
async function openWhole(page, address) {
  await page.goto(address);
  if (address.startsWith("practice")) await page.locator("h1[tabindex]").waitFor();
  for (const figure of await page.locator("downhill-figure:visible").all()) {
    await figure.evaluate((element) => element.scrollIntoView());
    await figure.locator("canvas").first().waitFor({ state: "attached" });
  }
  await frames(page);
}

for (const colorScheme of ["light", "dark"]) {
  for (const [name, address] of Object.entries(PAGES)) {
    test(`axe finds nothing on the ${name} page in ${colorScheme}`, async ({ page }) => {
      test.slow();
      await page.emulateMedia({ colorScheme });
      await openWhole(page, address);
      const { violations } = await new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]).analyze();
      // A point stands where its data put it, which the rule on crowded targets allows.
      const isFault = (id) => (node) => id !== "target-size" || !node.html.includes('aria-label="Point ');
      expect(violations.flatMap(({ id, nodes }) => nodes.filter(isFault(id)).slice(0, 3).map((node) => `${id}: ${node.html} ${node.failureSummary}`))).toEqual([]);
    });
  }
}

test.describe("at 360 pixels", () => {
  test.use({ ...PHONE, viewport: { width: 360, height: 640 } });

  test("no page scrolls sideways", async ({ page }) => {
    test.slow();
    for (const address of Object.values(PAGES)) {
      await page.goto("about:blank");
      await openWhole(page, address);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), address).toBeLessThanOrEqual(360);
    }
  });
});

test("every page works under a policy that allows only its own files", async ({ page }) => {
  test.slow();
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  await page.route("**/*.html", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, headers: { ...response.headers(), "content-security-policy": policy } });
  });
  const refusals = [];
  page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && refusals.push(message.text()));
  for (const address of Object.values(PAGES)) {
    await page.goto("about:blank");
    await openWhole(page, address);
  }
  await page.goto("lab.html#f=(w-3)^2&rate=1.1");
  await expect(new Figure(page.locator("downhill-figure")).status).toContainText("diverges");
  expect(refusals).toEqual([]);
});

test("a drag across every zone is announced once, when it rests", async ({ page }) => {
  const bowl = await openLesson(page, "bowl");
  await expect(bowl.status).toHaveAttribute("aria-live", "off");
  const heard = await bowl.root.locator("[aria-live=polite]").evaluateHandle((region) => {
    const heard = [];
    new MutationObserver(() => region.textContent && heard.push(region.textContent)).observe(region, { childList: true });
    return heard;
  });
  await bowl.slider.evaluate(async (slider) => {
    for (let hundredths = 11; hundredths <= 110; hundredths += 3) {
      slider.value = hundredths / 100;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      await new Promise(requestAnimationFrame);
    }
  });
  await expect.poll(() => heard.jsonValue()).toEqual([expect.stringContaining("diverges")]);
});

test("each plot's description follows what it shows", async ({ page }) => {
  const figure = await openLab(page, "f=x^2+3y^2&start=2,1&rate=0.08&steps=20&show=direction,slice,factor,tangent,rates");
  const descriptions = () => page.locator(".plot").evaluateAll((plots) => plots.map((plot) => plot.ariaLabel));
  const before = await descriptions();
  expect(before).toContain("The error at each step, from 2 to 0.06118, from 1 to 2.09 × 10⁻⁶");
  await figure.enter(figure.named("textbox", "Start"), "0, 0.5");
  await figure.enter(figure.rate, 0.4);
  await figure.named("slider", "Direction").first().press("ArrowRight");
  await expect.poll(async () => (await descriptions()).filter((text) => before.includes(text))).toEqual([]);
});

test("at 200% zoom nothing scrolls sideways, and plots are drawn at the finer pixel", async ({ browser, baseURL }) => {
  test.slow();
  const page = await browser.newPage({ baseURL, viewport: { width: 640, height: 400 }, deviceScaleFactor: 2 });
  for (const address of Object.values(PAGES)) {
    await page.goto("about:blank");
    await openWhole(page, address);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), address).toBe(640);
  }
  const backdrop = page.locator(".stage canvas.backdrop");
  await backdrop.scrollIntoViewIfNeeded();
  await expect.poll(() => backdrop.evaluate((canvas) => canvas.width / canvas.clientWidth)).toBe(2);
  await page.close();
});
