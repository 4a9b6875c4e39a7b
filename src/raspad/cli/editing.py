"""The commands that edit a variant's folder, and print its border corrections."""

import socket
import threading
import webbrowser
from pathlib import Path

import click

from raspad import RaspadError
from raspad.cli.common import FILE, example
from raspad.cli.terminal import say
from raspad.model.errors import VariantError
from raspad.variants.folder import BUNDLED, HOME, find_folder


@click.command(epilog=example("variant edit my-variant", "variant edit my-variant --picture map.png"))
@click.argument("name", metavar="DIR")
@click.option("--picture", type=FILE, help="A PNG or JPEG of the board, which is copied into DIR.")
@click.option("--new", is_flag=True, help="Make DIR, with an empty board to design.")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Any free one, unless given.")
@click.option("--browser/--no-browser", default=True, help="Whether to open the link as well as print it.")
def edit(name: str, picture: Path | None, new: bool, port: int, browser: bool) -> None:
    """Open the variant folder DIR in a browser, to place it on a picture, check its borders or design it.

    Each change is saved at once. Only this computer can reach the page.
    """
    import uvicorn  # no other command should wait for a web server

    from raspad.editor.files import start_folder
    from raspad.editor.session import Session
    from raspad.variants.picture_file import read_bytes
    from raspad.web.editor.app import LOOPBACK, create_editor
    from raspad.web.editor.routes import Sitting

    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise RaspadError(f"cannot listen on port {port}: {error.strerror}; try another --port") from None
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if new:
            start_folder(Path(name))
        sitting = Sitting(Session(_own_folder(name)))
        if picture:
            sitting.session.load_picture(read_bytes(picture), str(picture))
        link = f"http://{LOOPBACK}:{listener.getsockname()[1]}/#{sitting.secret}"
        say(f"Editing {name}. Each change is saved at once; press Ctrl+C to stop. Open this link:", f"  {link}")
        if browser:  # a text browser would block until its page was served
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        config = uvicorn.Config(create_editor(sitting), log_level="warning", access_log=False, server_header=False)
        try:
            uvicorn.Server(config).run([listener])
        except KeyboardInterrupt:
            say("Stopped.")


@click.command(epilog=example("variant corrections my-variant > corrections.txt"))
@click.argument("name", metavar="DIR")
def corrections(name: str) -> None:
    """Print the borders that have changed since DIR was first edited, for `raspad edit GAME --file`."""
    from raspad.editor.corrections import corrections_for
    from raspad.editor.draft import Draft

    found = corrections_for(Draft(_own_folder(name)))
    click.echo(found.text, nl=False)
    if not found.edits:
        say("No border has changed.", aside=True)
    for change in found.left_out:
        say(f"A running game cannot take this: {change}.", aside=True)


def _own_folder(name: str) -> Path:
    """Find the variant folder to edit.

    A folder wins over a bundled variant of the same name, which cannot be edited.
    """
    try:
        folder = find_folder(Path(name))
    except VariantError:
        if name.lower() not in BUNDLED:
            raise RaspadError(
                f"{name} is not a variant's folder; make one with `raspad variant copy dissolution {name}`, "
                f"`raspad variant import FILE.map {name}` or `raspad variant edit {name} --new`"
            ) from None
        folder = find_folder(name)
    if folder.resolve().is_relative_to(HOME.resolve()):
        raise RaspadError(
            f"{name} comes with Raspad, so edit a copy:\n"
            f"  raspad variant copy {name} my-board\n  raspad variant edit my-board"
        )
    return folder
