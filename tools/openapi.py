"""Prints the API's description, from which the browser code's types are made."""

import json
import tempfile
from pathlib import Path

from raspad.hosting import Host
from raspad.web.app import create_app
from raspad.web.editor import routes as editor_routes


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        host = Host(Path(folder))
        app = create_app(host)
        app.include_router(editor_routes.router)  # another server's, but its page shares the types
        print(json.dumps(app.openapi()))
        host.close()


if __name__ == "__main__":
    main()
