#!/usr/bin/env python3
"""Times capturing and replaying the pages of a folder, whose canvases of 320x180 are made 1280x720.

Run it under a display, such as xvfb-run's, so that Chromium can draw with llvmpipe. For each page it prints how much
longer `capture` takes than Chromium takes to start and draw the page's first frame; and a replay's time on one thread,
divided by the page's frame time on llvmpipe with one thread; and the replay's peak memory.
"""
import argparse
import functools
import http.server
import json
import os
import queue
import re
import signal
import subprocess
import tempfile
import threading
import time
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import unquote

from timed_program import PEER_ENVIRONMENT, Case, Fragstep, print_row

# Reading a pixel makes the browser wait for the frame. The frames that are timed follow one another in one task, so
# that the browser's own compositing does not come between them.
TIMER = """<script>
let drawnOn;
for (const {prototype} of [WebGLRenderingContext, WebGL2RenderingContext]) {
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = prototype[name];
    if (draw) prototype[name] = function (...args) { drawnOn = this; return draw.apply(this, args); };
  }
}
const request = requestAnimationFrame;
const finish = (gl) => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
let waiting = [];
let drawn = 0;
async function frame(now) {
  const start = performance.now();
  const before = drawnOn;
  drawnOn = undefined;
  for (const callback of waiting.splice(0)) callback(now);
  for (let turn = 0; turn < 100; ++turn) await null; // p5.js draws after some awaits.
  if (drawnOn) ++drawn;
  if (drawnOn ??= before) finish(drawnOn);
  return (performance.now() - start) / 1000;
}
requestAnimationFrame = (callback) => waiting.push(callback);
request(async function tick(now) {
  await frame(now);
  if (drawn < FRAMES) return request(tick);
  const times = [];
  while (FRAMES > 1 && times.length < 15) times.push(await frame(now += 100));
  const driver = drawnOn.getParameter(drawnOn.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
  fetch('/report?' + encodeURIComponent(JSON.stringify({times, driver})));
});
</script>"""
BROWSER = ["chromium", "--no-first-run", "--disable-background-networking", "--disable-component-update",
           "--disable-sync", "--disable-quic", "--ignore-gpu-blocklist", "--enable-unsafe-swiftshader",
           "--window-size=1280,720"]
REPORTS: "queue.Queue[dict[str, Any]]" = queue.Queue()


class Site(http.server.SimpleHTTPRequestHandler):
    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        if path == "/report":
            REPORTS.put(json.loads(unquote(query)))
        if not path.endswith(".html"):
            return super().do_GET()
        page = Path(self.translate_path(path)).read_text()
        page = re.sub(r"\b180\b", "720", re.sub(r"\b320\b", "1280", page))
        if query:
            page = page.replace("<title>", TIMER.replace("FRAMES", query) + "<title>", 1)
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page.encode())

    def log_message(self, format: str, *args: Any) -> None:
        pass


def watch_frames(url: str, frames: int, *flags: str) -> tuple[float, dict[str, Any]]:
    """Returns the seconds from the browser's start to that many frames, and the page's report."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        words = [*BROWSER, *flags, f"--user-data-dir={profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        start = time.monotonic()
        with subprocess.Popen([*words, f"{url}?{frames}"], env=os.environ | PEER_ENVIRONMENT, start_new_session=True,
                              stderr=subprocess.DEVNULL) as browser:
            try:
                report = REPORTS.get(timeout=20)
                return time.monotonic() - start, report
            finally:
                os.killpg(browser.pid, signal.SIGKILL)


def measure(fragstep: Fragstep, url: str, file: Path) -> list[float]:
    loading, _ = watch_frames(url, 1, "--headless")
    start = time.monotonic()
    subprocess.run([fragstep.binary, "capture", url, "-o", file], check=True, capture_output=True)
    added = time.monotonic() - start - loading
    _, peer = watch_frames(url, 5, "--use-angle=gl")
    if "llvmpipe" not in peer["driver"]:
        raise RuntimeError(f"the browser draws with {peer['driver']}, and not with llvmpipe")
    replay, peak = fragstep.run("render", Case(file, []), "--threads", "1", "--repeat", "7")
    ours, theirs = median(replay["frame_seconds"]), median(peer["times"][5:])
    return [added, 1000 * ours, 1000 * theirs, ours / theirs, peak / 1e6]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fragstep", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", help="a regular expression for the pages' names")
    parser.add_argument("--rounds", type=int, default=3, help="of which the median is shown")
    parser.add_argument("--keep", type=Path, help="a folder to leave the captures in")
    options = parser.parse_args()
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Site, directory=str(options.folder)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    fragstep = Fragstep(options.fragstep.resolve())
    print_row("Page", ["Added s", "Replay ms", "llvmpipe ms", "Ratio", "MB"])
    with tempfile.TemporaryDirectory() as scratch:
        for page in sorted(options.folder.glob("*.html")):
            if re.search(options.only, page.name):
                url = f"http://127.0.0.1:{server.server_port}/{page.name}"
                file = Path(options.keep or scratch) / f"{page.stem}.capture"
                try:
                    rounds = [measure(fragstep, url, file) for _ in range(options.rounds)]
                    columns = zip(zip(*rounds), (1, 0, 0, 2, 0))
                    print_row(page.stem, [f"{median(values):.{digits}f}" for values, digits in columns])
                except queue.Empty:
                    print_row(page.stem, ["Chromium drew no frames for the timer"])


if __name__ == "__main__":
    main()
