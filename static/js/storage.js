/** JSON in the browser's storage, which may be full, forbidden or damaged. Whoever uses it goes on without. */

export class Shelf {
  #area;
  #prefix;

  /** @param {"localStorage" | "sessionStorage"} area @param {string} prefix of its keys */
  constructor(area, prefix) {
    this.#area = area;
    this.#prefix = prefix;
  }

  keys() {
    const keys = this.#use((storage) => Object.keys(storage)) ?? [];
    return keys.filter((key) => key.startsWith(this.#prefix)).map((key) => key.slice(this.#prefix.length));
  }

  /** @param {string} key @returns {any} */
  get(key) {
    return this.#use((storage) => JSON.parse(storage[this.#prefix + key]));
  }

  /** Says whether it could be stored. @param {string} key @param {unknown} value */
  set(key, value) {
    return Boolean(this.#use((storage) => storage.setItem(this.#prefix + key, JSON.stringify(value)) ?? true));
  }

  /** @param {string} key */
  remove(key) {
    this.#use((storage) => storage.removeItem(this.#prefix + key));
  }

  /** @template T @param {(storage: Storage) => T} action */
  #use(action) {
    try {
      return action(window[this.#area]);
    } catch {
      return undefined;
    }
  }
}
