"""The routes: the page, a socket that answers wishes with pictures, uploads and downloads."""

import asyncio
import json
import mimetypes
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect
from watchfiles import awatch

from geometry import InputError
from geometry.design import BUNDLED
from olsgeo.choices import FigureFormat
from olsgeo.preview.export import Export
from olsgeo.preview.failures import explained
from olsgeo.preview.guard import Guard
from olsgeo.preview.shot import Cast
from olsgeo.preview.studio import Studio
from olsgeo.preview.wire import Wire
from olsgeo.preview.wish import Wish
from scenes.stage.fonts import BODY_FONT
from scenes.stage.theme import THEMES

LARGEST_UPLOAD, LARGEST_WISH = 20_000_000, 1_000_000
# Windows takes this from its registry, where it is often wrong, and a module then will not load.
mimetypes.add_type("text/javascript", ".js")


class Preview:
    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        # matplotlib's fonts are not safe to share between threads.
        self._worker = ThreadPoolExecutor(1)
        self._pages: set[WebSocket] = set()
        self.app = Starlette(
            routes=[
                WebSocketRoute("/frames", self._frames),
                Route("/tables", self._upload, methods=["POST"]),
                Route("/export", self._describe, methods=["POST"]),
                Route("/export/{format}", self._download, methods=["POST"]),
                Route("/serif.ttf", lambda _: FileResponse(BODY_FONT)),
                Mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True)),
            ],
            middleware=[Middleware(Guard)],
            exception_handlers={InputError: lambda _, e: JSONResponse({"error": str(e)}, 400)},
            lifespan=self._running,
        )

    async def _work[Result](self, job: Callable[[], Result]) -> Result:
        job = explained(self._studio.programme.files)(job)
        return await asyncio.get_running_loop().run_in_executor(self._worker, job)

    @asynccontextmanager
    async def _running(self, _: Starlette) -> AsyncIterator[None]:
        stopped = asyncio.Event()
        watcher = asyncio.create_task(self._watch(stopped))
        yield
        stopped.set()
        await watcher
        self._worker.shutdown(cancel_futures=True)

    async def _watch(self, stopped: asyncio.Event) -> None:
        files = {file.resolve() for file in self._studio.programme.files}
        if not files:
            return
        # Editors save by replacing a file, so it is the folder that must be watched.
        async for _ in awatch(
            *{file.parent for file in files},
            watch_filter=lambda _, path: Path(path) in files,
            recursive=False,
            stop_event=stopped,
        ):
            await self._work(self._studio.reload)
            for page in list(self._pages):
                with suppress(WebSocketDisconnect, RuntimeError):
                    await self._announce(page)

    async def _announce(self, page: WebSocket) -> None:
        """Tell a page what there is. It answers by asking for its picture again."""

        def offer() -> dict[str, Any]:
            return {
                "entries": [[name, entry.title] for name, entry in self._studio.entries.items()],
                "first": self._studio.first,
                "tables": [[name, table.description] for name, table in BUNDLED.items()],
                "themes": list(THEMES),
            }

        try:
            await page.send_json({"offer": await self._work(offer)})
        except InputError as error:
            await page.send_json({"offer": None, "error": str(error)})

    async def _frames(self, page: WebSocket) -> None:
        wire, casts = Wire(), list[Cast]()
        rehearsing: asyncio.Task[None] | None = None

        def answer(written: str) -> str:
            wish = Wish.read(written)
            shot = self._studio.shot(wish)
            casts[:] = [] if wish.drag else [shot.cast]
            return wire.written(shot)

        await page.accept()
        self._pages.add(page)
        try:
            await self._announce(page)
            async for written in page.iter_text():
                if rehearsing:
                    rehearsing.cancel()
                try:
                    reply = await self._work(lambda: answer(written))  # noqa: B023
                except InputError as error:
                    reply = json.dumps({"error": str(error)})
                await page.send_text(reply)
                rehearsing = asyncio.create_task(self._rehearse(*casts)) if casts else None
        except WebSocketDisconnect:
            pass
        finally:
            self._pages.discard(page)

    async def _rehearse(self, cast: Cast) -> None:
        """A move at a time, so that a wish never waits long for its turn."""
        await asyncio.sleep(0.02)
        # A step that fails says so when it is shown.
        with suppress(InputError):
            while await self._work(lambda: next(cast.rehearsal, None)):
                pass

    async def _upload(self, request: Request) -> Response:
        content = await _body(request, LARGEST_UPLOAD)
        name = request.query_params.get("name", "")
        return JSONResponse(
            {"token": await self._work(lambda: self._studio.dropped.add(name, content))}
        )

    async def _export(self, request: Request) -> Export:
        written = await _body(request, LARGEST_WISH)

        def export() -> Export:
            wish = Wish.read(written)
            return Export(self._studio.shot(wish), self._studio.dropped.files.get(wish.table))

        return await self._work(export)

    async def _describe(self, request: Request) -> Response:
        export = await self._export(request)
        return JSONResponse(
            {
                "stem": export.stem,
                "commands": {format: export.command(format) for format in FigureFormat},
                "table": export.table_name,
                "cautions": export.cautions,
            }
        )

    async def _download(self, request: Request) -> Response:
        export, format = await self._export(request), request.path_params["format"]
        if format != "table" and format not in list(FigureFormat):
            raise InputError.unknown("format", format, FigureFormat)
        make = export.table if format == "table" else lambda: export.figure(format)
        return Response(await self._work(make), media_type="application/octet-stream")


async def _body(request: Request, limit: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise InputError(
                f"That is over {limit // 10**6} MB. Start the preview with --data for a large file."
            )
    return bytes(body)
