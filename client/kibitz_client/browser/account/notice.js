// The notice that this device is signed out or banned. It stays on every page until it is
// dismissed.

import { byId, h, render } from "../lib/dom.js";
import { t, tContext } from "../lib/language.js";
import { startAfresh, tokenRefusal } from "../net/session.js";
import { button } from "../ui/controls.js";

tokenRefusal.follow((refusal) => {
  const place = byId("notice");
  if (!refusal) return render(place);
  const signedOut = refusal.code === "unauthenticated";
  const dismiss = signedOut ? startAfresh : () => render(place);
  render(
    place,
    h(
      "span",
      "what",
      signedOut ? t("This device was signed out.") : refusal.message,
      signedOut &&
        h(
          "small",
          "",
          t("Or the server has lost track of its player. Sign in again for your games and streak."),
        ),
    ),
    h(
      "div",
      "buttons",
      signedOut && button(t("Sign in again"), "/me#devices", { kind: "primary small" }),
      !signedOut && button(t("Your data"), "/me#data", { kind: "ghostly small" }),
      button(tContext("close a notice", "Dismiss"), dismiss, { kind: "ghostly small" }),
    ),
  );
});
