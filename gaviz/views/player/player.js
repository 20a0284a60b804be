// Holds a window of frames and shows one. `send` asks Python for more; without it, all are here.

const AHEAD = 40, BEHIND = 6, KEPT = 240, SPEEDS = [1, 2, 4, 16, 0.5];
const make = (name, properties) => Object.assign(document.createElement(name), properties);
const button = (label, action, className = "") => {
  const made = make("button", { textContent: label, className });
  made.dataset.do = action;
  return made;
};

class Screen {
  constructor(host, send) {
    this.root = host.appendChild(make("div", { className: "gv", innerHTML: SHELL }));
    this.root.dataset.testid = "player";
    this.part = Object.fromEntries([...this.root.querySelectorAll("[data-part]")].map((e) => [e.dataset.part, e]));
    Object.assign(this, { host, send, frames: new Map(), tools: new Set(), seen: new Set(), tally: {}, speed: 0, sent: 0 });
    this.name = Math.random().toString(36).slice(2);
    this.listen();
    if (!document.gavizPlayer?.root.isConnected) document.gavizPlayer = this;
  }

  receive({ deck, frames, reply, cue, show, aside, error, tip }) {
    const mine = this.waiting && reply === this.waiting.id;
    if (mine) this.waiting = null;
    if (deck.id !== this.deck?.id || deck.version !== this.deck.version) {
      const old = this.deck;
      const following = old?.running && deck.id === old.id && this.level === 2 && this.index === old.levels[2].count - 1;
      if (deck.id !== old?.id) (this.aside = null), this.seen.clear();
      if (following) this.index = deck.levels[2].count - 1;
      this.frames.clear();
      this.deck = deck;
      this.dress();
    }
    this.deck = deck;
    if (!reply || mine) for (const [key, frame] of Object.entries(frames ?? {})) this.frames.set(key, frame);
    if (cue && cue.id !== this.cue) {
      // A place that came from the address is old news to a player that is already showing.
      const place = JSON.parse(recall(`place ${cue.id}`)) ?? cue.show;
      if (!(cue.once && this.cue)) [this.level, this.index] = place;
      this.cue = cue.id;
    }
    if (mine && show) ([this.level, this.index] = show), (this.aside = null);
    if (mine && aside) this.aside = aside;
    if (mine && (error || tip)) this.tell(error || tip);
    this.go(this.level, this.index, true);
  }

  dress() {
    const { title, tabs, levels, live, tools, link, script, id } = this.deck;
    this.part.title.textContent = title;
    this.part.unit.textContent = levels.at(-1).name.toLowerCase();
    this.part.tabs.replaceChildren(...tabs.map((name, i) => button(name, `tab:${i}`)));
    this.part.levels.replaceChildren(...levels.map(({ name }, i) => button(name, `level:${i}`)));
    const offered = tools ?? ["turn", "code", "whatif", "trace"];
    for (const tool of ["turn", "code", "whatif", "trace"]) this.control(`tool:${tool}`).hidden = !offered.includes(tool) || (!live && ["whatif", "trace"].includes(tool));
    for (const action of ["link", "link:plain"]) this.control(action).hidden = link === undefined;
    this.control("script").hidden = !script;
    if (!this.dressed) for (const tool of this.deck.on ?? []) this.tools.add(tool);
    this.root.dataset.run = this.dressed = id;
  }

  control(action) { return this.root.querySelector(`[data-do="${action}"]`); }
  get last() { return this.deck.levels[this.level].count - 1; }
  get frame() { return this.frames.get(`${this.level}:${this.index}`); }

  go(level, index, stay = false) {
    this.level = level;
    this.index = Math.min(Math.max(index, 0), this.last);
    if (!stay) (this.aside = this.verdict = null), (this.part.tip.hidden = true);
    if (this.frame && this.hop !== undefined) {
      const [target, hopped] = [this.hop, this.frame.zoom[this.hop]];
      this.hop = undefined;
      return this.go(target, hopped);
    }
    if (this.frame) this.paint();
    this.root.classList.toggle("busy", !this.frame || Boolean(this.action || this.waiting?.action));
    this.fetch();
  }

