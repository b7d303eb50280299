"""Real Chromium against `claimsift serve` in a process of its own."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from claimsift.newsroom.store import DeskFile, people
from tests.desk.browser import controls
from tests.desk.conftest import Client

CLAIMSIFT = [sys.executable, "-c", "from claimsift.cli import main; main()"]
DESKTOP, PHONE = {"width": 1440, "height": 900}, {"width": 390, "height": 844}
STARTING_SECONDS = 300
expect.set_options(timeout=60_000)


class Server:
    """It keeps its port when it is started again. `client` calls its API."""

    def __init__(self, library, *arguments, token=None, environment=()):
        self.library, self.port = library, 0
        self._arguments = [*arguments, *(["--token", token] if token else [])]
        self._environment = os.environ | dict(environment)
        self.start()
        description = httpx.get(f"{self.address}/openapi.json", trust_env=False, timeout=120)
        self.client = Client(self.address, description.json())
        self.client.headers.update({"x-api-key": token} if token else {})

    def start(self):
        log = self.library.with_suffix(".log")
        command = self._command("serve", "--port", self.port, *self._arguments)
        with log.open("w") as file:
            self._process = subprocess.Popen(command, stderr=file, env=self._environment)
        deadline = time.monotonic() + STARTING_SECONDS
        while not (found := re.search(r"http://127\.0\.0\.1:(\d+) ", log.read_text())):
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                pytest.fail(f"The desk did not start: {log.read_text()}")
            time.sleep(0.1)
        self.address, self.port = found[0].strip(), int(found[1])

    def stop(self):
        """As a power cut would."""
        self._process.kill()
        self._process.wait()

    def restart(self):
        self.stop()
        self.start()

    def run(self, *arguments):
        """Another command on the same library. Gives what it printed."""
        command = self._command(*arguments)
        done = subprocess.run(command, capture_output=True, text=True, env=self._environment)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def add_person(self, name):
        """Gives their secret, sooner than the command would."""
        with closing(DeskFile(self.library)) as file, file.writing() as db:
            return people.add(db, name)[1]

    def place(self, path):
        """The page's address for a view such as /library, or for a path of the API."""
        return f"{self.address}/#{path.removeprefix('/api/v1').replace('/sentences', '')}"

    def _command(self, *arguments):
        return [*CLAIMSIFT, *map(str, arguments), "--library", str(self.library)]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.close()
        self.stop()


@pytest.fixture(scope="package")
def browser():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        pytest.skip("needs chromium or google-chrome on the PATH")
    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    with sync_playwright() as playwright:
        # Chromium's sandbox does not start as root.
        sandboxed = not hasattr(os, "geteuid") or os.geteuid() != 0
        yield playwright.chromium.launch(
            executable_path=program, args=quiet, chromium_sandbox=sandboxed
        )


@pytest.fixture(scope="package")
def server(stocked, tmp_path_factory):
    """Shared, with no sign-in. Use transcripts and sources of your own, and leave it running."""
    with Server(shutil.copy(stocked, tmp_path_factory.mktemp("server") / "desk.db")) as server:
        yield server


@pytest.fixture(scope="package")
def team(stocked, tmp_path_factory):
    """Shared too, with the people Amal and Ben. Its `client` has the desk's own token."""
    library = shutil.copy(stocked, tmp_path_factory.mktemp("team") / "desk.db")
    with Server(library, token="the-token-of-the-whole-desk") as server:
        server.secrets = {name: server.add_person(name) for name in ("Amal", "Ben")}
        yield server


@pytest.fixture
def signed_in(team, new_page):
    """A page of a person of the `team`, which has not gone anywhere yet."""

    def signed_in(name, **options):
        page = new_page(**options)
        answer = page.request.post(f"{team.address}/session", data={"token": team.secrets[name]})
        assert answer.ok
        return page

    return signed_in


@pytest.fixture
def start_server():
    """For a test that needs other options or another library. It takes seconds."""
    with ExitStack() as running:
        yield lambda *arguments, **options: running.enter_context(Server(*arguments, **options))


@pytest.fixture
def new_page(browser):
    """A page in a browser profile of its own. A script error or an outside request fails a test."""
    faults = []

    def watch(request):
        if re.match(r"https?://(?!127\.0\.0\.1:)", request.url):
            faults.append(request)

    with ExitStack() as opened:

        def new_page(language="en", theme="light", phone=False):
            context = browser.new_context(
                viewport=PHONE if phone else DESKTOP,
                has_touch=phone,
                is_mobile=phone,
                locale=language,
                color_scheme=theme,
            )
            opened.enter_context(context)
            context.set_default_timeout(60_000)
            context.on("weberror", lambda fault: faults.append(fault.error))
            context.on("request", watch)
            context.expose_function("noteControl", controls.note)
            context.add_init_script(controls.WATCH)
            return context.new_page()

        yield new_page
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def hide():
    """Tells a page that its tab is hidden or shown. Headless Chromium never hides one itself."""

    def hide(page, hidden=True):
        page.evaluate(
            """value => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    return hide
