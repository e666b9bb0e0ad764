// Every module is named here, so that a slow line fetches them side by side.
import "./doubles.js";
import "./pending.js";
import "./morph.js";
import "./fields.js";
import "./drafts.js";
import "./toasts.js";
import "./offline-roll.js";
import "./dialog.js";
import "./htmx.js";
import "./marks.js";
import "./taps.js";
import "./pools.js";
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
document.body.dataset.ready = "";
