// Starts a table's page.
import "./keeping.js";
import "./link.js";
import "./alerts.js";
import "./cover.js";
import "./cues.js";
import "./ending.js";
import "./going.js";
import "./motion.js";
import "./onward.js";
import "./panels.js";
import "./question.js";
import "./signal.js";
import "./stuck.js";
import "./trays.js";
import "./unveiling.js";
import { settle } from "./settle.js";

settle();
