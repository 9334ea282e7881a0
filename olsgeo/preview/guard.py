"""Only the preview's own page may talk to it."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

# Any port, so that a tunnel to another one works.
OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
}


class Guard:
    """A foreign Host is a site that has pointed its name here; a foreign Origin, another page."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and not _is_own(Headers(scope=scope)):
            refusal = PlainTextResponse("The preview answers only its own page.", 403)
            app = refusal if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send_with_headers)


def _is_own(headers: Headers) -> bool:
    host = headers.get("host", "")
    own_origin = f"http://{host}"
    return bool(OWN_HOST.fullmatch(host)) and headers.get("origin", own_origin) == own_origin
