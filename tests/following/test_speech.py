"""Folders, and what is followed as speech."""

import os
import shutil

import pytest

import claimsift
from claimsift.errors import ClaimsiftError, InputError
from claimsift.following import Follower, folders

SAID = "MAYOR: We built 4,000 homes last year."
MP3 = b"ID3\x03" + bytes(50)


class Received(list):
    failure = None

    def __call__(self, speech):
        if self.failure:
            raise self.failure
        self.append((speech, speech.path.read_bytes()))


@pytest.fixture
def received():
    return Received()


@pytest.fixture
def follower(library, received):
    return Follower(library._collection, received)


def written(path, text, long_ago=True):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    if long_ago:
        os.utime(path, (1e9, 1e9))
    return path


def test_a_folder_of_sources_is_mirrored_unless_it_goes(library, tmp_path):
    folder = tmp_path / "sources"
    first, second = (written(folder / name, "Rents rose.") for name in ("a.txt", "b.txt"))
    written(folder / "broken.pdf", "No PDF.")
    update = library.follow(folder)
    assert (update.added, "broken.pdf" in update.problems[0]) == (2, True)
    written(first, "Rents fell by half.")
    second.unlink()
    (update,) = library.update(f"{folder}/")
    assert (update.added, update.changed, update.removed) == (0, 1, 1)
    shutil.rmtree(folder)
    assert library.update()[0].status == "failed"
    folder.mkdir()
    assert (library.update()[0].status, len(library.list())) == ("unchanged", 1)
    library.unfollow(folder)
    assert library.list() == []


def test_a_file_is_taken_once_it_is_no_longer_written(follower, received, tmp_path, monkeypatch):
    done = written(tmp_path / "in" / "done.txt", SAID)
    growing = written(tmp_path / "in" / "growing.txt", "MAYOR: We", long_ago=False)
    written(tmp_path / "in" / "later.mp3.part", "ID3")
    monkeypatch.setattr(folders, "wait", lambda *_: growing.write_text(SAID))
    follower.follow(done.parent, speech=True)
    assert follower.update()[0].waiting == 1
    monkeypatch.setattr(folders, "wait", lambda *_: None)
    follower.update()
    follower.update()
    taken = [(speech.path, speech.temporary, content.decode()) for speech, content in received]
    assert taken == [(done, False, SAID), (growing, False, SAID)]


def test_a_podcast_starts_with_its_newest_and_gives_each_once(site, make, follower, received):
    def publish(days, tracker):
        site.put("/play", MP3, "audio/mpeg")
        enclosure = '<guid>e{0}</guid><enclosure url="/play?e={0}&t={1}" type="audio/mpeg"/>'
        episodes = ((f"/notes/{day}", day, enclosure.format(day, tracker)) for day in days)
        return site.put("/podcast", make.rss(*episodes))

    follower.follow(feed := publish([5, 4, 3, 2, 1], "a"), speech=True)
    follower.update()
    publish([6, 5, 4, 3, 2], "b")
    follower.update()
    assert [speech.date[-1] for speech, _ in received] == ["3", "4", "5", "6"]
    speech, content = received[-1]
    assert (content, speech.path.suffix, speech.url) == (MP3, ".mp3", f"{site.url}/notes/6")
    assert (speech.title, speech.feed, speech.feed_title) == ("Item of 6 March", feed, "Town hall")
    with pytest.raises(InputError, match="followed as speech"):
        follower.follow(feed)


def test_an_item_is_seen_only_when_it_was_taken(site, make, library, follower, received):
    follower.follow(site.put("/rss", make.rss((site.article("/a", SAID), 1))), speech=True)
    assert Follower(library._collection).update() == []
    received.failure = ClaimsiftError("The desk is stopping.")
    with pytest.raises(ClaimsiftError, match="stopping"):
        follower.update()
    received.failure = InputError("It cannot be read.")
    assert follower.update()[0].problems == ("It cannot be read.",)
    received.failure = None
    assert [follower.update()[0].added for _ in range(2)] == [1, 0]
    assert library.list() == []


def test_the_archive_that_an_index_reveals_later_is_no_news(site, make, follower, received):
    def publish(*days):
        pages = ((site.article(f"/{day}", SAID), f"2025-03-{day}") for day in days)
        return site.put("/map", make.sitemap(*pages))

    follower.follow(publish(15), speech=True)
    follower.update()
    publish(16, 15, 14)
    follower.update()
    taken = [(speech.address[-2:], speech.date) for speech, _ in received]
    assert taken == [("15", None), ("16", None)]  # When a page changed is not when it was said.


def test_the_command_makes_transcripts_with_no_desk_running(site, make, cli):
    feed = site.put("/rss", make.rss((site.article("/speech", SAID), 1)))
    assert cli("library", "follow", feed, "--as", "speech").out == f"{feed}: 1 new.\n"
    assert "We built 4,000 homes" in repr(claimsift.digest())
