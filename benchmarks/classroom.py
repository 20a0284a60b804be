"""A full class on one server, on 127.0.0.1 only: python -m benchmarks.classroom

The learners are pages in one Chromium on the same machine, so the figures include its load.
"""

import os
import statistics
import time

import numpy as np
import psutil

from tests import browser
from tests.browser import at_step

LEARNERS, SECONDS, RUNS = 30, 120, 500
PRESETS = ("backpack", "truck", "tour")
# A step a second. Times every request for frames, from its sending to its reply.
LEARN = """() => {
  const player = document.gavizPlayer, { fetch, receive } = player;
  const sent = new Map();
  window.waits = [];
  player.fetch = () => {
    fetch.call(player);
    const id = player.waiting?.id;
    if (id && !sent.has(id)) sent.set(id, performance.now());
  };
  player.receive = (data) => {
    if (data.reply && data.reply === player.waiting?.id)
      waits.push(performance.now() - sent.get(data.reply));
    if (data.error) throw new Error(data.error);
    receive.call(player, data);
  };
  const start = () => (window.pace = setInterval(() => player.do("next"), 1000));
  setTimeout(start, 1000 * Math.random());
}"""


def megabytes(process):
    """The server with its workers. Pages that they share count once, where that is known."""
    family = [process, *process.children(recursive=True)]
    sizes = [each.memory_full_info() for each in family]
    return sum(getattr(size, "pss", size.rss) for size in sizes) / 1e6


def learner(chromium, address):
    page = browser.new_page(chromium)
    page.goto(address)
    page.get_by_text("Every decision").wait_for(timeout=120_000)
    at_step(page)
    return page


def full_class(chromium, address, process):
    pages = [
        learner(chromium, f"{address}/?preset={PRESETS[seed % 3]}&seed={seed}&step=0")
        for seed in range(LEARNERS)
    ]
    for page in pages:
        page.evaluate(LEARN)
    tuner, seed, peak, began = browser.new_page(chromium), 0, 0.0, time.monotonic()
    while time.monotonic() - began < SECONDS:
        if not seed or tuner.get_by_text("The whole run").count():  # so that one is always tuning
            seed += 1
            tuner.goto(f"{address}/?preset=tuning&problem.split={seed}")
        peak = max(peak, megabytes(process))
        tuner.wait_for_timeout(2_000)
    waits = [wait for page in pages for wait in page.evaluate("clearInterval(pace), waits")]
    steps = [int(page.get_attribute(browser.PLAYER, "data-step")) for page in pages]
    errors = sum(len(page.errors) + page.get_by_role("alert").count() for page in pages)
    print(f"{LEARNERS} learners reached steps {min(steps)} to {max(steps)}; {errors} errors")
    print(
        f"{len(waits)} requests: median {statistics.median(waits):.0f} ms,"
        f" p95 {np.quantile(waits, 0.95):.0f} ms (target 500)"
    )
    print(f"The server and its workers took at most {peak:.0f} MB (target 1,000)")
    for page in [*pages, tuner]:
        page.context.close()


def many_runs(chromium, address, process):
    page, sizes = learner(chromium, f"{address}/?preset=truck"), []
    page.get_by_role("button", name="Settings").click()
    for seed in range(1, RUNS + 1):
        page.get_by_role("spinbutton", name="Seed").fill(str(1000 + seed))
        page.keyboard.press("Enter")
        page.wait_for_url(f"**seed={1000 + seed}&**")
        if seed % 100 == 0:
            sizes.append(f"{megabytes(process):.0f}")
    print(f"Memory after each 100 of {RUNS} different runs: {', '.join(sizes)} MB")


if __name__ == "__main__":
    os.environ["GAVIZ_CLASSROOM"] = "1"  # its limits, but not its open address
    for trial in (full_class, many_runs):
        with browser.launched() as chromium, browser.server() as (address, server):
            trial(chromium, address, psutil.Process(server.pid))
