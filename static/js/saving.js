/** On every signed-in page: sends what is waiting, and says how that is going. */
import { one, showValues, showWhen } from "./dom.js";
import { outbox } from "./outbox.js";

function showStatus() {
  const { waiting, failing, setAside, obstacle, fragile } = outbox;
  const isHeldUp = failing.length > 0 || (obstacle !== "" && waiting.length > 0);
  showWhen({
    "signed-out": obstacle === "signed-out",
    "set-aside": setAside.length > 0,
    unsent: obstacle === "offline" && isHeldUp && !fragile,
    failing: obstacle === "" && isHeldUp && !fragile,
    fragile: isHeldUp && fragile,
  });
  // A refused answer can only be mended in its own question.
  const page = setAside.find((entry) => entry.page)?.page;
  one("#refused-answer").setAttribute("href", page ?? "");
  showWhen({ "refused-answer": page !== undefined, "refused-move": page === undefined });
  showValues({ "set-aside-count": String(setAside.length), "set-aside-reason": setAside[0]?.refused ?? "" });
}

export function watchSaving() {
  outbox.addEventListener("change", showStatus);
  one("#retry-set-aside").addEventListener("click", () => outbox.retrySetAside());
  one("#discard-set-aside").addEventListener("click", () => outbox.discard(outbox.setAside));
  addEventListener("beforeunload", (event) => {
    dispatchEvent(new Event("leaving"));
    if (outbox.fragile && outbox.waiting.length) event.preventDefault();
  });
  for (const name of ["online", "focus", "pageshow", "visibilitychange"]) addEventListener(name, () => outbox.flush());
  showStatus();
  outbox.flush();
}
