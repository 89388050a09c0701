// One visit of a student to a page that a course system has opened, through SCORM 1.2's run-time calls.

/**
 * @typedef {object} Api
 * @property {(nothing: "") => string} LMSInitialize
 * @property {(nothing: "") => string} LMSCommit
 * @property {(nothing: "") => string} LMSFinish
 * @property {(name: string) => string} LMSGetValue
 * @property {(name: string, value: string) => string} LMSSetValue
 */

/** The standard puts it on a window above this one, or above its opener. @param {Window | null} from @returns {Api | undefined} */
function findApi(from) {
  for (let frame = from; frame; frame = frame.parent === frame ? null : frame.parent) {
    try {
      const api = /** @type {{ API?: Api }} */ (/** @type {unknown} */ (frame)).API;
      if (api?.LMSInitialize) return api;
    } catch {
      // A window of another origin may not be read.
    }
  }
  return undefined;
}

/** @param {unknown} answer */
const isTrue = (answer) => String(answer) === "true";

/** As HH:MM:SS. @param {number} milliseconds */
function timespan(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  return [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}

export class Session {
  #api;
  /** @type {number | undefined} How many tries the course system has stored, once this visit has told it of any. */
  #tries;
  #isRecorded;

  /** Undefined outside a course system. */
  static begin() {
    const api = findApi(window) ?? findApi(top?.opener);
    return api && isTrue(api.LMSInitialize("")) ? new Session(api) : undefined;
  }

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
    const read = (/** @type {string} */ name) => String(api.LMSGetValue(`cmi.${name}`) ?? "");
    this.name = read("core.student_name").normalize();
    this.id = read("core.student_id");
    this.work = read("suspend_data");
    this.#isRecorded = read("core.credit") !== "no-credit";
    if (read("core.lesson_status") === "not attempted") this.#set("core.lesson_status", "incomplete");
    this.#set("core.exit", "suspend");
    // A phone may close a hidden page without a word.
    document.addEventListener("visibilitychange", () => document.hidden && this.#api.LMSCommit(""));
    const finish = () => {
      this.#set("core.session_time", timespan(performance.now()));
      api.LMSCommit("");
      api.LMSFinish("");
      this.#api = { ...api, LMSSetValue: () => "false", LMSCommit: () => "false" };
    };
    addEventListener("pagehide", finish, { once: true });
  }

  /** @param {string} name @param {string} value */
  #set(name, value) {
    return isTrue(this.#api.LMSSetValue(`cmi.${name}`, value));
  }

  /**
   * Hands over the work, and with each new try has it stored. False if it is not being recorded.
   * @param {string} work @param {number} tries @param {number} share Of the marks. @param {boolean} isComplete
   */
  report(work, tries, share, isComplete) {
    if (work !== this.work && !this.#set("suspend_data", work)) return false;
    this.work = work;
    if (tries > 0 && tries !== this.#tries) {
      const score = { min: 0, max: 100, raw: Math.round(10_000 * share) / 100 };
      const answers = Object.entries(score).map(([name, value]) => this.#set(`core.score.${name}`, String(value)));
      if (isComplete) answers.push(this.#set("core.lesson_status", "completed"));
      if (answers.includes(false) || !isTrue(this.#api.LMSCommit(""))) return false;
      this.#tries = tries;
    }
    return this.#isRecorded;
  }
}
