// What the buttons, the keys and the pointer do.

const KEYS = { ArrowRight: "next", PageDown: "next", " ": "next", ArrowLeft: "back", PageUp: "back", Escape: "close", p: "play", f: "full", y: "tool:turn", w: "tool:whatif", t: "tool:trace", c: "tool:code", 1: "level:0", 2: "level:1", 3: "level:2" };

class Player extends Screen {
  tell(...content) {
    this.part.tip.replaceChildren(...content);
    this.part.tip.hidden = false;
  }

  async copy(text, done) {
    try { await navigator.clipboard.writeText(text), this.tell(done); }
    catch { this.tell("Copy this:", make("textarea", { value: text, readOnly: true, ariaLabel: "Text to copy" })), this.part.tip.lastChild.select(); }
  }

  count(right) {
    const { at, tab } = this.aside ?? this.frame;
    if (this.counted === at) return; // only the first try counts
    this.counted = at;
    const tally = (this.tally[tab] ??= { right: 0, asked: 0 });
    tally.asked += 1;
    tally.right += right;
  }

  tick() {
    clearTimeout(this.playing);
    this.playing = setTimeout(() => {
      if (this.index >= this.last && !this.deck.running) return this.do("play");
      if (this.frame) this.go(this.level, this.index + 1);
      if (this.root.isConnected) this.tick();
    }, (this.level === 2 ? 700 : 2400) / SPEEDS[this.speed]);
  }

  do(command) {
    const [action, value] = command.split(":");
    const { deck, frame, part } = this;
    const here = () => this.go(this.level, this.index, true);
    const menu = action === "more" && part.menu.hidden;
    this.control("more").setAttribute("aria-expanded", !(part.menu.hidden = !menu));
    part.tip.hidden = this.used = true;
    const actions = {
      next: () => (this.question && this.frame ? actions.reveal() : this.go(this.level, this.index + !this.aside?.question)),
      back: () => this.go(this.level, this.index - !this.aside),
      close: () => this.go(this.level, this.index),
      level: () => ((this.hop = +value === this.level ? undefined : +value), actions.close()),
      tab: () => frame?.tabs[value] && this.go(...frame.tabs[value]),
      onward: () => frame?.onward && this.go(...frame.onward),
      play: () => (this.playing ? (this.playing = clearTimeout(this.playing)) : (this.tick(), this.go(this.level, this.index < this.last ? this.index + 1 : 0)), here()),
      speed: () => (this.control("speed").textContent = `${SPEEDS[(this.speed = (this.speed + 1) % SPEEDS.length)]}×`),
      full: () => (document.fullscreenElement ? document.exitFullscreen() : this.host.requestFullscreen()),
      tool: () => {
        if (this.control(command).hidden) return;
        this.tools.delete(value) || this.tools.add(value);
        this.tools.delete({ whatif: "trace", trace: "whatif" }[value]);
        if (this.send && ["turn", "code"].includes(value) && this.tools.has(value)) this.frames.clear(), (this.waiting = this.waiting?.action ? this.waiting : null);
        this.refocus = this.tools.has(value) && value !== "code" && this.byKey;
        actions.close();
      },
      reveal: (right = false) => (this.seen.add((this.aside ?? frame).at), (this.verdict = { right }), here()),
      check: () => {
        const given = readAnswer(this.root);
        const words = given ? judge(this.question, given) : "Choose an answer, or fill in every box, first.";
        if (given) this.count(!words);
        if (words) (this.verdict = { words }), here();
        else actions.reveal(true);
      },
      practise: () => ((this.verdict = null), this.ask({ practise: +value, round: (this.round = (this.round ?? 0) + 1) })),
      pins: () => this.ask({ pins: true }),
      halt: () => this.ask({ halt: true }),
      link: () => (deck.link ? this.copy(`${location.origin}${deck.home}?${deck.link}&at=${frame.at}${value ? "&settings=hidden" : ""}`, "The link is copied.") : this.tell(deck.no_link)),
      script: () => this.copy(deck.script, "The script is copied. It repeats this exact run."),
      save: () => saveStep(this.root, `gaviz-${frame.at}`, value),
      terms: () => this.tell(make("dl", { tabIndex: 0 })) ?? Object.entries(deck.terms).forEach(([term, text]) => part.tip.firstChild.append(make("dt", { textContent: term }), make("dd", { textContent: text }))),
    };
    actions[action]?.();
  }

