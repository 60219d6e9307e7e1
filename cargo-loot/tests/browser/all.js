// One process, so that the tests share a browser.
import "./page.js";
import "./panels.js";
import "./controls.js";
import "./finding.js";
import "./questions.js";
import "./saves.js";
import "./report.js";
import "./names.js";
