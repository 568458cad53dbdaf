// The chess clock. Time is read from timestamps, never counted in ticks, so it stays right
// however long the browser stops this script.
(() => {
  "use strict";

  const clock = document.querySelector(".clock");
  const sides = [...clock.querySelectorAll(".clock-side")];
  const pauseButton = clock.querySelector("[data-pause]");
  const resetButton = clock.querySelector("[data-reset]");
  const announcer = clock.querySelector("[data-announce]");
  const increment = clock.dataset.increment * 1000;
  const storageKey = `clock${location.search}`;
  const TENTHS_BELOW_MS = 20000;
  const secondsWithTenths = new Intl.NumberFormat(document.documentElement.lang, {
    minimumIntegerDigits: 2,
    minimumFractionDigits: 1,
  });

  // `left` is each side's time at the wall-clock moment `since`, which is null unless it runs.
  const newGame = () => ({
    left: sides.map((side) => side.dataset.minutes * 60000),
    moves: [0, 0],
    turn: null,
    since: null,
  });

  // Only this entry of the browser's history goes on with its game: setting the clock makes a new one.
  let game = (history.state?.wasOpen && restored()) || newGame();
  history.replaceState({ wasOpen: true }, "");
  save();
  let monotonicSince = performance.now();
  let wakeLock = null;
  let audio = null;

  // A phone may discard a sleeping tab and load it again.
  function restored() {
    try {
      return JSON.parse(sessionStorage.getItem(storageKey));
    } catch {
      return null;
    }
  }

  function save() {
    try {
      sessionStorage.setItem(storageKey, JSON.stringify(game));
    } catch {
      // Storage is switched off: the clock still runs.
    }
  }

  // The monotonic timer may stop during sleep, and the wall clock may be set back.
  const elapsed = () => Math.max(Date.now() - game.since, performance.now() - monotonicSince);
  const running = () => game.since !== null;
  const flagged = () => game.left.includes(0);
  const timeLeft = (side) =>
    Math.max(0, game.left[side] - (running() && side === game.turn ? elapsed() : 0));

  function stop() {
    if (!running()) return;
    game.left[game.turn] = timeLeft(game.turn);
    game.since = null;
    if (flagged()) soundFlag();
  }

  function start() {
    if (flagged()) return;
    game.since = Date.now();
    monotonicSince = performance.now();
  }

  function press(side) {
    if (game.turn !== null) {
      if (!running() || side !== game.turn) return;
      stop();
      if (flagged()) return changed();
      game.left[side] += increment;
      game.moves[side] += 1;
    }
    // Browsers allow sound only if it is prepared during a tap.
    if (window.AudioContext) (audio ||= new AudioContext()).resume().catch(() => {});
    game.turn = 1 - side;
    start();
    changed();
  }

  function togglePause() {
    if (game.turn === null) return;
    running() ? stop() : start();
    changed();
  }

  function reset() {
    if (!flagged() && !confirm(resetButton.dataset.confirm)) return;
    game = newGame();
    changed();
  }

  function soundFlag() {
    if (!audio) return;
    navigator.vibrate?.(400);
    const tone = new OscillatorNode(audio, { frequency: 660 });
    tone.connect(new GainNode(audio, { gain: 0.15 })).connect(audio.destination);
    tone.start();
    tone.stop(audio.currentTime + 0.4);
  }

  async function keepAwake() {
    try {
      if (running() && (!wakeLock || wakeLock.released)) {
        wakeLock = await navigator.wakeLock?.request("screen");
      }
      if (!running()) await wakeLock?.release();
    } catch {
      // Refused, as on a low battery: the screen may sleep, and the time stays right.
    }
  }

  // Rounded up, so that zero shows only when the flag has fallen.
  function formatTime(milliseconds) {
    const two = (number) => String(Math.floor(number)).padStart(2, "0");
    if (milliseconds < TENTHS_BELOW_MS) {
      const tenths = Math.ceil(milliseconds / 100);
      return `0:${secondsWithTenths.format(tenths / 10)}`;
    }
    const seconds = Math.ceil(milliseconds / 1000);
    const minutes = Math.floor(seconds / 60);
    const lead = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes % 60)}`;
    return `${lead}:${two(seconds % 60)}`;
  }

  function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
  }

  function show() {
    const phase =
      game.turn === null ? "ready" : flagged() ? "flagged" : running() ? "running" : "paused";
    clock.dataset.phase = phase;
    sides.forEach((side, index) => {
      side.classList.toggle("to-move", index === game.turn);
      const time = side.querySelector(".clock-time");
      setText(time, formatTime(timeLeft(index)));
      time.classList.toggle("long", time.textContent.length > "0:00.0".length);
      setText(side.querySelector("[data-moves]"), String(game.moves[index]));
    });
    setText(pauseButton, pauseButton.dataset.labels.split("|")[phase === "paused" ? 1 : 0]);
    setText(announcer, phase === "flagged" ? announcer.dataset.announce : "");
    pauseButton.disabled = phase === "ready" || phase === "flagged";
    resetButton.disabled = phase === "ready" || phase === "running";
  }

  function changed() {
    save();
    show();
    keepAwake();
  }

  function tick() {
    if (running() && timeLeft(game.turn) === 0) {
      stop();
      changed();
    }
    show();
  }

  sides.forEach((side, index) => {
    // On press, not release, like a real clock. A click with no pointer comes from a keyboard.
    side.addEventListener("pointerdown", () => press(index));
    side.addEventListener("click", (event) => event.detail === 0 && press(index));
    side.addEventListener("contextmenu", (event) => event.preventDefault());
  });
  pauseButton.addEventListener("click", togglePause);
  resetButton.addEventListener("click", reset);

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === " ") {
      event.preventDefault();
      document.activeElement.blur(); // or letting go would also click it
      if (!event.repeat) press(game.turn ?? 0);
    } else if (event.key.toLowerCase() === "p" && !event.repeat) {
      togglePause();
    }
  });

  document.addEventListener("visibilitychange", () => {
    tick();
    keepAwake();
  });

  setInterval(() => running() && tick(), 50);
  tick();
  keepAwake();
})();
