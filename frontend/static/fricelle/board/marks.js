/** Highlights cards and slots. Each kind of mark is a CSS class. */

/** @typedef {"target" | "held" | "lit" | "cursor" | "pointed" | "pointed-at"} Mark */

export class Marks {
  #root;
  /** @type {Map<Mark, Element[]>} */
  #marked = new Map();

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
  }

  /**
   * Put a mark on these, and take it off all others.
   * @param {Mark} mark
   * @param {string[]} names Cards and slots.
   */
  set(mark, names) {
    const elements = names.flatMap(
      (name) => this.#root.querySelector(`[data-card="${name}"], [data-slot="${name}"]`) ?? [],
    );
    for (const element of this.#marked.get(mark) ?? []) {
      if (!elements.includes(element)) element.classList.remove(mark);
    }
    for (const element of elements) element.classList.toggle(mark, true);
    this.#marked.set(mark, elements);
  }
}
