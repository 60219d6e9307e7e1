// One process, so that the tests share a browser.
import "./page.js";
import "./panels.js";
import "./report.js";
import "./names.js";