  // One request at a time, each with an absolute position, so that none can be lost or overtaken.
  fetch() {
    if (!this.send || this.waiting) return;
    const missing = (from, count, by) => Array.from({ length: count }, (_, i) => from + i * by).filter((i) => i >= 0 && i <= this.last && !this.frames.has(`${this.level}:${i}`));
    const ahead = missing(this.index, AHEAD, 1), behind = missing(this.index - 1, 3 * BEHIND, -1);
    const soon = ahead[0] < this.index + AHEAD / 2 || behind[0] >= this.index - BEHIND;
    const near = [...ahead, ...behind].sort((a, b) => Math.abs(a - this.index - 6) - Math.abs(b - this.index - 6));
    const want = !this.frame ? [this.index] : this.deck.running ? [] : [...new Set([...missing(this.index + 1, 3, 1), ...near])];
    const settle = !this.deck.running && this.deck.unsettled && this.frame && !soon;
    clearTimeout(this.timer);
    if (!(this.action || settle || this.due || (soon && want.length))) {
      if (this.deck.running) this.timer = setTimeout(() => ((this.due = true), this.fetch()), 400);
      return;
    }
    const { level, index, action, tools } = this;
    const poll = this.due || !this.frame;
    this.waiting = { id: `${this.name}.${++this.sent}`, level, index, want: this.due ? [index] : want, action, settle, poll, follow: level === 2 && index === this.last, questions: tools.has("turn"), source: tools.has("code") };
    this.action = this.due = null;
    const post = () => {
      if (!this.waiting || !this.root.isConnected) return;
      this.send({ ...this.waiting, sent: Date.now() });
      this.timer = setTimeout(post, 2500); // the connection may have dropped
    };
    post();
    if (this.frames.size > KEPT) for (const key of this.frames.keys()) if (!key.startsWith(`${level}:`) || Math.abs(key.slice(2) - index) > 2 * AHEAD) this.frames.delete(key);
  }

  ask(action) {
    this.action = action;
    this.go(this.level, this.index, true);
  }

  get question() {
    const shown = this.aside ?? this.frame;
    const open = (this.aside || this.tools.has("turn")) && !this.seen.has(shown?.at) && !this.playing;
    return open ? shown?.question : null;
  }

  paint() {
    const { part, frame, aside, question, tools, root } = this;
    const shown = question ?? aside ?? frame;
    const code = tools.has("code") && !question && !aside && frame.code;
    const panels = [code || shown.panels[0], shown.panels[1] ?? frame.panels[1]];
    const key = `${this.level}:${this.index}`;
    if (panels.some((panel, i) => panel !== this.panels?.[i]) || key !== this.painted) {
      const before = places(root), focused = root.querySelector(".stage").contains(document.activeElement);
      [part.left, part.right].forEach((panel, i) => { if (panels[i] !== this.panels?.[i] || question) panel.innerHTML = panels[i]; });
      // When steps come faster than a glide, show each at once.
      if (this.panels && performance.now() - this.paintedAt > 120) glide(root, before, this.playing ? SPEEDS[this.speed] : 1);
      Object.assign(this, { panels, painted: key, paintedAt: performance.now(), refocus: (focused && this.byKey) || (question && document.gavizPlayer === this && this.used) });
    }
    const tool = tools.has("whatif") ? "whatif" : "trace";
    for (const target of root.querySelectorAll("[data-tool]")) {
      target.classList.toggle("on", ["always", tool].includes(target.dataset.tool));
      target.setAttribute("tabindex", target.dataset.tool === "always" || tools.has(target.dataset.tool) ? 0 : -1);
    }
    const hint = !question && !aside && (tools.has("whatif") ? this.deck.fixed || frame.hint || "Nothing is decided in this step. Go on to a parent, a cut or a mutation." : tools.has("trace") && "Click an individual for its family tree, or a gene for its path.");
    this.write(part.say, (this.verdict?.right ? '<b class="good em">Right.</b> ' : "") + shown.say);
    this.write(part.note, this.verdict?.words || hint ? make("b", { className: this.verdict?.words ? "bad" : "hint", textContent: this.verdict?.words || hint }).outerHTML : shown.note);
    this.chrome(question);
    [part.say, part.note].forEach(fitLine);
    const grid = !aside && root.querySelector('.stage [data-grid][tabindex="0"]:not([data-grid="1 1"])');
    if (this.refocus) (grid || root.querySelector('.stage :is(input, [tabindex="0"]:not(.source))'))?.focus({ preventScroll: true });
    this.refocus = false;
    Object.assign(root.dataset, { step: this.index, zoom: this.level, tool: tools.has(tool) ? tool : "", asking: Boolean(question) });
    remember(`place ${this.cue}`, JSON.stringify([this.level, this.index]));
    clearTimeout(this.addressing);
    // Browsers limit how often the address may change.
    const address = () => root.isConnected && history.replaceState(history.state, "", `?${this.deck.address}&zoom=${this.deck.levels[this.level].name.toLowerCase()}&step=${this.index}`);
    if (this.deck.address) performance.now() - (this.addressed ?? -999) > 350 ? (address(), (this.addressed = performance.now())) : (this.addressing = setTimeout(address, 120));
  }

