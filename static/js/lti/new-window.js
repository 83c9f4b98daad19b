/** The offer of a new window, inside an LMS's frame. */
import { one, showWhen } from "../dom.js";

// Canvas honours the link for five minutes, and Moodle honours it once.
const USABLE_MS = 270_000;
const onwards = /** @type {HTMLAnchorElement} */ (one("#onwards"));
const offeredAt = Date.now();
const expire = () => showWhen({ usable: false, expired: true });

// Over plain HTTP a browser does not tell the server whether a page is in a frame. One that is not goes straight on.
if (window.top === window) location.replace(onwards.href);
onwards.addEventListener("click", () => setTimeout(expire));
// By the clock, since timers stop while a laptop sleeps.
setInterval(() => Date.now() - offeredAt > USABLE_MS && expire(), 1000);
