/** Says who belongs to a race. It is apart from the live race, which not every page loads. */

/**
 * Return whether the player has a seat, is promised one in the next round, or hosts without one.
 * @param {import("./messages.js").Race} race
 * @param {string | null | undefined} playerId
 */
export function hasPlaceIn({ seats, series, hosted, host, host_plays }, playerId) {
  const players = [...seats.map(({ player }) => player), ...(series?.waiting ?? [])];
  return players.some(({ id }) => id === playerId) || (hosted && !host_plays && host === playerId);
}
