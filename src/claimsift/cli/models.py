"""`claimsift models`"""

from typing import Annotated

import typer

from claimsift.cli.console import say
from claimsift.cli.output import DATA, Output, format_option
from claimsift.errors import needs_extra

app = typer.Typer(help="See the models, or prepare them for offline use.", no_args_is_help=True)


@app.command("list")
def list_models(form: Annotated[str | None, format_option(DATA)] = None) -> None:
    """Show the models and whether each is ready to run offline."""
    from claimsift.reports.data import as_data
    from claimsift.reports.tables import table
    from claimsift.runtime.cache import cache_folder
    from claimsift.runtime.cards import card_fields, read_card, shipped_folders
    from claimsift.runtime.model import built

    out = Output(None, form, DATA)
    models = [
        {"name": f.name, "ready": built(read_card(f)).is_ready(), **card_fields(f)}
        for f in shipped_folders()
    ]
    if out.format != "table":
        out.write(as_data(out.format, models, ("name", "task", "languages", "ready")))
        return
    state = {True: "ready", False: "not fetched"}
    rows = (
        (m["name"], m["task"], ", ".join(m["languages"]), m["base"]["name"], state[m["ready"]])
        for m in models
    )
    out.write(table(("Model", "Task", "Languages", "Base", "State"), rows))
    say(f"Built models are kept in {cache_folder() / 'models'}")


@app.command()
def fetch(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[MODEL]...", help="Names or folders; all of ours unless given."),
    ] = None,
    speech: Annotated[
        str | None, typer.Option(metavar="SIZE", help="Also a Whisper model: tiny, base or small.")
    ] = None,
) -> None:
    """Download and build models now, so that later runs need no network."""
    from claimsift.checking.loading import folder_of
    from claimsift.runtime.cards import read_card, shipped_folders
    from claimsift.runtime.model import Model

    folders = list(map(folder_of, names) if names else shipped_folders())
    if "ranker" in (names or ()):  # Whoever asks for it means to rank offline, in any language.
        folders += shipped_folders("worthiness")
    for folder in dict.fromkeys(folders):
        say(f"{folder.name} is ready ({Model(read_card(folder)).precision}).")
    if speech:
        with needs_extra("speech", "A speech model"):
            from claimsift.reading.speech import models

            models.load(speech, lambda folder: None)
        say(f"The speech model {speech} is ready.")
