"""Prints the API's description, from which the browser code's types are made."""

import json
import tempfile
from pathlib import Path

from raspad.hosting.host import Host
from raspad.web.app import create_app


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        host = Host(Path(folder))
        print(json.dumps(create_app(host).openapi()))
        host.close()


if __name__ == "__main__":
    main()
