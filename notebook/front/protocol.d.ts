// What the browser and downhill_widget/figure.py say to each other.

/** The text of each key. */
export type Settings = Record<string, string>;

/** A scene. Null stands for a long text that Python already has. */
export type Abridged = Record<string, string | null>;

/** Python's state. It is synced, so a reloaded page or a second tab finds it. */
export interface State {
  _version: string;
  /** The id of the model whose `source` is the front end's script. */
  _bundle: string;
  /** `id` is new with every change, and `revision` only with Python's own. */
  _request: { id?: string; revision: string; settings: Settings };
  _tables: Settings;
}

export type Message =
  /** What the engine made of a request. */
  | { kind: "opened"; id: string; scene: Abridged; refusals: string[] }
  /** The reader's change, which Python drops if it has made one of its own since. */
  | { kind: "moved"; id: string; revision: string; scene: Abridged }
  | { kind: "numbers"; id: string; csv: string }
  | { kind: "numbers"; id: string; reason: string };

/** The part of anywidget's model that is used. */
export interface Model {
  get<Name extends keyof State>(name: Name): State[Name];
  on(event: string, listener: () => void): void;
  send(content: object, callbacks: undefined, buffers: ArrayBuffer[]): void;
  widget_manager: { get_model(id: string): Promise<{ get(name: "source"): string }> };
}
