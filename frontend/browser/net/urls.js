/** Every address that the scripts ask for or link to. */

const API = "/api/v1";

/** The addresses that answer with data. */
export const api = {
  me: `${API}/players/me`,
  games: `${API}/games`,
  /**
   * @param {string} code
   * @param {string} [part] As in "start" or "ratings".
   */
  race: (code, part) => `${API}/races/${code}${part ? `/${part}` : ""}`,
  /**
   * @param {string | undefined} id
   * @param {string} [part]
   */
  game: (id, part) => `${API}/games/${id}${part ? `/${part}` : ""}`,
  alive: "/alive",
  schema: "/api/schema",
  startSolo: "/solo/start",
  sendFinished: "/solo/finished",
  nextPuzzle: "/puzzles/next",
  /**
   * @param {string} game
   * @param {"answer" | "reveal" | "skip"} step
   */
  puzzle: (game, step) => `/puzzles/${game}/${step}`,
  /** @param {string} language */
  serviceWorker: (language) => `/service-worker.js?language=${language}`,
  startDaily: "/daily/start",
  /** @param {URLSearchParams} wanted */
  soloDeal: (wanted) => `/solo/deal?${wanted}`,
  quickOffers: "/quick/offers",
  /** @param {string} pace */
  quickBot: (pace) => `/quick/bot/${pace}`,
  /** @param {string} game */
  quickGhost: (game) => `/quick/ghost/${game}`,
  /** @param {string} code */
  keepSeat: (code) => `/r/${code}/keep-seat`,
  /** @param {string} code */
  latecomers: (code) => `/r/${code}/latecomers`,
};

export const sockets = {
  match: "/ws/v1/match",
  /**
   * @param {string} code
   * @param {"watch"} [purpose]
   */
  race: (code, purpose) => `/ws/v1/races/${code}${purpose ? `?${purpose}` : ""}`,
};

export const pages = {
  home: "/",
  /** @param {string | null} [day] */
  daily: (day) => (day ? `/daily/${day}` : "/daily"),
  /**
   * @param {string} variant
   * @param {number | null} number Null while the daily's deal number is secret.
   */
  deal: (variant, number) =>
    number ? `/deal/${number}${variant === "freecell" ? "" : `?variant=${variant}`}` : "/daily",
  /**
   * @param {string} variant
   * @param {number | null} number Null while the daily's deal number is secret.
   */
  board: (variant, number) => (number ? `/leaderboards/deals/${variant}/${number}` : "/daily"),
  /**
   * @param {string} code
   * @param {"watch" | "results" | "unseated"} [purpose]
   */
  room: (code, purpose) => `/r/${code}${purpose ? `?${purpose}` : ""}`,
  /**
   * @param {string} variant
   * @param {number} number A deal that the map is to show.
   */
  map: (variant, number) => `/deals?variant=${variant}&at=${number}`,
  /**
   * @param {string[]} games
   * @param {number} atMs
   */
  sideBySide: (games, atMs) => `/replay/${games[0]}/all?at=${atMs}&boards=${games}`,
  /** @param {string} code */
  series: (code) => `/r/${code}/series`,
  /** @param {string} code */
  screen: (code) => `/r/${code}/screen`,
  /** @param {string} code */
  raceReplay: (code) => `/r/${code}/replay`,
  /** @param {string} code */
  resultsFile: (code) => `/r/${code}/results.csv`,
  /** @param {string | undefined} game */
  replay: (game) => `/replay/${game}`,
  /** @param {string} game */
  review: (game) => `/replay/${game}#review`,
  /** @param {string} game */
  challenge: (game) => `/replay/${game}/challenge`,
};
