// Runs in the page.

/** @param {number} value */
export const round = (value) => Number(value.toPrecision(3));

/**
 * The median time of each piece of work in milliseconds, after one run to warm up. They take turns,
 * so that a busy spell on the machine slows them alike.
 * @param {number} runs
 * @param {((run: number) => unknown)[]} works Each is given the run's number, so that it can change its input and meet no cache.
 */
export async function time(runs, ...works) {
  const times = works.map(() => /** @type {number[]} */ ([]));
  for (let run = 0; run <= runs; run++) {
    for (const [index, work] of works.entries()) {
      const began = performance.now();
      await work(run);
      if (run) times[index].push(performance.now() - began);
    }
  }
  return times.map((each) => each.sort((a, b) => a - b)[runs >> 1]);
}
