/** Draws piles of cards and reports what the player does with them. It knows no rules. */

import { Cards } from "./cards.js";
import { Effects, prefersStillness } from "./effects.js";
import { Geometry } from "./geometry.js";
import { Gestures } from "./gestures.js";
import { HOME, pileOfSlot, selectedCards, selectionFrom } from "./piles.js";

/** @import { Point } from "./geometry.js" */
/** @import { Grip } from "./gestures.js" */
/** @import { Piles, Selection } from "./piles.js" */

/**
 * @typedef {object} Listener
 * @property {(selection: Selection) => string[] | null} onLift Gives the piles that would take
 *   the cards, or null if they cannot be picked up.
 * @property {(selection: Selection, pile: string) => void} onDrop Legal or not.
 * @property {(selection: Selection) => void} onTap
 */

const FIRST_STEP_MS = 130;
const STEP_MS = 95;
const WHOLE_SEQUENCE_MS = 1500;
// Dropped within this share of a card's width from where it lay, a card is just put back.
const PUT_BACK = 0.25;

export class Board {
  #root;
  #layer;
  #listener;
  #geometry;
  #cards;
  #gestures;
  #effects = new Effects();
  #locked = true;
  #timer = 0;
  /** @type {Piles} Where the cards will end up. Input acts on this, ahead of any animation. */
  #piles = {};
  /** @type {Element | null} */
  #target = null;

