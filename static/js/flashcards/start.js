// The page on which a round is chosen.

import "./overview.js";
import { bindLectureChoice } from "./lecture-choice.js";

const lecture = document.querySelector("#lecture");
if (lecture) bindLectureChoice(lecture);
