/** @param {import("../ui/router.js").Visit} visit */
export function aboutPage({ root }) {
  root.replaceChildren();
}
