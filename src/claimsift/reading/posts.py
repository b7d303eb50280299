"""The JSON that Telegram and X export."""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from claimsift.reading.assembly import tidy
from claimsift.reading.dates import day_in
from claimsift.reading.drafts import Draft, Paragraph, Piece

_RETWEET = re.compile(r"RT (@\w+): ")


def telegram(whole: Any, _name: str) -> Draft | None:
    if not isinstance(whole, dict):
        return None
    chats = whole["chats"].get("list", []) if isinstance(whole.get("chats"), dict) else [whole]
    if not chats or not all("type" in chat and "messages" in chat for chat in chats):
        return None
    paragraphs = [each for chat in chats for each in _messages(chat)]
    return Draft(paragraphs, str(whole.get("name") or ""), continuous=False)


def _messages(chat: dict[str, Any]) -> Iterator[Paragraph]:
    for message in chat["messages"]:
        if message["type"] == "message":
            parts = [message["text"]] if isinstance(message["text"], str) else message["text"]
            text = "".join(part if isinstance(part, str) else part["text"] for part in parts)
            # What is forwarded was said by somebody else.
            speaker = message.get("forwarded_from", message.get("from"))
            day = day_in(message.get("date", ""))
            for line in text.splitlines():
                yield Paragraph([Piece(line)], speaker and str(speaker), date=day)


def x(whole: Any, _name: str) -> Draft | None:
    """An account's archive, or an answer of the API."""
    authors = {}
    if isinstance(whole, dict) and isinstance(tweets := whole.get("data"), list):
        if not tweets or not {"author_id", "edit_history_tweet_ids"} & {*tweets[0]}:
            return None
        users = whole.get("includes", {}).get("users", [])
        authors = {user["id"]: f"@{user['username']}" for user in users}
    elif isinstance(whole, list) and whole and isinstance(whole[0], dict):
        if not (isinstance(whole[0].get("tweet"), dict) or "full_text" in whole[0]):
            return None
        tweets = [each.get("tweet", each) for each in whole]
    else:
        return None
    paragraphs = []
    for tweet in tweets:
        text = tweet.get("note_tweet", {}).get("text") or tweet.get("full_text") or tweet["text"]
        text = tidy(html.unescape(text))
        handle = tweet.get("user", {}).get("screen_name")
        speaker = f"@{handle}" if handle else authors.get(tweet.get("author_id"))
        if retweet := _RETWEET.match(text):
            speaker, text = retweet[1], text[retweet.end() :]
        if text:
            day = _day(tweet.get("created_at", ""))
            paragraphs.append(Paragraph([Piece(text)], speaker, date=day))
    return Draft(paragraphs, rows=True, continuous=False)


def _day(written: str) -> str | None:
    with suppress(ValueError):
        return datetime.strptime(written, "%a %b %d %H:%M:%S %z %Y").date().isoformat()
    return day_in(written)