  /**
   * @param {HTMLElement} root
   * @param {Listener} listener
   */
  constructor(root, listener) {
    this.#root = root;
    this.#layer = /** @type {HTMLElement} */ (root.querySelector("[data-cards]"));
    this.#listener = listener;
    this.#geometry = this.#measure();
    this.#cards = new Cards(this.#layer, this.#geometry);
    this.#gestures = new Gestures(root, (point) => this.#gripAt(point));
    new ResizeObserver(() => this.#resize()).observe(root);
  }

  /** @param {boolean} locked */
  lock(locked) {
    this.#locked = locked;
    this.#root.classList.toggle("locked", locked);
    if (locked) this.#gestures.cancel();
  }

  /** @param {string} cells The cells that this game is played without. */
  closeCells(cells) {
    for (const slot of Object.keys(this.#geometry.slots)) {
      this.#slot(slot).classList.toggle("closed", cells.includes(slot));
    }
  }

  /**
   * Lay out a new deck: turned over where it lay face down, and otherwise dealt.
   * @param {Piles} piles
   */
  deal(piles, { faceDown = false } = {}) {
    this.#interrupt();
    const elements = () => this.#cards.all().map(({ element }) => element);
    const backs = this.#cards.faceDown && !faceDown ? elements() : [];
    this.#layer.replaceChildren(...backs);
    this.#geometry = this.#measure();
    this.#cards = new Cards(this.#layer, this.#geometry, { faceDown });
    this.#piles = piles;
    this.#cards.arrange(piles);
    if (backs.length) this.#effects.turnOver(backs, elements());
    else {
      const deck = { x: this.#centre().x, y: this.#root.offsetHeight + this.#geometry.card.width };
      this.#effects.deal(this.#cards.all(), deck);
    }
  }

  /**
   * Move the cards through each of `steps` in turn, from wherever they are now.
   * @param {Piles[]} steps
   */
  move(steps, { celebrate = false } = {}) {
    this.#interrupt();
    this.#piles = steps[steps.length - 1];
    const pace = Math.min(STEP_MS, WHOLE_SEQUENCE_MS / steps.length);
    /** @param {number} index */
    const draw = (index) => {
      const isLast = index === steps.length - 1;
      this.#cards.arrange(steps[index]);
      this.#root.toggleAttribute("data-moving", !isLast);
      if (!isLast) this.#timer = setTimeout(draw, index ? pace : FIRST_STEP_MS, index + 1);
      else if (celebrate) this.#celebrate();
    };
    draw(prefersStillness() ? steps.length - 1 : 0);
  }

  /** @param {Selection} selection */
  shake(selection) {
    const cards = selectedCards(this.#piles, selection);
    this.#effects.shake(cards.map((card) => this.#cards.get(card).element));
  }

  /**
   * The middle of the lower edge of a pile's free card.
   * @param {string} pile
   * @returns {Point}
   */
  footOf(pile) {
    const { length } = this.#piles[pile];
    const { x, y } = this.#geometry.spot(pile, length - 1, length);
    return { x: x + this.#geometry.card.width / 2, y: y + this.#geometry.card.height };
  }

  #interrupt() {
    this.#gestures.cancel();
    this.#catchUp();
  }

  #catchUp() {
    clearTimeout(this.#timer);
    this.#root.removeAttribute("data-moving");
    this.#effects.finish();
    if (this.#cards.piles !== this.#piles) this.#cards.arrange(this.#piles);
  }

  #celebrate() {
    const { width, height } = this.#geometry.card;
    const room = Math.min(this.#root.offsetWidth, this.#root.offsetHeight) / 2 - 0.6 * height;
    this.#effects.celebrate(this.#cards.all(), this.#centre(), Math.min(room, 3 * width));
  }

  /** Where a card in the middle of the table has its corner. */
  #centre() {
    const { width, height } = this.#geometry.card;
    return { x: (this.#root.offsetWidth - width) / 2, y: (this.#root.offsetHeight - height) / 2 };
  }

  #measure() {
    const geometry = Geometry.measure(this.#root);
    this.#layer.style.setProperty("--card-width", `${geometry.card.width}px`);
    this.#layer.style.setProperty("--card-height", `${geometry.card.height}px`);
    this.#layer.style.setProperty("--fan", `${geometry.usualFan}px`);
    this.#layer.classList.toggle("large", geometry.isLarge);
    return geometry;
  }

  #resize() {
    this.#gestures.cancel();
    this.#layer.classList.add("instant");
    this.#geometry = this.#measure();
    this.#cards.resize(this.#geometry);
    // Reading the layout commits the new positions while transitions are off.
    this.#layer.getBoundingClientRect();
    this.#layer.classList.remove("instant");
  }

  /**
   * The player gets the card that they see, unless it is only waiting its turn to go home.
   * @param {Point} point
   * @returns {Grip | null}
   */
  #gripAt(point) {
    const card = this.#locked ? null : this.#geometry.cardAt(this.#cards.piles, point);
    const selection = card && selectionFrom(this.#piles, card);
    if (!selection) return null;
    this.#catchUp();

    /** @type {string[] | null | undefined} Undefined until the drag begins. */
    let targets;
    const cards = selectedCards(this.#piles, selection);
    return {
      drag: (offset) => {
        if (targets === undefined) targets = this.#listener.onLift(selection);
        if (!targets) return;
        this.#root.classList.add("dragging");
        this.#cards.carry(cards, offset);
        const pile = this.#landing(card, offset, targets);
        this.#aimAt(pile && targets.includes(pile) ? this.#topOf(pile, card) : null);
      },
      drop: (offset) => {
        const pile = targets && this.#landing(card, offset, targets);
        if (pile && pile !== selection.pile) this.#listener.onDrop(selection, pile);
      },
      tap: () => this.#listener.onTap(selection),
      rightClick: () => this.#listener.onDrop(selection, HOME),
      letGo: () => {
        this.#root.classList.remove("dragging");
        this.#aimAt(null);
        this.#cards.putDown();
      },
    };
  }

  /**
   * The legal pile that the card overlaps most, or failing that any pile, to learn why not.
   * @param {string} card
   * @param {Point} offset
   * @param {string[]} targets
   */
  #landing(card, offset, targets) {
    const geometry = this.#geometry;
    const { spot } = this.#cards.get(card);
    const corner = { x: spot.x + offset.x, y: spot.y + offset.y };
    const nearest = geometry.mostOverlapped(corner, Object.keys(this.#piles).map(pileOfSlot));
    const isOverSource = nearest === selectionFrom(this.#piles, card)?.pile;
    if (isOverSource && Math.abs(offset.x) < PUT_BACK * geometry.card.width) return null;
    return geometry.mostOverlapped(corner, targets) ?? nearest;
  }

  /**
   * What `card` would land on.
   * @param {string} pile
   * @param {string} card
   */
  #topOf(pile, card) {
    const slot = pile === HOME ? HOME + card[1] : pile;
    const top = this.#piles[slot].at(-1);
    return top ? this.#cards.get(top).element : this.#slot(slot);
  }

  /** @param {Element | null} element */
  #aimAt(element) {
    if (element === this.#target) return;
    this.#target?.classList.remove("target");
    element?.classList.add("target");
    this.#target = element;
  }

  /** @param {string} name */
  #slot(name) {
    return /** @type {Element} */ (this.#root.querySelector(`[data-slot="${name}"]`));
  }
}
