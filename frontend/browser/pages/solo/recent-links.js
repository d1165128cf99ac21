/** Shows the links to the last game's review and to the next deal in order. */

import { gettext, interpolate } from "../../i18n.js";
import { isStoredPage } from "../../net/reach.js";
import { pages } from "../../net/urls.js";
import { find, write } from "../dom.js";
import { lastGame, nextInOrder } from "./recent-games.js";

/** @import { NumberedDeal } from "./recent-games.js" */
/** @import { SoloGame } from "./solo-game.js" */

export class RecentLinks {
  /** @type {HTMLAnchorElement[]} The link on the table, and the one in the dialog. */
  #reviewLinks = [find("[data-last-game]"), find("[data-last-review]")];
  /** @type {HTMLAnchorElement} */
  #nextLink = find("[data-next-link]");
  #nextButton = find("[data-next-button]");

  /** @param {(deal: NumberedDeal) => void} onNext */
  constructor(onNext) {
    this.#nextButton.addEventListener("click", () => {
      const next = nextInOrder();
      if (next) onNext(next);
    });
  }

  offerReview() {
    const last = lastGame();
    const text = last?.isWon
      ? gettext("Last game: review")
      : gettext("Last game: where did I lose it?");
    for (const link of this.#reviewLinks) {
      link.hidden = !last || isStoredPage;
      link.href = pages.review(last?.id ?? "");
      write(link, text);
    }
  }

  clearTable() {
    this.#reviewLinks[0].toggleAttribute("hidden", true);
  }

  /** @param {SoloGame} solo */
  offerNext({ number, game }) {
    const next = nextInOrder();
    const isOnTable = next?.number === number && next?.variant === game.play.rules.variant;
    this.#nextLink.hidden = this.#nextButton.hidden = !next || isOnTable;
    if (!next) return;
    const text = interpolate(gettext("Continue: #%(next)s"), { next: next.number });
    this.#nextLink.href = pages.deal(next.variant, next.number);
    write(find("b", this.#nextLink), text);
    write(this.#nextButton, text);
  }
}
