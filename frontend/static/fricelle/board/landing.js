/** Where a dragged card would come down. */

import { pileOfSlot } from "./piles.js";

/** @import { Geometry, Point } from "./geometry.js" */

// Dropped within this share of a card's width from where it lay, a card is just put back.
const PUT_BACK = 0.25;

/**
 * Return the pile on which a dragged card would land, or null if it would be put back. That is the
 * legal pile that it overlaps most, or else an illegal one, so that the player can be told why not.
 * @param {Geometry} geometry
 * @param {{pile: string, spot: Point}} source
 * @param {Point} offset
 * @param {string[]} targets
 */
export function landing(geometry, { pile, spot }, offset, targets) {
  const corner = { x: spot.x + offset.x, y: spot.y + offset.y };
  const nearest = geometry.mostOverlapped(corner, Object.keys(geometry.slots).map(pileOfSlot));
  if (nearest !== pile) return geometry.mostOverlapped(corner, targets) ?? nearest;
  const hasLeft = Math.abs(offset.x) >= PUT_BACK * geometry.card.width;
  return hasLeft ? geometry.mostOverlapped(corner, targets) : null;
}
