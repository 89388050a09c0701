// The fate map's invariant, read from the page: a colour names one ending, and the legend adds up.

/**
 * Runs in the page, as `locator.evaluate(fateFaults)`. It holds while a map is being sharpened too.
 * @param {Element} element a `downhill-figure`
 * @returns {string[]} what is wrong, which is nothing where no legend shows
 */
export function fateFaults(element) {
  const rows = [...element.shadowRoot.querySelectorAll(".fates li")].map((row) => ({
    name: row.textContent,
    colour: getComputedStyle(row.querySelector("i")).backgroundColor.match(/[\d.]+/g).map(Number),
    percentage: parseFloat(row.querySelector("span").textContent),
    pixels: 0,
  }));
  if (rows.length === 0) return [];
  const faults = [];
  const total = rows.reduce((sum, row) => sum + row.percentage, 0);
  if (!(Math.abs(total - 100) < 1e-9)) faults.push(`The rows add up to ${total}%`);
  if (new Set(rows.map((row) => row.colour.join())).size < rows.length) faults.push("Two rows have one colour");

  // Each pixel goes to the swatch that it is most like.
  const canvas = element.shadowRoot.querySelector("[data-part=map] canvas.shade");
  if (!canvas || canvas.width <= 1) return faults;
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  for (let at = 0; at < data.length; at += 4) {
    const gap = ({ colour: [red, green, blue] }) => (data[at] - red) ** 2 + (data[at + 1] - green) ** 2 + (data[at + 2] - blue) ** 2;
    rows.reduce((nearest, row) => (gap(row) < gap(nearest) ? row : nearest)).pixels++;
  }
  for (const { name, percentage, pixels } of rows) {
    const share = (400 * pixels) / data.length;
    if (pixels === 0 || Math.abs(share - percentage) > 1.4) faults.push(`“${name}” colours ${share}% of the map`);
  }
  return faults;
}
