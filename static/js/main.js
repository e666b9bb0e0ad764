import "./marks.js";
import "./taps.js";
import "./notes.js";
import "./tabs.js";
import "./attention.js";
import "./status.js";
import "./shortcuts.js";
import { start } from "./live.js";
import { flush } from "./outbox.js";
import { page } from "./page.js";

if (page) start();
flush();
