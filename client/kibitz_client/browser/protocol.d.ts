// What the server sends, as tsc sees it. The Python package kibitz_protocol is the authority,
// and tests/browser/test_types.py holds this file to it.

type Piles = Record<string, string[]>;
type Player = { id: string; name: string; bot: boolean };

/** What every event says of the table. In an event, `piles` has only those that changed. */
interface Position {
  seq: number;
  piles: Piles;
  legal: string[];
  moves: number;
  home: number;
  score: number;
  locked: string[];
  stuck: boolean;
  finishable: boolean;
  obvious: string[];
  forced: string[];
  notes: Record<string, string>;
}

/** What is settled when a game is dealt. */
interface Terms {
  variant: string;
  player: Player;
  race: string | null;
  audience: string;
  custom: boolean;
  undo: boolean;
  commitment: string;
  started_at: number;
  deadline: number | null;
  winnable: boolean;
}

type Result = { outcome: string | null; elapsed_ms: number | null };
type Game = Position & Terms & Result & { id: string; redo: string[] };
type GameEvent = Position &
  Partial<Terms & Result> & {
    type: "event";
    game: string;
    at: number;
    kind: string;
    move?: string;
  };

type Standing = Result & {
  rank: number;
  player: Player;
  game: string | null;
  home: number;
  moves: number;
  undos: number;
  hints: number;
  assisted: boolean;
  unconfirmed: boolean;
  progress: number;
  reached_ms: number | null;
  namesake: number | null;
  rating: number | null;
  provisional: boolean | null;
  rating_change: number | null;
};

interface ListedRace {
  id: string;
  kind: string;
  variant: string;
  state: string;
  rev: number;
  date: string | null;
  closes_at: number | null;
  host: Player | null;
  cohosts: string[];
  audience: string;
  custom: boolean;
  undo: boolean;
  boards: string;
  commitment: string;
  time_limit_ms: number;
  starts_at: number | null;
  entrants: number;
  rematch: string | null;
  title: string | null;
  hints: boolean;
  late: boolean;
  locked: boolean;
  countdown_ms: number | null;
  reason: string | null;
  tournament: string | null;
  round: number | null;
  started_by: string | null;
  opener: string | null;
  rated: boolean | null;
  pace: string | null;
}

type Race = ListedRace & { standings: Standing[]; ranked: number; ranked_bots: number };
type Refusals = {
  wordings: {
    reason: string;
    when: Record<string, string | number>;
    counted: string | null;
    forms: Record<string, string>;
  }[];
  labels: Record<string, Record<string, string>>;
};
type Gathering = { away: string[]; missing: Player[]; host_gone: boolean; may_start: boolean };
/** A race as one viewer sees it. `you` is their standing, however far down. */
type RaceView = {
  race: Race;
  you: Standing | null;
  barred: string | null;
  gathering: Gathering | null;
  absent: string[];
  may_rematch: boolean;
  may_end: boolean;
  confirm_ms: number | null;
};
type Notice = {
  id: number;
  at: number;
  kind: string;
  race: string | null;
  tournament: string | null;
  game: string | null;
  player: string | null;
  name: string | null;
  title: string | null;
  race_kind: string | null;
  variant: string | null;
  round: number | null;
  result: string | null;
  rating_change: number | null;
};

type TournamentStanding = {
  rank: number;
  player: Player;
  points: number;
  rounds: (number | null)[];
  left: boolean;
  namesake: number | null;
};
type ListedTournament = {
  id: string;
  title: string;
  host: Player;
  cohosts: string[];
  audience: string;
  state: string;
  locked: boolean;
  rev: number;
  members: number;
};
type Tournament = ListedTournament & {
  rounds: ListedRace[];
  standings: TournamentStanding[];
  ranked: number;
};
/** A tournament as one viewer sees it. They are a member if `you` is there, and hasn't `left`. */
type TournamentView = {
  tournament: Tournament;
  you: TournamentStanding | null;
  barred: string | null;
  away: string[];
};

type ListedGame = {
  id: string;
  variant: string;
  player: Player;
  race: string | null;
  home: number;
  progress: number;
  moves: number;
  watchers: number;
  present: boolean;
};
type Lobby = {
  games: ListedGame[];
  races: ListedRace[];
  featured: string | null;
  featured_race: string | null;
};
type Playing = { player: Player; game: string | null; race: string | null };

