"""The people of a desk and their sessions. Of a secret or a cookie only a hash is stored."""

import hashlib
import secrets
import unicodedata
from datetime import UTC, datetime, timedelta
from sqlite3 import Connection

from claimsift.errors import InputError
from claimsift.newsroom import limits
from claimsift.newsroom.records import Person
from claimsift.newsroom.store import announce, now


def hash_of(secret: str) -> str:
    """Secrets are 192 random bits, so neither a salt nor a slow hash would add anything."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def new_secret() -> str:
    """Hex, so that a double click selects all of it and no command line takes it for an option."""
    return secrets.token_hex(24)


def everybody(db: Connection) -> list[Person]:
    rows = db.execute("SELECT name, added, revoked FROM people ORDER BY rowid")
    return [Person(**row) for row in rows]


def exist(db: Connection) -> bool:
    """Revoked people count, or revoking the last one would open the desk to everybody."""
    return db.execute("SELECT 1 FROM people").fetchone() is not None


def named(db: Connection, name: str) -> Person | None:
    """Whatever the case and the spacing."""
    wanted = _plain(name).casefold()
    return next((person for person in everybody(db) if person.name.casefold() == wanted), None)


def add(db: Connection, name: str) -> tuple[str, str]:
    """Gives the name as it is stored, and the secret. A revoked person is let in again."""
    name = _plain(name)
    if not 0 < len(name) <= limits.NAME_CHARACTERS:
        raise InputError(f"Give a name of 1 to {limits.NAME_CHARACTERS} characters.")
    if known := named(db, name):
        if not known.revoked:
            raise InputError(
                f"{known.name} can sign in already. For a new secret, revoke them and add them "
                "again. For another person, give another name."
            )
        name = known.name
    secret = new_secret()
    db.execute(
        "INSERT INTO people VALUES (:name, :hash, :now, NULL) "
        "ON CONFLICT (name) DO UPDATE SET secret_hash = :hash, revoked = NULL",
        {"name": name, "hash": hash_of(secret), "now": now()},
    )
    announce(db, "people")
    return name, secret


def revoke(db: Connection, name: str) -> Person:
    """What they did stays theirs. Gives them as they were."""
    if not (person := named(db, name)):
        raise InputError(f"Nobody at this desk is called {name}. See `claimsift people list`.")
    db.execute(
        "UPDATE people SET secret_hash = NULL, revoked = coalesce(revoked, ?) WHERE name = ?",
        (now(), person.name),
    )
    db.execute("DELETE FROM sessions WHERE person = ?", (person.name,))
    announce(db, "people")
    return person


def forget(db: Connection, name: str) -> Person:
    """Revoked, and off the list too."""
    person = revoke(db, name)
    db.execute("DELETE FROM people WHERE name = ?", (person.name,))
    return person


def with_secret(db: Connection, secret: str) -> str | None:
    row = db.execute("SELECT name FROM people WHERE secret_hash = ?", (hash_of(secret),)).fetchone()
    return row["name"] if row else None


def start_session(db: Connection, cookie_hash: str, person: str | None) -> None:
    expires = datetime.now(UTC) + timedelta(seconds=limits.SESSION_SECONDS)
    db.execute("DELETE FROM sessions WHERE expires < ?", (now(),))
    db.execute(
        "INSERT INTO sessions VALUES (?, ?, ?)",
        (cookie_hash, person, expires.isoformat(timespec="seconds")),
    )


def in_session(db: Connection, cookie_hashes: tuple[str, str]) -> list[str | None]:
    """Whose sessions these are. None stands for the holder of the shared token."""
    rows = db.execute(
        "SELECT person FROM sessions WHERE cookie_hash IN (?, ?) AND expires >= ?",
        (*cookie_hashes, now()),
    )
    return [person for (person,) in rows]


def end_session(db: Connection, cookie_hashes: tuple[str, str]) -> None:
    db.execute("DELETE FROM sessions WHERE cookie_hash IN (?, ?)", cookie_hashes)


def _plain(name: str) -> str:
    """Without what cannot be seen, by which two people could have what looks like one name."""
    spaced = " ".join(unicodedata.normalize("NFKC", name).split())
    # Persian names need the joiners.
    seen = (c for c in spaced if unicodedata.category(c)[0] != "C" or c in "\u200c\u200d")
    return "".join(seen).strip()
