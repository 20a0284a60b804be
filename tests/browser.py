"""A real server and a real Chromium, for tests and benchmarks."""

import contextlib
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parent.parent
PLAYER = '[data-testid="player"]'
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]

# Text that leaves its panel, runs into other text, or does not fit its line.
FAULTS = """() => {
  const faults = [];
  for (const panel of document.querySelectorAll('.gv .panel')) {
    const frame = panel.getBoundingClientRect();
    const texts = [...panel.querySelectorAll('text')].map((text) => {
      const { left, right, top, bottom, height } = text.getBoundingClientRect();
      return { left, right, top: top + height * 0.27, bottom: bottom - height * 0.25, words: text.textContent };
    });
    texts.forEach((a, i) => {
      if (a.left < frame.left || a.right > frame.right || a.top < frame.top || a.bottom > frame.bottom) faults.push(`outside: ${a.words}`);
      for (const b of texts.slice(i + 1))
        if (Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1) faults.push(`overlap: ${a.words} / ${b.words}`);
    });
  }
  for (const line of document.querySelectorAll('.gv .words p, .gv h2, .gv > footer'))
    if (line.scrollWidth > line.clientWidth + 1) faults.push(`clipped: ${line.textContent}`);
  for (const caption of document.querySelectorAll('.gv .caption'))
    if (caption.firstElementChild.offsetHeight > caption.offsetHeight) faults.push(`too tall: ${caption.textContent}`);
  return faults;
}"""


def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def server(port=None, command=None, cwd=ROOT, log=subprocess.DEVNULL):
    """Yields the app's address and its process."""
    port = port or free_port()
    usual = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        "app.py",
        "--server.headless=true",
        f"--server.port={port}",
    ]
    process = subprocess.Popen(
        command or usual, cwd=cwd, stdout=log, stderr=log, stdin=subprocess.DEVNULL
    )
    address, direct = (
        f"http://127.0.0.1:{port}",
        urllib.request.build_opener(urllib.request.ProxyHandler({})),
    )
    try:
        for _ in range(1200):
            assert process.poll() is None, "the server ended"
            with contextlib.suppress(OSError):
                direct.open(f"{address}/_stcore/health", timeout=1).close()
                break
            time.sleep(0.025)
        yield address, process
    finally:
        process.kill()
        process.wait()


@contextlib.contextmanager
def launched():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=QUIET)


def new_page(browser, **options):
    """A page of 1280 × 720 that gathers script errors, and requests to any other machine."""
    usual = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}
    page = browser.new_context(**usual | options).new_page()
    page.set_default_timeout(30_000)
    page.errors, local = [], ("http://127.0.0.1:", "data:", "blob:", "file:")
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on(
        "request", lambda request: request.url.startswith(local) or page.errors.append(request.url)
    )
    return page


def at_step(page, step=None):
    shown = "[data-step]" if step is None else f'[data-step="{step}"]'
    page.wait_for_selector(f"{PLAYER}{shown}:not(.busy)")
