"""Who a request is from, by its token, its secret or its cookie."""

from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Self

from starlette.requests import HTTPConnection

from claimsift.desk.web.access import Access
from claimsift.messages import Message
from claimsift.newsroom.refusals import NotSignedIn
from claimsift.newsroom.store import DeskFile, people


def cookie_name(request: HTTPConnection) -> str:
    """Two desks on one computer would otherwise sign each other's users out."""
    return f"claimsift-{request.scope['server'][1]}"


@dataclass(frozen=True)
class Credentials:
    """They are held against the file at every use, since any program may revoke a person."""

    file: DeskFile
    access: Access
    secrets: tuple[str, ...] = ()
    cookie: str = ""

    @classmethod
    def of(cls, request: HTTPConnection) -> Self:
        state, headers = request.app.state, request.headers
        scheme, _, bearer = headers.get("authorization", "").partition(" ")
        secrets = headers.get("x-api-key", ""), bearer.strip() * (scheme.lower() == "bearer")
        cookie = request.cookies.get(cookie_name(request), "")
        return cls(state.desk.file, state.access, tuple(filter(None, secrets)), cookie)

    def person(self) -> str | None:
        """None for somebody who is let in without a name. Refuses whoever is not let in."""
        with self.file.glancing() as db:
            return self._person(db)

    def hold(self) -> bool:
        try:
            self.person()
        except NotSignedIn:
            return False
        return True

    def only(self, secret: str) -> Self:
        return replace(self, secrets=(secret,), cookie="")

    def sign_in(self, db: Connection, secret: str) -> str:
        """Gives the cookie: not the secret, since browsers show it to every port of a host."""
        person, cookie = self.only(secret)._person(db), people.new_secret()
        self.sign_out(db)
        own, shared = self._hashes(cookie)
        people.start_session(db, shared if person is None else own, person)
        return cookie

    def sign_out(self, db: Connection) -> None:
        people.end_session(db, self._hashes(self.cookie))

    def _person(self, db: Connection) -> str | None:
        for secret in self.secrets:
            if self.access.is_token(secret):
                return None
            if name := people.with_secret(db, secret):
                return name
        for name in people.in_session(db, self._hashes(self.cookie)):
            return name
        if self.access.locked or people.exist(db):
            raise NotSignedIn(Message("sign_in_needed"))
        return None

    def _hashes(self, cookie: str) -> tuple[str, str]:
        """A person's session outlasts a change of the shared token, and the token's do not."""
        return people.hash_of(cookie), people.hash_of(f"{cookie} {self.access.token or ''}")