  activate(element) {
    const { do: command, term, pick: choice, act, cycle: options } = element.dataset;
    if (command) this.do(command);
    else if (term) this.tell(make("b", { textContent: `${term}: ` }), this.deck.terms[term]);
    else if (choice) pick(this.root, element), (this.verdict = null), this.paint();
    else if (options) cycle(element);
    else if (act) this.ask({ panel: +Boolean(element.closest('[data-part="right"]')), act: +act, cell: element.cell ?? [0, 0], aside: this.aside?.about });
  }

  key(event) {
    const at = event.composedPath()[0], key = event.key, inside = this.root.contains(at);
    if (document.gavizPlayer !== this || !this.deck || event.ctrlKey || event.metaKey || event.altKey) return;
    const clicker = key.startsWith("Page"), answering = inside && at.matches(".blank input, [data-pick]");
    const typing = at.closest?.('input:not([type="range"]), textarea, [contenteditable], [role="listbox"], [role="dialog"], [role="slider"], [role="tab"], [role="grid"], canvas');
    const pressable = at.matches?.(":is(button, a, summary, [data-tool], [data-pick]):focus-visible");
    const letterless = /^[a-z]$/.test(key) && this.question?.answer.every(Number.isFinite); // then a letter is a command
    this.byKey = true;
    if (answering && key === "Enter") this.do("check");
    else if (answering && key === " ") at.dataset.pick ? pick(this.root, at) : advance(this.root, at);
    else if (inside && at.dataset.act && (key === "Enter" || key === " ")) this.activate(at);
    else if (inside && at.dataset.act && aimByKey(at, event));
    else if (typing && !clicker && !(answering && (key === "Escape" || letterless || (!at.value && key.startsWith("Arrow"))))) return;
    else if (KEYS[key] && !(key === " " && pressable) && !(key === "Escape" && !inside && !this.aside && this.part.tip.hidden && this.part.menu.hidden)) this.do(KEYS[key]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  listen() {
    const { root, part, host } = this;
    const on = (type, handle) => root.addEventListener(type, handle);
    const onKey = (event) => (root.isConnected ? this.key(event) : document.removeEventListener("keydown", onKey, true));
    document.addEventListener("keydown", onKey, true);
    for (const type of ["pointerdown", "focusin"]) on(type, () => (document.gavizPlayer = this));
    on("pointerdown", () => window.focus()); // in a notebook's frame, or the keys would go to the notebook
    // A click leaves the focus alone, so that space still means Next afterwards.
    on("mousedown", (event) => event.target.closest("button[data-do]") && (event.preventDefault(), root.contains(document.activeElement) || document.activeElement?.blur()));
    on("click", (event) => {
      const element = event.target.closest("[data-do], [data-term], [data-pick], [data-act], [data-cycle]");
      this.byKey = event.detail === 0;
      if (element?.dataset.act) aimAtPointer(element, event);
      if (element) this.activate(element);
      else if (!event.target.closest(".tip, .menu")) part.tip.hidden = part.menu.hidden = true;
    });
    on("pointermove", (event) => event.target.dataset.act && aimAtPointer(event.target, event));
    on("focusin", ({ target }) => target.dataset.act && aim(target, ...(target.cell ?? [0, 0])));
    for (const type of ["pointerout", "focusout"]) on(type, () => root.querySelector(".cursor")?.remove());
    on("input", ({ target }) => {
      if (target === part.scrub) this.go(this.level, +target.value);
      else if (target.maxLength === target.value.length) advance(root, target);
    });
    part.jump.onsubmit = (event) => {
      event.preventDefault();
      this.do("close");
      this.hop = this.level < 2 ? this.level : undefined;
      this.go(2, Math.ceil(part.jump[0].value / this.deck.stride));
    };
    const resize = () => {
      const full = document.fullscreenElement === host, narrow = host.clientWidth < 700;
      const room = (innerHeight - (full ? 0 : 44)) / 676;
      root.classList.toggle("narrow", narrow);
      root.style.zoom = narrow ? host.clientWidth / 560 : Math.min(host.clientWidth / 1280, Math.max(room, 0.55));
    };
    new ResizeObserver(resize).observe(host);
    addEventListener("resize", resize);
    host.classList.add("gv-host");
    resize();
  }
}