  write(line, html) { if (line.shown !== html) line.innerHTML = line.shown = html; }

  chrome(question) {
    const { part, frame, aside, tools, deck, tally } = this;
    const press = (element, on) => element.setAttribute("aria-pressed", Boolean(on));
    part.where.textContent = aside?.question ? "practice" : frame.where;
    [...part.tabs.children].forEach((tab, i) => {
      press(tab, i === (aside?.tab ?? frame.tab));
      tab.disabled = !frame.tabs[i];
      tab.title = tally[i] ? `${tally[i].right} of ${tally[i].asked} right at the first try` : "";
      tab.dataset.tally = tools.has("turn") && tally[i] ? `${tally[i].right}/${tally[i].asked}` : "";
    });
    [...part.levels.children].forEach((level, i) => press(level, i === this.level));
    for (const tool of ["turn", "whatif", "trace", "code"]) press(this.control(`tool:${tool}`), tools.has(tool));
    Object.assign(part.scrub, { max: this.last, value: this.index });
    part.scrub.style.setProperty("--done", `${(100 * this.index) / (this.last || 1)}%`);
    part.count.textContent = `${this.level < 2 ? "step " : ""}${this.index.toLocaleString("en")} of ${this.last.toLocaleString("en")}`;
    this.control("back").disabled = this.index === 0 && !aside;
    this.control("next").disabled = this.index === this.last && !question && !aside;
    this.control("onward").disabled = !frame.onward;
    this.control("play").textContent = this.playing ? "Pause" : "Play";
    const weakest = Object.keys(tally).sort((a, b) => tally[a].right / tally[a].asked - tally[b].right / tally[b].asked)[0];
    const extras = [
      question && button("Show me", "reveal"),
      question && button("Check", "check", "primary"),
      !question && tools.has("turn") && deck.live && weakest && button(`Practise your weakest: ${deck.tabs[weakest]}`, `practise:${weakest}`),
      !question && !aside && deck.pins > 0 && button(`Your pins: ${deck.pins}`, "pins"),
      !question && !aside && tools.has("code") && deck.script && button("Copy as Python", "script"),
      aside && !question && button("Close", "close"),
      deck.running && button(`Stop (${deck.running})`, "halt"),
    ].filter(Boolean);
    const [old, fresh] = [[...part.extras.children], extras].map((all) => all.map((extra) => extra.dataset.do).join());
    if (old !== fresh) part.extras.replaceChildren(...extras);
    else extras.forEach((extra, i) => (part.extras.children[i].textContent = extra.textContent));
  }
}

// Storage may be switched off, and then nothing is remembered.
function remember(key, value) {
  try { sessionStorage.setItem(`gaviz ${key}`, value); } catch {}
}
function recall(key) {
  try { return sessionStorage.getItem(`gaviz ${key}`); } catch { return null; }
}
