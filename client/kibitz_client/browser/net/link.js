// The one socket: requests and their replies, pushes, reconnection and the server's clock.
// `WordingQueue` stands apart, and is here only because a file of its own would cost every first
// visit a request.

import { t } from "../lib/language.js";
import { later, restartable, sleep, Topic, Value, within } from "../lib/signals.js";
import { fetchWords, Refusal, words, wordsSettled } from "./refusal.js";
import { parse } from "./stand-ins.js";

/** @import { Fault } from "./refusal.js" */
/** @typedef {(Push | {type: "ok", id: number} | {type: "error", id: number} & Fault) & {barred?: string | null, barred_by?: Fault | null, devices?: Device[]}} Message */

export const SOCKET_URL = `${location.origin.replace(/^http/, "ws")}/ws`;
const PING_EVERY_MS = 10_000;
const SILENCE_MS = 8_000;
const MAX_BACK_OFF_MS = 4_000;
const IDLE_MS = 1_000;

/** Puts the reader's words into each message, and passes the messages on in the order that they came. It knows nothing of the socket. */
class WordingQueue {
  /** A message that waits for its words, and all that came after it. @type {Message[]} */
  #held = [];
  /** Gives each held message a task of its own, as the socket would. A hidden tab slows timers down. */
  #turns = new MessageChannel();
  #deliver;

  /** @param {(message: Message) => void} deliver */
  constructor(deliver) {
    this.#deliver = deliver;
    this.#turns.port1.onmessage = () => {
      const next = this.#held.shift();
      if (next) this.#pass(next);
    };
  }

  /** @param {Message} message */
  add(message) {
    const worded = message.type === "error" || message.barred || message.devices;
    if (!this.#held.length && (wordsSettled || !worded)) return this.#pass(message);
    this.#held.push(message);
    fetchWords().then(() => this.#turns.port2.postMessage(null));
  }

  clear() {
    this.#held.length = 0;
  }

  /** @param {Message} message */
  #pass(message) {
    if (message.barred_by) message.barred = new Refusal(message.barred_by).message;
    if (message.devices) words?.translateLabels(message.devices);
    this.#deliver(message);
  }
}

export const state = new Value(/** @type {"connecting" | "online" | "offline"} */ ("connecting"));
/** @type {Topic<Push>} */
export const pushes = new Topic();

/** @type {Map<number, {resolve: (reply: never) => void, reject: (refusal: Refusal) => void}>} */
const unanswered = new Map();
/** @type {WordingQueue} */
let incoming;
/** @type {WebSocket | null} */
let socket = null;
let greet = async () => {};
let lastId = 0;
let failures = 0;
let retryTimer = 0;
let silenceTimer = 0;
const nextHealthCheck = restartable(new AbortController().signal);
let skew = { ms: 0, margin: Infinity };

/** The time on the server's clock. */
export function now() {
  return Date.now() + skew.ms;
}

/** Estimate how far the server's clock is from ours. The reading with the shortest round trip is kept, unless a later one contradicts it. @param {number} time @param {number} sent */
function readClock(time, sent) {
  const margin = (Date.now() - sent) / 2;
  const ms = time - sent - margin;
  if (margin <= skew.margin || Math.abs(ms - skew.ms) > margin + skew.margin) skew = { ms, margin };
}

/** Connect, and stay connected. @param {() => Promise<void>} greeting runs first on each socket */
export function connect(greeting) {
  greet = greeting;
  incoming = new WordingQueue(receive);
  open();
  setInterval(probe, PING_EVERY_MS);
  addEventListener("online", probe);
  addEventListener("offline", drop);
  addEventListener("pageshow", probe);
  document.addEventListener("visibilitychange", probe);
}

/** Whether the server has been upgraded since this page was loaded. */
export let outdated = false;

/** Whether the server answers, well or not. A gateway's error means that it doesn't. @param {AbortSignal} signal */
export async function reachable(signal) {
  const waiting = within(signal);
  later(SILENCE_MS, () => waiting.abort(), waiting.signal);
  const response = await fetch("/healthz", { signal: waiting.signal }).catch(() => null);
  await response?.text().catch(() => {});
  waiting.abort();
  const edition = response?.headers.get("Kibitz-Edition");
  if (edition) outdated = !import.meta.url.includes(edition);
  return Boolean(response && (response.status < 500 || response.status === 503));
}

/** Open a socket only once the server answers over HTTP, because Firefox delays each new socket for longer after one that failed. */
async function reopen() {
  clearTimeout(retryTimer);
  const signal = nextHealthCheck();
  const answered = await reachable(signal);
  if (signal.aborted) return;
  if (answered) open();
  else backOff();
}

