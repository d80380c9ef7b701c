// Downloading all that is the player's. It goes on while they visit other pages.

import { h, render } from "../lib/dom.js";
import { t, tNodes } from "../lib/language.js";
import { later, restartable, Value } from "../lib/signals.js";
import { toast } from "../lib/toasts.js";
import { refusalOf } from "../net/refusal.js";
import { switched, token } from "../net/session.js";
import { button, errorText } from "../ui/controls.js";
import { readArchive, size } from "./archive.js";

/** Under way if it has `stop`, and done if it has `file`. @typedef {{bytes: number, stop?: () => void, file?: {href: string, download: string}, problem?: string}} Download */

const LONGEST_SILENCE_MS = 60_000;
const NO_ANSWER = t("The server didn't answer, so nothing was saved. Try again.");

const download = new Value(/** @type {Download} */ ({ bytes: 0 }));
const nextDownload = restartable(new AbortController().signal);

export function isDownloading() {
  return Boolean(download.value.stop);
}

/** Stop any download, and let go of its file. */
function reset() {
  nextDownload();
  download.set({ bytes: 0 });
}
switched.listen(reset);

/** The token goes in a header, so a plain link won't do. @param {(bytes: number) => void} progress @param {AbortSignal} signal */
async function fetchExport(progress, signal) {
  const request = new AbortController();
  signal.addEventListener("abort", () => request.abort());
  const nextWait = restartable(signal);
  const heard = (/** @type {number} */ bytes) => {
    later(LONGEST_SILENCE_MS, () => request.abort(), nextWait());
    progress(bytes);
  };
  heard(0);
  const response = await fetch("/api/players/me/export", {
    headers: { Authorization: `Bearer ${token()}` },
    signal: request.signal,
  }).catch(() => null);
  if (!response?.ok) {
    const fault = await response?.json().catch(() => null);
    throw fault?.message ? await refusalOf(fault) : new Error(NO_ANSWER);
  }
  const name = /filename="(.+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  return { blob: await readArchive(response, heard), name: name ?? "kibitz.zip" };
}

async function start() {
  const signal = nextDownload();
  /** @param {Download} latest */
  const show = (latest) => signal.aborted || download.set(latest);
  try {
    const { blob, name } = await fetchExport((bytes) => show({ bytes, stop: reset }), signal);
    if (signal.aborted) return;
    const file = { href: URL.createObjectURL(blob), download: name };
    signal.addEventListener("abort", () => URL.revokeObjectURL(file.href));
    h("a", file).click();
    show({ bytes: blob.size, file });
  } catch (error) {
    if (signal.aborted) return;
    const problem = errorText(error);
    show({ bytes: 0, problem });
    if (!document.querySelector(".download")) toast(problem);
  }
}

/** The button, and how its download is going. @param {string} label @param {AbortSignal} signal */
export function downloadControl(label, signal) {
  const [row, status] = [h("div", "buttons"), h("p", { role: "status" })];
  download.follow(({ bytes, stop, file, problem }) => {
    // The count of bytes is outside the status, or a screen reader would read out every change.
    render(
      row,
      stop
        ? button(t("Cancel the download"), stop, { icon: "close" })
        : button(label, () => void start(), { icon: "download" }),
      stop && h("span", "muted", t("{size} so far", { size: size(bytes) })),
    );
    status.className = problem ? "problem" : "answer";
    render(
      status,
      stop && t("Gathering your data. Keep this tab open until it is done."),
      problem,
      file &&
        tNodes("Your data is ready. If your browser hasn't saved it, use this link: {link}", {
          link: h("a", file, t("Zip file, {size}", { size: size(bytes) })),
        }),
    );
  }, signal);
  return h("div", "download", row, status);
}