type Gallery = {
  game: string;
  seq: number;
  odds: number;
  calls: Record<string, number>;
  reactions: Record<string, number>;
};
type Preferences = { audience: string; language: string | null };
type Device = {
  id: string;
  label: string | null;
  added_at: number;
  used_at: number;
  current: boolean;
};

type Devices = { player: Player; devices: Device[]; key_created_at: number | null };
type Action = {
  id: number;
  at: number;
  moderator: Player | null;
  kind: string;
  undo: boolean;
  undone: boolean;
  player: Player;
  game: string | null;
  race: string | null;
  tournament: string | null;
  before: string | null;
  after: string | null;
  reason: string | null;
  contests: number;
};
type Moderated = { actions: Action[] };

type Push =
  | GameEvent
  | { type: "crowd"; game: string; watchers: number; present: boolean }
  | { type: "gallery"; gallery: Gallery }
  | ({ type: "race" } & RaceView)
  | ({ type: "duel" } & RaceView)
  | { type: "notice"; notice: Notice }
  | ({ type: "account" } & Devices)
  | { type: "result"; race: Race }
  | { type: "playing"; playing: Playing }
  | ({ type: "tournament" } & TournamentView)
  | ({ type: "lobby" } & Lobby);

/** What each request's `ok` carries. */
interface Replies {
  hello: {
    player: Player;
    token: string;
    time: number;
    races: string[];
    tournaments: string[];
    preferences: Preferences;
    moderator: boolean;
  };
  preferences: { preferences: Preferences };
  "key.create": { key: string };
  "token.replace": { token: string };
  pair: { code: string; expires_at: number };
  "pair.check": { player: Player };
  devices: Devices;
  "device.remove": Devices;
  "device.rename": Devices;
  "account.watch": Devices;
  "account.unwatch": object;
  "player.delete": object;
  report: object;
  "mod.rename": Moderated;
  "mod.retitle": Moderated;
  "mod.disqualify": Moderated;
  "mod.ban": Moderated;
  "mod.dismiss": Moderated;
  "mod.undo": Moderated;
  ping: { time: number };
  start: { game: Game };
  move: { seq: number };
  undo: { seq: number };
  redo: { seq: number };
  finish: { seq: number };
  resign: { seq: number };
  hint: { move: string | null };
  watch: { game: Game };
  unwatch: object;
  "gallery.watch": { gallery: Gallery };
  "gallery.unwatch": object;
  "gallery.react": object;
  "gallery.call": object;
  "lobby.watch": Lobby;
  "lobby.unwatch": object;
  follow: { following: Player[] };
  following: { following: Player[] };
  "following.watch": { playing: Playing[] };
  "following.unwatch": object;
  "player.watch": { playing: Playing };
  "player.unwatch": object;
  daily: RaceView;
  "race.create": RaceView;
  "race.join": RaceView & { game: Game | null };
  "race.leave": object;
  "race.start": RaceView;
  "race.cancel": RaceView;
  "race.lock": RaceView;
  "race.remove": RaceView;
  "race.cohost": RaceView;
  "race.end": RaceView;
  "race.rematch": RaceView;
  "race.watch": RaceView;
  "race.unwatch": object;
  "duel.seek": object;
  "duel.unseek": object;
  "duel.house": RaceView;
  "notices.watch": { notices: Notice[] };
  "notices.read": object;
  "tournament.create": TournamentView;
  "tournament.join": TournamentView;
  "tournament.leave": TournamentView;
  "tournament.lock": TournamentView;
  "tournament.remove": TournamentView;
  "tournament.cohost": TournamentView;
  "tournament.round": RaceView;
  "tournament.end": TournamentView;
  "tournament.watch": TournamentView;
  "tournament.unwatch": object;
}

