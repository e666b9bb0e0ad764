// What is drawn on one map: what the server has confirmed, and over that, this seat's taps that are still on their way.
// Signals bring each change. Whenever one may have been missed, the page asks for all since the turn that it knows.

import { hasSocket } from "../line/live.js";
import { queue, send } from "../line/outbox.js";
import { emit, hear, role, seat } from "../page.js";

// As `SENT` in world/maps/strokes.py.
const SENT = ["key", "flips", "made", "seat", "shape", "ink", "size", "points", "pressures", "text"];
const FLIPS_AT_ONCE = 1000;
const PATIENCE_MS = 10000;
// A whole map may take long on a slow line.
const WHOLE_MS = 120000;
// A tap's own signal usually comes before its answer.
const SIGNAL_MS = 400;

const drawings = new Map();

export function drawingOf(map) {
  if (!drawings.has(map)) drawings.set(map, new Drawing(map));
  return drawings.get(map);
}

export const newKey = () => [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");

const isErased = (flips) => flips % 2 === 1;

/** It emits `stroke` for one more on top of the rest, `strokes` for any other change, and `ping`. */
class Drawing {
  // The open layer, and the MC's.
  layers = [false, true].map((secret) => ({ secret, turn: 0, strokes: new Map() }));
  // The signals that have come while it waits for the server's answer.
  held = null;

  constructor(map) {
    this.map = map;
    this.taps = queue.filter((tap) => tap.drawsOn === map);
    this.readTaps();
  }

  /** From the bottom to the top. */
  get confirmed() {
    const inOrder = (layer) =>
      [...layer.strokes.values()].filter((s) => this.stands(s)).sort((a, b) => a.made - b.made);
    return (this.inOrder ??= this.layers.flatMap(inOrder));
  }

  get unconfirmed() {
    return [...this.drafts.values()].filter((stroke) => this.stands(stroke));
  }

  get standing() {
    return [...this.confirmed, ...this.unconfirmed];
  }

  find = ({ key, secret }) => this.layers[Number(secret)].strokes.get(key) ?? this.drafts.get(key);
  flipsOf = (stroke) => Math.max(stroke.flips, this.flipped.get(stroke.key) ?? 0);
  stands = (stroke) => Boolean(stroke.points) && !isErased(this.flipsOf(stroke));

  add({ key, shape, ink, size, points, pressures = "", text = "", secret }) {
    const body = new URLSearchParams({ key, shape, ink, size, points, pressures, text });
    this.tap("draw", secret, body, "Draw");
    emit("sketches", this);
  }

  /** Erase those that stand, and bring back those that do not. */
  flip(strokes) {
    for (const { secret } of this.layers) {
      const named = strokes.filter((each) => each.secret === secret).map((each) => `${each.key}:${this.flipsOf(each)}`);
      while (named.length) {
        const body = new URLSearchParams({ strokes: named.splice(0, FLIPS_AT_ONCE).join(" ") });
        this.tap("flip-strokes", secret, body, "Erase");
      }
    }
    this.changed();
  }

  tap(action, secret, body, label) {
    const target = `${action}/?map_id=${this.map}&secret=${Number(secret)}`;
    this.taps.push(send(target, body.toString(), { label, drawsOn: this.map, unattended: true }));
    this.readTaps();
  }

  /** What the waiting taps will do is read from the taps themselves, so an earlier page's count too. */
  readTaps() {
    const earlier = this.drafts;
    this.drafts = new Map();
    this.flipped = new Map();
    for (const tap of this.taps) {
      const given = Object.fromEntries(new URLSearchParams(tap.body));
      const secret = tap.target.endsWith("secret=1");
      for (const [key, flips] of given.strokes?.split(" ").map((each) => each.split(":")) ?? []) {
        this.flipped.set(key, Number(flips) + 1);
      }
      if (!given.key || this.layers[Number(secret)].strokes.has(given.key)) continue;
      this.drafts.set(given.key, earlier?.get(given.key) ?? { ...given, size: Number(given.size), secret, flips: 0 });
    }
  }

  forgetTaps(test) {
    const looks = () => `${this.drafts.size} ${[...this.flipped]}`;
    const before = looks();
    this.taps = this.taps.filter((tap) => !test(tap));
    this.readTaps();
    if (looks() !== before) this.changed();
  }

  answered(tap) {
    tap.isAnswered = true;
    const key = new URLSearchParams(tap.body).get("key");
    const settle = () => (key && !this.drafts.has(key) ? this.forgetTaps((each) => each === tap) : this.catchUp());
    setTimeout(settle, hasSocket() ? SIGNAL_MS : 0);
  }

  changed() {
    this.inOrder = null;
    emit("strokes", this);
  }

  signalled(news) {
    const layer = this.layers[Number(news.secret)];
    if (news.pings) this.ping(news);
    else if (this.held) this.held.push(news);
    else if (news.since === layer.turn) this.take(news);
    else if (news.turn > layer.turn) this.catchUp();
  }

  ping({ pings, secret }) {
    for (const ping of pings) emit("ping", { ...ping, secret, map: this.map });
  }

  take({ secret, since, turn, strokes }) {
    const layer = this.layers[Number(secret)];
    // An erased one comes without its look, which this page keeps for an undo if it has it.
    const fresh = strokes.map((row) => ({
      ...this.find({ key: row[0], secret }),
      ...Object.fromEntries(row.map((value, n) => [SENT[n], value])),
      secret,
    }));
    const startsOver = !since && layer.turn > 0;
    const onlyAdds = fresh.length < 50 && fresh.every((stroke) => stroke.made > layer.turn && this.stands(stroke));
    if (startsOver) layer.strokes.clear();
    for (const stroke of fresh.sort((a, b) => a.made - b.made)) layer.strokes.set(stroke.key, stroke);
    layer.turn = turn;
    if (!fresh.length && !startsOver) return;
    this.readTaps();
    if (startsOver || !onlyAdds) return this.changed();
    this.inOrder = null;
    for (const stroke of fresh) emit("stroke", { drawing: this, stroke });
  }

  async catchUp() {
    if (this.held) return void (this.asksAgain = true);
    [this.held, this.asksAgain] = [[], false];
    const answered = this.taps.filter((tap) => tap.isAnswered);
    const layers = await this.ask();
    for (const news of layers ?? []) {
      this.take(news);
      this.ping(news);
      if (news.since && !this.agrees(news)) [this.doubts, this.asksAgain] = [true, true];
    }
    if (layers) this.forgetTaps((tap) => answered.includes(tap));
    this.hasFailed = !layers;
    this.hasCome ||= Boolean(layers);
    const held = this.held;
    this.held = null;
    if (layers) held.forEach((news) => this.signalled(news));
    emit("caught-up", this);
    if (this.asksAgain) this.catchUp();
  }

  /** It does not after a backup is restored, or if erased strokes were cleared out before this page heard of it. */
  agrees({ secret, standing }) {
    return [...this.layers[Number(secret)].strokes.values()].filter((s) => !isErased(s.flips)).length === standing;
  }

  async ask() {
    const [open, secret] = this.layers.map((layer) => (this.doubts ? 0 : layer.turn));
    const address = `${seat}maps/${this.map}/strokes/?open=${open}${role === "mc" ? `&secret=${secret}` : ""}`;
    try {
      const response = await fetch(address, { signal: AbortSignal.timeout(open ? PATIENCE_MS : WHOLE_MS) });
      const { layers } = await response.json();
      this.doubts = false;
      return layers;
    } catch {
      return null;
    }
  }
}

hear("signal", (news) => (news.turn || news.pings) && drawings.get(news.map)?.signalled(news));
hear("done", ({ tap }) => drawings.get(tap.drawsOn)?.answered(tap));
hear("refused", ({ tap }) => drawings.get(tap.drawsOn)?.forgetTaps((each) => each === tap));
