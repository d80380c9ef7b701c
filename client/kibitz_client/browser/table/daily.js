// A daily's part in the result. Every table fetches this, and only a daily's fetches the rest.

/** @import { DailyResult } from "./daily-result.js" */
/** @import { Table } from "./table.js" */

export class Daily {
  /** @type {DailyResult | undefined} */
  #result;
  #fetched;

  /** @param {Table} table @param {() => void} changed called when the result should be drawn again */
  constructor(table, changed) {
    this.#fetched = import("./daily-result.js").then(({ DailyResult }) => {
      this.#result = new DailyResult(table, changed);
      if (!table.signal.aborted) changed();
      return this.#result;
    });
  }

  /** @param {RaceView} view */
  async share(view) {
    (await this.#fetched).share(view);
  }

  /** @param {RaceView} view */
  summary(view) {
    return this.#result?.summary(view);
  }
}