type Reveal = { deal: string; salt: string; solution: string | null };
type GameRecord = { game: Game; events: GameEvent[]; reveal: Reveal | null };
type Review = {
  verdict: string;
  moves: string;
  winnable_after: number | null;
  lost_after: number | null;
  line: string | null;
  hint: string | null;
  hint_keeps_win: boolean | null;
  odds: number[];
  searching: boolean;
};
type Splits = Result & {
  player: Player;
  race: string | null;
  started_at: number;
  splits: { elapsed_ms: number; home: number }[];
  progress: { elapsed_ms: number; progress: number }[];
};
type Odds = { odds: number[] };
type Replays = { races: ListedRace[] };
type FoundPlayers = { players: Player[] };
type RacePage = {
  race: Race;
  reveal: Reveal | null;
  total: number;
  you: Standing | null;
  theirs: Standing | null;
  latest_rematch: string | null;
  par_ms: number | null;
};
type Challenge = Splits & {
  game: string;
  key: string | null;
  variant: string;
  deal: string;
  undo: boolean;
  audience: string;
  home: number;
  moves: number;
  assisted: boolean;
  unconfirmed: boolean;
};
type Stretch = { seq: number; elapsed_ms: number; duration_ms: number; count: number };
type TimeSpent = { total_ms: number; longest: Stretch[] };
type Timing = { elapsed_ms: number; pauses: TimeSpent; undone: TimeSpent; idle_passes: TimeSpent };
type PeriodStanding = { rank: number; player: Player; points: number; days: (number | null)[] };
type PeriodPage = {
  variant: string;
  period: string;
  first: string;
  last: string;
  counted: number;
  scored: string[];
  standings: PeriodStanding[];
  total: number;
  you: PeriodStanding | null;
};
type Runs = { runs: Race[] };
type Rating = { rating: number; provisional: boolean; duels: number; opponents: number };
type RatingStanding = { rank: number; player: Player; rating: number; duels: number };
type RatingPage = {
  standings: RatingStanding[];
  total: number;
  you: RatingStanding | null;
  your_rating: Rating | null;
};
type RatedDuel = { race: string; at: number; rival: Player; rating: number; change: number };
type RatingHistory = { duels: RatedDuel[] };
type Stats = {
  played: number;
  won: number;
  best_time_ms: number | null;
  fewest_moves: number | null;
};
type GameSummary = Result & {
  id: string;
  variant: string;
  race: string | null;
  audience: string;
  custom: boolean;
  started_at: number;
  home: number;
  moves: number;
  assisted: boolean;
  unconfirmed: boolean;
};
type PlayedRace = Result & { race: ListedRace; entered: boolean; assisted: boolean };
type TournamentPage = { tournament: Tournament; total: number; you: TournamentStanding | null };
type PlayedTournament = {
  tournament: ListedTournament;
  rank: number | null;
  points: number | null;
  waiting: ListedRace | null;
};
type Profile = {
  player: Player;
  stats: Record<string, Stats>;
  streak: number;
  best_streak: number;
  games: GameSummary[];
  days_won: Record<string, string[]>;
  ratings: Record<string, Rating>;
};

type OpenTournament = { tournament: ListedTournament; next_round: ListedRace | null };
type OpenTournaments = { tournaments: OpenTournament[] };
type Site = {
  name: string;
  contact: string | null;
  address: string | null;
  version: string;
  database: string;
  time_zone: string;
  house_bots: number;
};

type JudgedGame = GameSummary & { pace_ms: number | null; disqualified: boolean; sealed: boolean };
type Reported = {
  words: string | null;
  game: JudgedGame | null;
  race: string | null;
  tournament: string | null;
  reporters: number;
};
type Case = {
  player: Player;
  banned: boolean;
  deleted: boolean;
  reason: string;
  reporters: number;
  latest_at: number;
  reported: Reported[];
};
type Cases = { cases: Case[]; total: number };
type ActionLog = { actions: Action[] };
type PlayerFile = {
  player: Player;
  banned: boolean;
  deleted: boolean;
  moderator: boolean;
  created_at: number;
  games: JudgedGame[];
  actions: Action[];
};

interface Place {
  id: string;
  label: string;
  role: string;
  column: number;
  row: number;
  fan: string;
  shown: number | null;
  mark: string;
  tap: string | null;
  or_to: string | null;
  closes_at: number | null;
}

type Area = { label: string; column: number; row: number; width: number };
type Layout = {
  columns: number;
  rows: number;
  piles: Place[];
  areas: Area[];
  narrow: Layout | null;
};
type Button = { move: string; label: string };
type Term = { label: string; text: string; costly: boolean };
type Step = { roles: string[]; label: string; text: string };
type Lesson = {
  steps: Step[];
  piles: Piles;
  locked: string[];
  notes: Record<string, string>;
  caption: string;
};
type Variant = {
  id: string;
  name: string;
  family: string;
  level: string | null;
  cards: number;
  numbered: boolean;
  rules: string;
  layout: Layout;
  buttons: Button[];
  opening: Record<string, number[]>;
  glossary: Record<string, Term>;
  progress: {
    label: string;
    text: string;
    unusual: boolean;
    brief: string;
    counted: Record<string, string>;
    chart: string;
  };
  lesson: Lesson | null;
};
