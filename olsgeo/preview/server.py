"""Listening on this machine alone, until Ctrl-C."""

import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn

from olsgeo.preview.app import LARGEST_WISH, Preview
from olsgeo.preview.failures import explained
from olsgeo.preview.programme import Programme
from olsgeo.preview.studio import Studio
from olsgeo.preview.tables import Dropped
from olsgeo.preview.wish import Wish

HOST = "127.0.0.1"


def serve(programme: Programme, port: int, open_browser: bool) -> None:
    """Bad input raises before anything listens."""
    with TemporaryDirectory(prefix="olsgeo-") as folder, suppress(KeyboardInterrupt):
        studio = Studio(programme, Dropped(Path(folder)))
        with explained(programme.files):
            studio.shot(Wish(entry=studio.first))
        with _listener(port) as listener:
            address = f"http://{HOST}:{listener.getsockname()[1]}/"
            print(address, flush=True)
            print("Press Ctrl-C to stop the preview.", file=sys.stderr)
            if open_browser:
                # Some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            config = uvicorn.Config(
                Preview(studio).app,
                log_level="warning",
                ws="websockets-sansio",
                ws_max_size=LARGEST_WISH,
                ws_per_message_deflate=False,
                proxy_headers=False,
                timeout_graceful_shutdown=2,
            )
            uvicorn.Server(config).run([listener])


def _listener(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError:
        print(f"Port {port} is not free, so another is used.", file=sys.stderr)
        listener = socket.create_server((HOST, 0))
    # Connections inherit this. Without it, the tail of a picture can wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
