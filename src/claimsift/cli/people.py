"""`claimsift people`"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from claimsift.cli.console import say
from claimsift.cli.library_options import File
from claimsift.errors import InputError
from claimsift.reports.terminal import printable

if TYPE_CHECKING:
    from claimsift.newsroom.store import DeskFile

app = typer.Typer(help="Give people their own sign-in to the desk.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="NAME", help="As the others will see it.")]


@app.command()
def add(name: Name, library: File = None) -> None:
    """Print a new person's secret. From then on, everybody has to sign in to the desk."""
    from claimsift.newsroom.store import people

    with _opened(library, create=True) as file, file.writing() as db:
        name, secret = people.add(db, name)
    say(f"{name} signs in with this secret. It is not stored, so pass it on now.")
    print(secret)


@app.command("list")
def list_people(library: File = None) -> None:
    """List who can sign in, and who was revoked."""
    from claimsift.newsroom.store import people

    with _opened(library) as file, file.reading() as db:
        everybody = people.everybody(db)
    if not everybody:
        say("Nobody has a sign-in of their own. Add somebody with `claimsift people add NAME`.")
    for person in everybody:
        since = f"revoked {person.revoked[:10]}" if person.revoked else f"added {person.added[:10]}"
        print(f"{printable(person.name)}\t{since}")


@app.command()
def revoke(name: Name, library: File = None) -> None:
    """Void a person's secret and lock their windows, at once. What they did stays."""
    from claimsift.newsroom.store import people

    with _opened(library) as file, file.writing() as db:
        person = people.revoke(db, name)
    say(f"{person.name} can no longer sign in. Adding them again gives them a new secret.")


@app.command()
def remove(name: Name, library: File = None) -> None:
    """Revoke a person and take them off the list. With nobody on it, loopback needs no sign-in."""
    from claimsift.newsroom.store import people

    with _opened(library) as file, file.writing() as db:
        person, others = people.forget(db, name), people.exist(db)
    say(f"{person.name} was removed. The log still says what they did.")
    if not others:
        say("Nobody is left, so a desk on loopback without a token needs no sign-in.")


@contextmanager
def _opened(library: Path | None, create: bool = False) -> Iterator[DeskFile]:
    from claimsift.library.storage import default_path
    from claimsift.newsroom.store import DeskFile

    path = library or default_path()
    if not path.exists():
        if not create:
            raise InputError(f"There is no library at {path}. Give the desk's as --library.")
        say(f"Starting a new library at {path}.")
    with closing(DeskFile(path)) as file:
        yield file
