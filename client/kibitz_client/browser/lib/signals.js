// Listening and waiting. An AbortSignal, usually the page's, ends each of them.

/** @template T */
export class Topic {
  /** @type {Set<(value: T) => void>} */
  #listeners = new Set();

  /** @param {(value: T) => void} listener @param {AbortSignal} [signal] */
  listen(listener, signal) {
    if (signal?.aborted) return;
    this.#listeners.add(listener);
    signal?.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  /** @param {T} value */
  emit(value) {
    for (const listener of [...this.#listeners]) {
      if (this.#listeners.has(listener)) listener(value);
    }
  }
}

/**
 * A topic that remembers its latest value.
 * @template T
 * @extends {Topic<T>}
 */
export class Value extends Topic {
  /** @param {T} value */
  constructor(value) {
    super();
    this.value = value;
  }

  /** @param {T} value */
  set(value) {
    this.value = value;
    this.emit(value);
  }

  /** Call `listener` with the value now, and at every change. @param {(value: T) => void} listener @param {AbortSignal} [signal] */
  follow(listener, signal) {
    this.listen(listener, signal);
    if (!signal?.aborted) listener(this.value);
  }
}

/** A lifetime that ends with its parent's, or earlier. @param {AbortSignal} parent */
export function within(parent) {
  const child = new AbortController();
  if (parent.aborted) child.abort();
  parent.addEventListener("abort", () => child.abort(), { signal: child.signal });
  return child;
}

/** For work that replaces its last run. Gives a function that aborts the signal it gave before, and gives a new one. @param {AbortSignal} parent */
export function restartable(parent) {
  let current = within(parent);
  return () => {
    current.abort();
    current = within(parent);
    return current.signal;
  };
}

/** @param {number} ms @param {() => void} run @param {AbortSignal} signal */
export function later(ms, run, signal) {
  if (signal.aborted) return;
  const cancel = () => clearTimeout(timer);
  const timer = setTimeout(() => {
    signal.removeEventListener("abort", cancel);
    run();
  }, ms);
  signal.addEventListener("abort", cancel);
}

/** Run now and then every `ms`. @param {number} ms @param {() => void} run @param {AbortSignal} signal */
export function every(ms, run, signal) {
  if (signal.aborted) return;
  later(ms, () => every(ms, run, signal), signal);
  run();
}

/** Never settles once `signal` aborts, so whatever awaits it just stops. @param {number} ms @param {AbortSignal} signal @returns {Promise<void>} */
export function sleep(ms, signal) {
  return new Promise((resolve) => later(ms, resolve, signal));
}
