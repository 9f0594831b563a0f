#!/usr/bin/env python3
"""Uses build-windows/fragstep.exe under Wine, for what is particular to Windows. Needs a display and xdotool."""
import json
import os
import pty
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
START = ROOT / "build-windows/start"
WINDOW = ("search", "--onlyvisible", "--class", "fragstep")
SHADER = '#include "库/gain.glsl"\r\nvoid main() {\r\n  float x = gl_FragCoord.x * gain;\r\n' \
         '  gl_FragColor = vec4(x);\r\n}\r\n'


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


def eventually(read, holds):
    deadline = time.monotonic() + 30
    while not holds(found := read()):
        assert time.monotonic() < deadline, f"it is still {found!r}"
        time.sleep(0.1)


def xdotool(*words):
    return subprocess.run(["xdotool", *words], capture_output=True, encoding="utf-8").stdout


def setUpModule():
    # A Wine that is already running would keep its display and its user's settings.
    prefix = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(prefix.cleanup)
    unittest.addModuleCleanup(subprocess.run, ["wineserver", "-w"])
    os.environ["WINEPREFIX"] = prefix.name
    subprocess.run([START, "--version"], check=True)


class WindowsTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name, "мои шейдеры é")
        (self.folder / "库").mkdir(parents=True)
        self.include = self.folder / "库/gain.glsl"
        self.include.write_text("const float gain = 2.0;\n")
        self.shader = self.folder / "波 wave.frag"
        self.shader.write_bytes(SHADER.encode())

    def start(self, *words):
        process = subprocess.Popen([START, *words], stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=self.folder)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process

    def output_of(self, *words):
        return subprocess.run([START, *words], stdout=subprocess.PIPE, check=True, cwd=self.folder).stdout

    def test_paths_of_any_script_and_a_save_over_an_old_file(self):
        saved = self.folder / "след.json"
        saved.write_text("old")
        self.output_of("trace", on_windows(self.shader), "--pixel", "3,1", "-o", on_windows(saved))
        self.assertIn(b"x = 7", self.output_of("trace", saved.name, "--format", "text"))
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"库", self.shader.name, saved.name})

    def test_the_standard_streams_are_binary(self):
        text = b"// \x1a ends a text stream\nvoid main() { gl_FragColor = vec4(1); }"
        picture, _ = self.start("render", "-", "-o", "-").communicate(text)
        self.assertTrue(picture.startswith(b"\x89PNG\r\n\x1a\n"))

    def test_the_opengl_runner_agrees(self):
        self.output_of("compare", "sample:rainbow", "--size", "32x32")

    def test_the_debug_adapter_stops_at_a_breakpoint(self):
        adapter = self.start("dap")

        def ask(command, **arguments):
            body = json.dumps({"seq": 1, "type": "request", "command": command, "arguments": arguments}).encode()
            adapter.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            adapter.stdin.flush()

        def awaited(key, name):
            while True:
                length = int(adapter.stdout.readline().split(b":")[1])
                self.assertEqual(adapter.stdout.readline(), b"\r\n")
                message = json.loads(adapter.stdout.read(length))
                self.assertNotEqual(message.get("success"), False, message)
                if message.get(key) == name:
                    return message.get("body")

        path = on_windows(self.shader).replace("Z:", "z:")  # As VS Code spells it.
        ask("initialize", adapterID="fragstep")
        ask("launch", program=path, pixel="3,1", stopOnEntry=False)
        awaited("event", "initialized")
        ask("setBreakpoints", source={"path": path}, breakpoints=[{"line": 4}])
        ask("configurationDone")
        stop = awaited("event", "stopped")
        self.assertEqual(stop["reason"], "breakpoint")
        ask("stackTrace", threadId=stop["threadId"])
        frame = awaited("command", "stackTrace")["stackFrames"][0]
        self.assertEqual((frame["line"], frame["source"]["path"]), (4, path))
        ask("evaluate", expression="x == 7.0", frameId=frame["id"])
        self.assertEqual(awaited("command", "evaluate")["result"], "true")

    def test_control_c_ends_a_long_run_and_leaves_the_old_file(self):
        self.shader.write_text("void main() { float x = gl_FragCoord.x; for (int i = 0; i < 100000; ++i) x = sin(x);"
                               " gl_FragColor = vec4(x); }")
        picture = self.folder / "a.png"
        picture.write_text("old")
        keyboard, console = pty.openpty()
        process = subprocess.Popen(["setsid", "--ctty", START, "render", self.shader.name, "--size", "4000x4000",
                                    "--threads", "1", "-o", "a.png"],
                                   stdin=console, stdout=console, stderr=console, cwd=self.folder)
        self.addCleanup(process.kill)
        times = Path(f"/proc/{process.pid}/stat")
        eventually(times.read_text, lambda line: int(line.split()[13]) > os.sysconf("SC_CLK_TCK"))
        os.write(keyboard, b"\x03")
        self.assertEqual(process.wait(30), 0xC000013A & 0xff)  # STATUS_CONTROL_C_EXIT
        self.assertEqual(picture.read_text(), "old")

    def test_the_window_steps_reloads_and_saves(self):
        def shows(title):
            eventually(lambda: xdotool(*WINDOW, "getwindowname"), lambda name: title in name)

        window = self.start(on_windows(self.shader), "--pixel", "3,1")
        shows("波 wave.frag - pixel 3,1 - main, 波 wave.frag:3")
        xdotool(*WINDOW, "windowfocus", "--sync")
        xdotool("key", "F10")
        shows("wave.frag - pixel 3,1 - main, 波 wave.frag:4")
        self.include.write_text("const float gain = ;\n")
        shows("errors")
        xdotool("key", "ctrl+2", "ctrl+Home", "slash", "slash", "Return")
        shows("wave.frag*")
        xdotool("key", "ctrl+s")
        eventually(self.shader.read_bytes, lambda saved: saved == b"//\r\n" + SHADER.encode())
        xdotool("key", "ctrl+q")
        self.assertEqual(window.wait(30), 0)
        prefix = Path(os.environ["WINEPREFIX"])
        self.assertTrue(list(prefix.glob("drive_c/users/*/AppData/Roaming/fragstep/settings.json")))


if __name__ == "__main__":
    unittest.main()
