/** Runs the interactive parts of the rules: the run calculator and the example to play. */

import { find } from "../dom.js";
import { runCalculator } from "./calculator.js";
import { Lesson } from "./lesson.js";

runCalculator(find("[data-calculator]"));
new Lesson(find("[data-lesson]"), "focus");
