// /ratings/{variant}: the table of a variant's ratings.

import { setTitle } from "../ui/router.js";

export function ratingsPage() {
  setTitle("Ratings");
}
