// The fastest single-threaded JavaScript we could write for one formula at a time: the gradient by
// hand, and a row of starts in the inner loop, so that the processor overlaps their steps.

/**
 * @param {number} side Cells a side, over [−3, 3]².
 * @param {number} steps
 * @param {(xs: Float64Array, ys: Float64Array) => void} step Moves one row of starts.
 */
function overRows(side, steps, step) {
  const [ends, xs, ys] = [new Float64Array(2 * side * side), new Float64Array(side), new Float64Array(side)];
  for (let row = 0; row < side; row++) {
    for (let column = 0; column < side; column++) xs[column] = -3 + (6 * (column + 0.5)) / side;
    ys.fill(-3 + (6 * (row + 0.5)) / side);
    for (let taken = 0; taken < steps; taken++) step(xs, ys);
    for (let column = 0; column < side; column++) {
      ends[2 * (row * side + column)] = xs[column];
      ends[2 * (row * side + column) + 1] = ys[column];
    }
  }
  return ends;
}

/** @type {{name: string, objective: string, rate: number, loop: (side: number, rate: number, steps: number) => Float64Array}[]} */
export const handWritten = [
  {
    name: "polynomial",
    objective: "(x^2 - y)^2 + 0.3*x*y + (y^2 - 2)^2",
    rate: 0.005,
    loop: (side, rate, steps) =>
      overRows(side, steps, (xs, ys) => {
        for (let index = 0; index < xs.length; index++) {
          const x = xs[index];
          const y = ys[index];
          const gap = x * x - y;
          xs[index] = x - rate * (4 * x * gap + 0.3 * y);
          ys[index] = y - rate * (0.3 * x - 2 * gap + 4 * y * (y * y - 2));
        }
      }),
  },
  {
    name: "sine and exp",
    objective: "cos(2x) + cos(3y) + exp(-(x^2 + y^2)/3)",
    rate: 0.05,
    loop: (side, rate, steps) =>
      overRows(side, steps, (xs, ys) => {
        for (let index = 0; index < xs.length; index++) {
          const x = xs[index];
          const y = ys[index];
          const pull = (2 / 3) * Math.exp(-(x * x + y * y) / 3);
          xs[index] = x + rate * (2 * Math.sin(2 * x) + pull * x);
          ys[index] = y + rate * (3 * Math.sin(3 * y) + pull * y);
        }
      }),
  },
];
