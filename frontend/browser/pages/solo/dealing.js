/** Chooses deals without the server, from what the page says of those that cannot be won. */

import { LAST_DEAL } from "../../freecell/deals.js";
import { readData } from "../dom.js";

/** @import { Deal } from "./solo-game.js" */

/** @type {{freecell: number[], freecellSettled: number, bakers: string, bakersSettled: number}} */
const lost = readData("lost-deals");
const VARIANTS = ["freecell", "bakers", "relaxed"];

/**
 * @param {string} variant
 * @param {number} number
 */
function isKnownLost(variant, number) {
  if (variant === "bakers") return Boolean((BigInt(lost.bakers) >> BigInt(number)) & 1n);
  return variant === "freecell" && lost.freecell.includes(number);
}

/**
 * @param {string} variant
 * @param {number} number
 * @returns {Deal}
 */
export const numberedDeal = (variant, number) => ({
  deal: number,
  variant,
  unwinnable: isKnownLost(variant, number),
});

/**
 * Draw a deal that is known to be winnable. A FreeCell solution is also a relaxed one.
 * @param {string} variant
 */
export function randomDeal(variant) {
  const isBakers = variant === "bakers";
  for (;;) {
    const settled = isBakers ? lost.bakersSettled : lost.freecellSettled;
    const number = 1 + Math.floor(Math.random() * settled);
    if (!isKnownLost(isBakers ? variant : "freecell", number)) return numberedDeal(variant, number);
  }
}

/**
 * Return the deals after `number`: any that cannot be won, and then the next to play.
 * @param {string} variant
 * @param {number} number
 */
export function dealsAfter(variant, number) {
  const skipped = [];
  let next = number + 1;
  while (isKnownLost(variant, next)) skipped.push(next++);
  return { skipped, next: next <= LAST_DEAL ? next : null };
}

/**
 * Read a number such as "617" or "#11,982". Return null for all else, which the server explains.
 * @param {string} text
 */
export function readDealNumber(text) {
  const isNumber = /^#?\s*(\d+|\d{1,3}([\s,.]\d{3})+)$/.test(text.trim());
  const number = isNumber ? Number(text.replace(/\D/g, "")) : 0;
  return number >= 1 && number <= LAST_DEAL ? number : null;
}

const numberInAddress = () => readDealNumber(location.pathname.split("/")[2] ?? "");

/** Return whether the address is a numbered deal's, but wrong. The server would have refused it. */
export const namesNoDeal = () => location.pathname !== "/" && !numberInAddress();

/** Return the deal that this address asks for, or else a random one of the preferred variant. */
export function dealForAddress() {
  const number = numberInAddress();
  const asked = number
    ? new URLSearchParams(location.search).get("variant")
    : document.cookie.match(/\bfricelle_variant=(\w+)/)?.[1];
  const variant = asked && VARIANTS.includes(asked) ? asked : "freecell";
  return number ? numberedDeal(variant, number) : randomDeal(variant);
}
