/** A point, with a coordinate for each variable. */
export type Point = number[];
/** Low and high for each variable. */
export type Window = [low: number, high: number][];
/** What the Hessian test says of a stationary point. */
export type PointKind = "minimum" | "maximum" | "saddle" | "undecided";

export interface ObjectiveOptions {
  /** A formula, such as `(w - 3)^2`. */
  objective: string;
  /** Fixes the names of the variables and their order. */
  variables?: string[];
}

/** A call rejects with this where the formula cannot be read. */
export interface FormulaError extends Error {
  /** The place of the mistake, as `slice(from, to)` takes it: in the objective, the rule, the schedule or a constraint. */
  span: [from: number, to: number];
  /** Which of the constraints has it. */
  index?: number;
}

export interface Inspection {
  variables: string[];
  value: number;
  gradient: Point;
  hessian: Point[];
  /** Ascending. */
  eigenvalues: number[];
  /** Of unit length, one for each eigenvalue. */
  eigenvectors: Point[];
  /** Whether the point is a kink, where the derivatives are a convention. */
  kink: boolean;
}

/**
 * An update rule. Those that `torch.optim` has follow it, and have its defaults except for
 * `momentum`, which is 0.9 here and 0 there.
 */
export type Optimizer =
  | { name: "gd" | "newton" | "sign" }
  | { name: "momentum" | "nesterov"; momentum?: number }
  | { name: "adagrad"; eps?: number }
  | { name: "rmsprop" | "adadelta"; decay?: number; eps?: number }
  | { name: "adam" | "amsgrad"; beta1?: number; beta2?: number; eps?: number }
  | { name: "adamw"; beta1?: number; beta2?: number; eps?: number; lambda?: number }
  | { name: "lion"; beta1?: number; beta2?: number; lambda?: number }
  /** Assignments such as `v = μv + g; θ = θ - αv`, and a value for any of their constants. */
  | { name: "typed"; rule: string; [constant: string]: string | number };

export interface MethodOptions {
  rate: number;
  steps: number;
  optimizer?: Optimizer;
  /**
   * `none`, `sqrt`, `square`, `cosine`, `exact`, `backtracking` or `backtracking(c, shrink)`,
   * or a formula in α, t and T.
   */
  schedule?: string;
}

export type Verdict = { message: string } & (
  | { kind: "converges"; at: Point; point: PointKind; overshoots: boolean }
  | { kind: "oscillates"; period: number | null }
  | { kind: "diverges" }
  | { kind: "undefined"; step: number }
  | { kind: "unknown" }
);

export interface Descent {
  /** The start, then each step. */
  iterates: Point[];
  values: number[];
  verdict: Verdict;
}

export interface ConstrainedMinimum {
  feasible: true;
  at: Point;
  value: number;
  /**
   * The aᵢ of ∇J + Σaᵢ∇gᵢ = 0, where g is left − right, but right − left for `>=`. A chain has one for
   * each sign. Null where there are none, as at a point that only the window holds.
   */
  multipliers: number[] | null;
  /** Whether convexity proves that no feasible point outside the window is lower. */
  global: boolean;
  message: string;
}

export interface Contour {
  level: number;
  /** Each line holds x, y pairs. */
  lines: Float64Array[];
}

export interface FateMap {
  /**
   * The x, y after `steps` for a start at each cell's centre, row by row from the lowest y.
   * Both are NaN where the run overflows or leaves the domain.
   */
  ends: Float64Array;
  size: [columns: number, rows: number];
}

export interface LineFit {
  w: number;
  b: number;
  loss: number;
  eigenvalues: [number, number];
}

export type Kernel =
  | { name: "linear" }
  /** (γx·z + offset)^degree. Both `gamma` and `offset` are 1 unless given. */
  | { name: "polynomial"; degree: number; gamma?: number; offset?: number }
  /** exp(−γ‖x − z‖²) */
  | { name: "rbf"; gamma: number };

export interface SvmOptions {
  labels: ArrayLike<number> | string[] | boolean[];
  /** The price of slack. Without it the margin is hard. */
  c?: number | null;
  /** Where to give `scores`. */
  at?: number[][];
}

/** The score is ΣaᵢyᵢK(xᵢ, x) + b, with the `multipliers` aᵢ and the labels yᵢ = ±1. */
export interface KernelFit {
  /** Only for the linear kernel. */
  w?: number[];
  b: number;
  /** 1/‖w‖. Null where w is zero, and there is no boundary. */
  margin: number | null;
  objective: number;
  /** The objective less the dual's value. The optimum lies between the two. */
  gap: number;
  support: number[];
  multipliers: number[];
  /** One for each point of `at`. */
  scores?: number[];
}

