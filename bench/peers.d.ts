// What peers.html puts on the window. The peers are installed only for the benchmark, so their own types are not at hand.

declare const math: { compile(formula: string): { evaluate(scope: Map<string, number>): number } };
declare const d3: { contours(): { size(size: number[]): { thresholds(levels: number[]): (values: Float64Array) => unknown } } };
declare const Plotly: Record<"newPlot" | "restyle", (...options: unknown[]) => Promise<unknown>>;
declare const libsvm: Promise<new (options: object) => { train(points: number[][], labels: number[]): void; serializeModel(): string; free(): void }>;
declare const convnetjs: {
  Net: new () => {
    makeLayers(layers: object[]): void;
    getParamsAndGrads(): { params: Float64Array }[];
    forward(input: object, isTraining: boolean): void;
    backward(target: number[]): void;
  };
  Trainer: new (net: object, options: object) => { k: number; train(input: object, target: number[]): void };
  Vol: new (values: number[]) => object;
};
