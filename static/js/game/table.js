// Starts a table's page.
import "./keeping.js";
import "./link.js";
import "./alerts.js";
import "./cover.js";
import "./ending.js";
import "./motion.js";
import "./panels.js";
import "./question.js";
import "./signal.js";
import "./stuck.js";
import "./trays.js";