export interface SvmFit extends KernelFit {
  w: [number, number];
}

export interface Inseparable {
  separable: false;
  /** A point in the convex hull of each class. */
  witness: [number, number];
}

/** What `fitSvm` rejects with when it cannot finish. */
export interface UnfinishedError extends Error {
  /** Under a hard margin its `objective` and `gap` are infinite if it has a point on the wrong side. */
  best: KernelFit;
}

export interface NetworkOptions {
  /** A row of features for each example. They are used as given, without scaling. */
  x: ArrayLike<number>[];
  /** Numbers, or for cross-entropy labels. Of two labels the greater is positive, and more have an output each, in sorted order. */
  y: ArrayLike<number> | string[] | boolean[];
  /** The widths of the hidden layers. `[]` is linear or logistic regression. */
  hidden: number[];
  activation: "tanh" | "relu" | "sigmoid" | "linear";
  loss: "squared" | "cross-entropy";
  /** Adds decay/2·‖θ‖² to the loss, over all weights and biases. */
  decay?: number;
  /** Flat, in PyTorch's order: for each layer its matrix, a row for each unit, then its biases. */
  weights?: ArrayLike<number>;
  /** Draws the weights where none are given, and shuffles the batches. */
  seed?: number;
}

export interface Training {
  /** Those of the last loss. */
  weights: number[];
  /** From the start on. With mini-batches each is its batch's, but those of steps 0 and `steps` are over all rows. */
  losses: number[];
  /** Null unless the run broke down. `step` is the first that has no loss. */
  stopped: { kind: "overflow" | "singular" | "undefined" | "no-minimum"; step: number; message: string } | null;
}

export function inspect(options: ObjectiveOptions & { at: Point }): Promise<Inspection>;

export function descend(
  options: ObjectiveOptions & MethodOptions & {
    start: Point;
    /** The standard deviation of the normal noise that is added to each slope at each step. */
    noise?: number;
    seed?: number;
    /** Such as `x + y >= 2`. Each step is followed by a move to the nearest feasible point. */
    constraints?: string[];
  },
): Promise<Descent>;

export function constrainedMinimum(
  options: ObjectiveOptions & { constraints: string[]; window: Window },
): Promise<ConstrainedMinimum | { feasible: false; message: string }>;

export function stationaryPoints(
  options: ObjectiveOptions & { window: Window },
): Promise<{ at: Point; value: number; kind: PointKind }[]>;

export function contours(
  options: ObjectiveOptions & {
    window: Window;
    size?: [columns: number, rows: number];
    /** How many levels to choose, or the levels themselves. */
    levels?: number | number[];
  },
): Promise<Contour[]>;

export function fateMap(
  options: ObjectiveOptions & MethodOptions & { window: Window; size?: [columns: number, rows: number] },
): Promise<FateMap>;

export function fitLine(options: { x: ArrayLike<number>; y: ArrayLike<number> }): Promise<LineFit>;

export function fitSvm(
  options: SvmOptions & { points: [number, number][]; kernel?: { name: "linear" } | null },
): Promise<SvmFit | Inseparable>;
export function fitSvm(
  options: SvmOptions & { points: number[][]; kernel?: Kernel | null },
): Promise<KernelFit | { separable: false; witness?: [number, number] }>;

export function train(
  options: NetworkOptions & MethodOptions & {
    /** The rows in a batch. Without it each step sees them all. */
    batch?: number;
  },
): Promise<Training>;

export function sharpness(options: NetworkOptions & { count?: number }): Promise<{
  /** The Hessian's `count` largest by value, descending, with repeats. */
  eigenvalues: number[];
}>;

export function readTable(text: string): Promise<{
  /** A missing cell is null. */
  columns: { name: string; values: (number | string | null)[] }[];
  /** What was skipped or assumed. A clean file has none. */
  notes: string[];
}>;

export interface DownhillFigure extends HTMLElement {
  /** The present scene, written as in a link. Undefined until the module has loaded. */
  readonly scene: string | undefined;
  /** Opens the element's own scene with these changes, written as in a link, and plays it. */
  demonstrate(changes: string): Promise<void>;
}

/** Fired at a figure, and bubbling, once a reader or a script has changed its scene. */
export type SceneChangeEvent = CustomEvent<{ scene: string }>;

declare global {
  interface GlobalEventHandlersEventMap {
    scenechange: SceneChangeEvent;
  }
  interface HTMLElementTagNameMap {
    "downhill-figure": DownhillFigure;
  }
}
