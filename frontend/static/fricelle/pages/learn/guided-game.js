import { find } from "../dom.js";
import { Lesson } from "./lesson.js";

new Lesson(find("[data-lesson]"), "page");