function backOff(leastMs = 0) {
  const ms = Math.min(MAX_BACK_OFF_MS, 250 * 2 ** failures++) * (0.5 + Math.random() / 2);
  retryTimer = setTimeout(reopen, Math.max(ms, leastMs));
}

function open() {
  const opened = new WebSocket(SOCKET_URL);
  socket = opened;
  startSilenceTimer();
  opened.onclose = drop;
  opened.onmessage = ({ data }) => arrive(parse(data));
  opened.onopen = async () => {
    try {
      await greet();
    } catch (error) {
      if (socket === opened) drop(error);
      return;
    }
    failures = 0;
    state.set("online");
  };
}

/** Give up the socket without waiting for a closing handshake, which a dead link never ends. @param {unknown} [cause] */
export function drop(cause) {
  if (!socket) return;
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
  stopSilenceTimer();
  state.set("offline");
  for (const { reject } of unanswered.values()) reject(offline());
  unanswered.clear();
  incoming.clear();
  backOff(cause instanceof Refusal ? cause.retryMs : 0);
}

/** A phone that slept still thinks that its socket is open, so ask. */
function probe() {
  if (document.hidden) return;
  if (!socket) reopen();
  else if (state.value === "online") sendAndForget("ping");
}

function startSilenceTimer() {
  silenceTimer ||= setTimeout(drop, SILENCE_MS);
}

function stopSilenceTimer() {
  clearTimeout(silenceTimer);
  silenceTimer = 0;
}

/** Fetch the refusals' words once the page has nothing more urgent, so that none has to wait. @param {AbortSignal} signal */
export function fetchWordsWhenIdle(signal) {
  const idle = () => state.value === "online" && !unanswered.size;
  later(IDLE_MS, () => (idle() ? fetchWords() : fetchWordsWhenIdle(signal)), signal);
}

/** @param {Message} message */
function arrive(message) {
  stopSilenceTimer();
  incoming.add(message);
}

/** @param {Message} message */
function receive(message) {
  stopSilenceTimer();
  if (message.type === "ok" || message.type === "error") {
    const request = unanswered.get(message.id);
    unanswered.delete(message.id);
    if (message.type === "ok") request?.resolve(/** @type {never} */ (message));
    else request?.reject(new Refusal(message));
  } else pushes.emit(message);
  if (unanswered.size) startSilenceTimer();
}

function offline() {
  return new Refusal({ code: "offline" }, t("There is no connection to the server."));
}

export function nextId() {
  return ++lastId;
}

/**
 * Send a request once. Rejects with a Refusal.
 * @template {keyof Replies} Type
 * @param {Type} type
 * @param {object} [fields]
 * @returns {Promise<Replies[Type]>}
 */
export async function send(type, fields = {}, id = nextId()) {
  if (socket?.readyState !== WebSocket.OPEN) throw offline();
  const sent = Date.now();
  socket.send(JSON.stringify({ type, id, ...fields }));
  startSilenceTimer();
  /** @type {Replies[Type]} */
  const reply = await new Promise((resolve, reject) => unanswered.set(id, { resolve, reject }));
  if ("time" in reply) readClock(Number(reply.time), sent);
  return reply;
}

/** Send a request, and ignore its reply or its failure. @param {keyof Replies} type @param {object} [fields] */
export function sendAndForget(type, fields) {
  send(type, fields).catch(() => {});
}

/** @param {AbortSignal} signal @returns {Promise<void>} */
export function online(signal) {
  const waiting = within(signal);
  return new Promise((resolve) => {
    state.follow((value) => {
      if (value !== "online") return;
      waiting.abort();
      resolve();
    }, waiting.signal);
  });
}

/**
 * Try until there is an answer or a lasting Refusal. Never settles once `signal` aborts.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
export async function keepTrying(attempt, signal) {
  for (;;) {
    if (state.value !== "online" || signal.aborted) await online(signal);
    try {
      const answer = await attempt();
      if (!signal.aborted) return answer;
    } catch (error) {
      if (signal.aborted) continue;
      if (!(error instanceof Refusal && error.temporary)) throw error;
      await sleep(error.retryMs, signal);
    }
  }
}

/**
 * Send a request that is safe to repeat, waiting out lost links and a busy server.
 * @template {keyof Replies} Type
 * @param {Type} type
 * @param {object} fields
 * @param {AbortSignal} signal
 */
export function ask(type, fields, signal) {
  return keepTrying(() => send(type, fields), signal);
}
