// Starts the sheet on a page.
import "./coach/card.js";
import "./cover.js";
import "./keys.js";
import "./panel.js";
import "./refresh.js";
import "./suppose.js";
