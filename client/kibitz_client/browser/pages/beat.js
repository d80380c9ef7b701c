// /beat/{id}: an invitation to play the deal of somebody's game, against their pace.

import { setTitle } from "../ui/router.js";

export function beatPage() {
  setTitle("Beat my time");
}
