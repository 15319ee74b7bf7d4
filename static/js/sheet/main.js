// Starts the sheet on a page.
import "./cover.js";
import "./keys.js";
import "./panel.js";
import "./refresh.js";
