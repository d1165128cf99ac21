/**
 * Stores the player's settings in the browser, where all its tabs share them. Each setting that is
 * not at its default is also an attribute of <html>, such as data-theme="dark".
 */

/**
 * @typedef {object} Settings
 * @property {"system" | "light" | "dark"} theme
 * @property {"system" | "reduced"} motion
 * @property {"auto" | "tap-then-tap"} tap
 * @property {"green" | "blue" | "wine" | "slate"} felt
 * @property {boolean} fourColour
 * @property {boolean} largePrint
 * @property {boolean} leftHanded
 * @property {boolean} hideClock
 * @property {boolean} sounds
 * @property {boolean} muteReactions
 * @property {boolean} shortcuts Whether single letters and digits act as keys.
 */

// settings-early.js reads this too.
const KEY = "fricelle.settings";

/**
 * @type {{[Name in keyof Settings]: Settings[Name][]}} The values that each setting can have, with
 *   its default first.
 */
const CHOICES = {
  theme: ["system", "light", "dark"],
  motion: ["system", "reduced"],
  tap: ["auto", "tap-then-tap"],
  felt: ["green", "blue", "wine", "slate"],
  fourColour: [false, true],
  largePrint: [false, true],
  leftHanded: [false, true],
  hideClock: [false, true],
  sounds: [false, true],
  muteReactions: [false, true],
  shortcuts: [true, false],
};
const NAMES = /** @type {(keyof Settings)[]} */ (Object.keys(CHOICES));

/** @type {Partial<Settings>} The settings that differ from their defaults. */
let chosen = {};
const changes = new EventTarget();

/**
 * @template {keyof Settings} Name
 * @param {Name} name
 * @returns {Settings[Name]}
 */
export const getSetting = (name) => chosen[name] ?? CHOICES[name][0];

/**
 * @template {keyof Settings} Name
 * @param {Name} name
 * @param {Settings[Name]} value
 */
export function setSetting(name, value) {
  if (!CHOICES[name].includes(value)) {
    throw new RangeError(`The setting ${name} is one of ${CHOICES[name].join(", ")}.`);
  }
  adopt({ ...chosen, [name]: value });
  try {
    localStorage.setItem(KEY, JSON.stringify(chosen));
  } catch {
    // Storage is blocked or full, so the setting lasts as long as the page.
  }
}

/**
 * Call `listener` whenever a setting changes, in this tab or another. Returns a function that
 * unsubscribes.
 * @template {keyof Settings} Name
 * @param {Name} name
 * @param {(value: Settings[Name]) => void} listener
 */
export function subscribe(name, listener) {
  const notify = () => listener(getSetting(name));
  changes.addEventListener(name, notify);
  return () => changes.removeEventListener(name, notify);
}

/**
 * Make `wanted` the current settings, leave out any invalid values, and notify subscribers.
 * @param {Record<string, unknown>} wanted
 */
function adopt(wanted) {
  const before = chosen;
  const valid = NAMES.filter((name) => CHOICES[name].slice(1).some((v) => v === wanted[name]));
  chosen = Object.fromEntries(valid.map((name) => [name, wanted[name]]));
  const { dataset } = document.documentElement;
  for (const name of NAMES) {
    if (name in chosen) dataset[name] = String(chosen[name]);
    else delete dataset[name];
    if (chosen[name] !== before[name]) changes.dispatchEvent(new Event(name));
  }
}

function load() {
  try {
    adopt(JSON.parse(localStorage.getItem(KEY) ?? "{}"));
  } catch {
    // Storage is blocked, or holds something else. The settings stay as they are.
  }
}

load();
addEventListener("storage", load);
// A page that comes back from the browser's history has missed the storage events.
addEventListener("pageshow", (event) => event.persisted && load());
