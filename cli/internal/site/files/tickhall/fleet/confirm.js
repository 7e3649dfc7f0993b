import { byId, make, messageOf, setText } from "../dom.js";

/** @import { Content } from "./parts.js" */

/**
 * @typedef {object} Question
 * @property {string} verb The label of the button that goes ahead.
 * @property {Content[]} subject
 * @property {string[]} effects What will happen.
 * @property {("reason" | "length")[]} [asks]
 * @property {(answers: {operator: string, reason: string, hours: number}) => Promise<void>} carryOut No hours means no end.
 */

const dialog = byId("confirm", HTMLDialogElement);
const proceed = byId("proceed", HTMLButtonElement);
byId("cancel").onclick = () => dialog.close();

/** Rises with each question, since an order may be answered after its dialog was closed and another opened. */
let asked = 0;

/**
 * Asks before an order. The focus starts on Cancel, so that Enter pressed twice does no harm.
 * @param {Question} question
 * @param {(failure: string) => void} onLateFailure For an order that fails after its dialog has been closed.
 */
export function confirm({ verb, subject, effects, asks = [], carryOut }, onLateFailure) {
  const own = ++asked;
  const isShown = () => dialog.open && own === asked;
  const reason = byId("reason", HTMLInputElement);
  byId("question").replaceChildren(`${verb} `, ...subject, "?");
  byId("effects").replaceChildren(...effects.map((effect) => make("li", {}, effect)));
  byId("reason-row").hidden = !asks.includes("reason");
  byId("length-row").hidden = !asks.includes("length");
  reason.value = "";
  setText(byId("refusal"), "");
  setText(byId("cancel"), "Cancel");
  setText(proceed, verb);

  let underWay = false;
  byId("order").onsubmit = async (event) => {
    event.preventDefault();
    if (underWay) {
      return;
    }
    underWay = true;
    setText(proceed, "Waiting for the lobby…");
    setText(byId("cancel"), "Close"); // it is too late to cancel
    try {
      const operator = byId("operator", HTMLInputElement).value.trim();
      await carryOut({ operator, reason: reason.value.trim(), hours: Number(byId("length", HTMLSelectElement).value) });
      if (isShown()) {
        dialog.close();
      }
    } catch (error) {
      const failure = `${verb} failed. ${messageOf(error)}.`;
      if (isShown()) {
        setText(byId("refusal"), failure);
        setText(proceed, verb);
      } else {
        onLateFailure(failure);
      }
    }
    underWay = false;
  };
  dialog.showModal();
}
