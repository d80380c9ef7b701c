// Why a busy or troubled server refuses a request.

import { t } from "../../lib/language.js";

/** @type {Record<string, import("./games.js").Wording>} */
export const SERVER = {
  connection_rate: t("You are sending too many requests. Slow down."),
  address_rate: t("Too many requests are coming from your network. Try again shortly."),
  names_rate: t("Too many new players and names have come from your network. Try again later."),
  loads_rate: t("Too many old games are being opened from your network. Try again shortly."),
  reviews_rate: t("Too many reviews have been asked for from your network. Try again later."),
  codes_rate: t("Too many wrong codes have come from your network. Try again later."),
  reports_rate: t("Too many reports have come from your network. Try again later."),
  own_reports_rate: t("You have made many reports lately. Try again later."),
  stored_rate: t("Your network has stored all the games and moves that it may in a day."),

  memory_share_used: t(
    "Your network has too much open on this server. Resign some games, or stop watching some games and races.",
  ),
  memory_full: t("The server is full. Try again."),
  too_many_channels: t("This server is watching as many players as it can."),
  too_many_subscriptions: t("This page is watching too much at once. Reload it."),
  origin_not_allowed: t("This server can't be used from this site's pages."),

  database_down: t("The database isn't available. Try again."),
  worker_down: t("Part of the server isn't answering. Try again."),
  server_fault: t("Something went wrong on the server."),
};
