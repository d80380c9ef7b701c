/** @param {import("../ui/router.js").Visit} visit */
export function channelPage({ root }) {
  root.replaceChildren();
}
