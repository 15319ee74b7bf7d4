// Starts a table's page.
import "./keeping.js";
import "./link.js";
import "./motion.js";
import "./panels.js";
import "./question.js";
import "./signal.js";
import "./trays.js";
