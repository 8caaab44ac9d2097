"""A real JupyterLab on loopback, in headless Chromium."""

import contextlib
import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}


@contextlib.contextmanager
def chromium_page(width=1280, height=900, density=1):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        size = {"width": width, "height": height}
        page = browser.new_page(viewport=size, device_scale_factor=density)
        page.set_default_timeout(90_000)
        yield page
        browser.close()


@contextlib.contextmanager
def jupyterlab(folder, theme="JupyterLab Light"):
    """Serve a folder, and yield a function from a notebook's name to its address."""
    token = secrets.token_hex()
    with tempfile.TemporaryDirectory() as home:
        for name, values in (SETTINGS | {"apputils-extension/themes": {"theme": theme}}).items():
            path = Path(home, "lab/user-settings/@jupyterlab", f"{name}.jupyterlab-settings")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(values))
        options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser"]
        options += [f"--IdentityProvider.token={token}", "--LabApp.extension_manager=readonly"]
        places = {f"JUPYTER_{kind}_DIR": home for kind in ("CONFIG", "DATA", "RUNTIME")}
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *options],
            cwd=folder,
            env=os.environ | places,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            deadline = time.monotonic() + 90
            while not list(Path(home).glob("jpserver-*.html")):
                assert server.poll() is None and time.monotonic() < deadline, "no JupyterLab"
                time.sleep(0.1)
            time.sleep(0.5)
            port = json.loads(next(Path(home).glob("jpserver-*.json")).read_text())["port"]
            yield lambda name: f"http://127.0.0.1:{port}/lab/tree/{name}?reset&token={token}"
        finally:
            server.terminate()
            server.wait()


def command(page, name):
    page.evaluate("async name => { await window.jupyterapp.commands.execute(name) }", name)


def open_notebook(page, address):
    page.goto(address)
    page.wait_for_function(
        "() => window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
        " === 'idle'"
    )
    command(page, "application:toggle-left-area")


def run_all(page):
    command(page, "notebook:run-all-cells")


def cell(page, text):
    """The code cell whose source holds this text."""
    editor = page.locator(".cm-content", has_text=text)
    return page.locator(".jp-CodeCell", has=editor).first
