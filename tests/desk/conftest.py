"""Real servers on loopback. Every answer to their clients is held to the OpenAPI description."""

import json
import re
import shutil
import threading
from contextlib import closing, contextmanager

import httpx
import jsonschema
import pytest

from claimsift import Library
from claimsift.checking.models import Models
from claimsift.desk.desk import Desk
from claimsift.desk.web.access import Access, listening
from claimsift.desk.web.server import DeskServer
from claimsift.newsroom.store import DeskFile, people


class Client(httpx.Client):
    def __init__(self, address, description, **options):
        hooks = {"response": [self._hold_to_description]}
        super().__init__(
            base_url=address, timeout=120, trust_env=False, event_hooks=hooks, **options
        )
        self.address, self.description, self.answered = address, description, set()

    def upload(self, route, name, content, **options):
        return self.post(f"/api/v1/{route}", params={"name": name, **options}, content=content)

    def transcript(self, content, name="debate.txt"):
        """The path of the stored transcript."""
        job = self.upload("transcripts", name, content).raise_for_status().json()
        return f"/api/v1/transcripts/{job['transcript']}"

    def sentence(self, transcript, words):
        """The path of the first sentence that has these words."""
        sentences = self.get(transcript).json()["sentences"]
        return f"{transcript}/sentences/{next(s['index'] for s in sentences if words in s['text'])}"

    def events(self, **asked):
        with self.stream("GET", "/api/v1/events", **asked) as stream:
            event = {}
            for line in stream.iter_lines():
                field, _, value = line.partition(": ")
                event[field] = json.loads(value) if field == "data" else value
                if not line and "event" in event:
                    yield event
                    event = {}

    def _hold_to_description(self, response):
        method, path = response.request.method.lower(), response.request.url.path
        for template, operations in self.description["paths"].items():
            pattern = re.sub(r"\{\w+\}", "[^/]+", template.replace("{text}", "(?s:.+)"))
            if method in operations and re.fullmatch(pattern, path):
                content = operations[method]["responses"][str(response.status_code)].get("content")
                kind = response.headers.get("content-type", "").partition(";")[0]
                assert not content or kind in content or "*/*" in content
                if kind == "application/json" and content:
                    response.read()
                    schema = {**content[kind]["schema"], **self.description}
                    jsonschema.Draft202012Validator(schema).validate(response.json())
                if response.is_success:
                    self.answered.add((method, template))
                return


def add_person(library, name):
    """Gives their secret."""
    with closing(DeskFile(library)) as file, file.writing() as db:
        return people.add(db, name)[1]


@contextmanager
def running(library, token=None, port=0, models=None, **options):
    with (
        listening("127.0.0.1", port) as listener,
        Desk(library, models or Models(), **options) as desk,
    ):
        server = DeskServer(desk, Access.for_address("127.0.0.1", token, []), listener)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with Client(server.address, server.config.app.openapi()) as client:
                client.desk = desk
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def serving():
    return running


@pytest.fixture(scope="session")
def debate(examples):
    return (examples / "en/debate.txt").read_bytes()


@pytest.fixture(scope="session")
def stocked(examples, tmp_path_factory):
    """A library of the English example's sources. Work on a copy."""
    path = tmp_path_factory.mktemp("stocked") / "library.db"
    with Library(path) as library:
        library.add(examples / "en/sources")
    return path


@pytest.fixture
def library(stocked, tmp_path):
    return shutil.copy(stocked, tmp_path / "desk.db")


@pytest.fixture(scope="module")
def client(stocked, tmp_path_factory):
    with running(shutil.copy(stocked, tmp_path_factory.mktemp("desk") / "desk.db")) as client:
        yield client


@pytest.fixture
def own_client(library):
    """For a test that changes the library or starts from no transcripts."""
    with running(library) as client:
        yield client
