/** Brings the rules' calculator and example to life. */

import { find } from "../dom.js";
import { runCalculator } from "./calculator.js";
import { Lesson } from "./lesson.js";

runCalculator(find("[data-calculator]"));
new Lesson(find("[data-lesson]"), "focus");
