import assert from "node:assert/strict";
import { test } from "node:test";
import { keyName } from "../../../client/kibitz_client/browser/help/shortcuts.js";

/** For each layout: what a key types, where it lies, its name, and the modifiers held. */
const LAYOUTS = {
  QWERTY: [
    "u KeyU u",
    "U KeyU u shift",
    "! Digit1 ! shift",
    "? Slash ? shift",
    "- Minus -",
    "1 Numpad1 1",
    "End Numpad1 End",
    "z KeyZ Control+z meta",
    "Z KeyZ Control+Shift+z ctrl shift",
    "d KeyD  alt",
    "ArrowLeft ArrowLeft  alt",
  ],
  Dvorak: [
    "u KeyF u",
    "' KeyQ '",
    ", KeyW ,",
    ". KeyE .",
    "w Comma w",
    "z Slash Control+z ctrl",
    "; KeyZ Control+; ctrl",
    "? BracketLeft ? shift",
    "- Quote -",
  ],
  AZERTY: [
    "& Digit1 1",
    "é Digit2 2",
    "- Digit6 6",
    "à Digit0 0",
    "6 Digit6 6 shift",
    "a KeyQ a",
    "z KeyW Control+z ctrl",
    ", KeyM ,",
    "? KeyM ? shift",
  ],
  QWERTZ: ["z KeyY Control+z ctrl", "? Minus ? shift", "ß Minus ß", "@ KeyQ  ctrl alt"],
  Turkish: ["ğ KeyE ğ", "ı KeyR ı"],
  Russian: [
    "г KeyU u",
    "Г KeyU u shift",
    "ц KeyW w",
    "я KeyZ Control+z ctrl",
    "Я KeyZ Control+Shift+z ctrl shift",
    "? Digit7 ? shift",
  ],
  Hebrew: ["ו KeyU u", "' KeyW w", "/ KeyQ q", "ז KeyZ Control+z ctrl"],
  Greek: ["δ KeyD d", "ς KeyW w", "; KeyQ q"],
  Arabic: ["ي KeyD d", "؟ Slash ? shift"],
  Thai: ["ี KeyU u", "ฦ Slash ? shift"],
  Brazilian: ["? KeyW ? ctrl alt", "? KeyW ? alt", "? KeyW ?"],
};

function press(key, code, held = []) {
  return { key, code, ...Object.fromEntries(held.map((one) => [`${one}Key`, true])) };
}

for (const [layout, rows] of Object.entries(LAYOUTS))
  test(`keys are named on a ${layout} keyboard`, () => {
    for (const row of rows) {
      const [key, code, name, ...held] = row.split(" ");
      assert.equal(keyName(press(key, code, held), true), name, row);
    }
  });

test("with single keys off, no character alone has a name", () => {
  const presses = [
    ["u", "KeyU"],
    ["г", "KeyU"],
    ["&", "Digit1"],
    ["?", "Slash"],
    [" ", "Space"],
    ["Backspace", "Backspace"],
    ["я", "KeyZ", ["ctrl"]],
  ];
  assert.deepEqual(
    presses.map((one) => keyName(press(...one), false)),
    ["", "", "", "", " ", "Backspace", "Control+z"],
  );
});
