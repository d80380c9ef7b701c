"""The aiohttp application: every route, and what all responses share."""

import asyncio
import contextlib

import structlog
from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client import generate_latest

from kibitz_protocol.errors import (
    BadRequest,
    KibitzError,
    NotFound,
    RateLimited,
    Unavailable,
    server_fault,
)

from .. import metrics
from ..services import Services
from ..tasks import as_value
from . import api, files, guards, limits
from .api import json_response, refusal_response
from .connections import note_activity, upgraded
from .installing import Installing
from .languages import Languages
from .limits import Limiter
from .pages import Pages
from .previews import LinkPreviews
from .sockets import Sockets

HEALTH_SECONDS = 3
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:;"
        " connect-src 'self'; manifest-src 'self'; font-src 'self'; base-uri 'none';"
        " form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
_HANDSHAKE = ("Upgrade", "Connection", "Sec-WebSocket-Key", "Sec-WebSocket-Version")
log = structlog.get_logger()


def build(services: Services, limiter: Limiter, sockets: Sockets) -> web.Application:
    folder, settings = files.folder(), services.settings
    languages, previews = Languages(folder), LinkPreviews(services.database, settings.site_name)
    browser_files = files.read_once(folder)
    pages = Pages(browser_files, languages, previews, settings)
    installing = Installing(browser_files, languages, pages, settings.site_name, _HEADERS)

    async def health(request: web.Request) -> web.Response:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(HEALTH_SECONDS):
                if await services.database.healthy():
                    response = json_response({"status": "ok"})
                    response.headers["Kibitz-Edition"] = pages.edition
                    return response
        raise Unavailable(
            "The database isn't available. Try again.", "database_down", retry_ms=1000
        )

    async def report(request: web.Request) -> web.Response:
        limiter.spend(limiter.address(request), "api", limits.PAGE)
        if not guards.may_read_metrics(request, settings.metrics_token):
            raise web.HTTPNotFound
        metrics.tasks.set(len(asyncio.all_tasks()))  # Counting them is too slow to do unasked.
        kind = "text/plain; version=0.0.4; charset=utf-8"
        return web.Response(body=generate_latest(), headers={"Content-Type": kind})

    async def socket(request: web.Request) -> web.StreamResponse:
        # aiohttp fails on a handshake that isn't ASCII, where it should refuse it.
        if not all(request.headers.get(name, "").isascii() for name in _HANDSHAKE):
            raise web.HTTPBadRequest
        guards.check_origin(request, settings)
        return await sockets.handle(request)

    @web.middleware
    async def charge_visit(request: web.Request, handler: Handler) -> web.StreamResponse:
        """Charge each request to its address's `visits`. A socket is charged as it opens."""
        address = limiter.address(request)
        try:
            if request.match_info.handler not in (socket, health):
                file = request.path.startswith("/static/")
                limiter.spend(address, "visits", limits.FILE if file else 1)
            if _is_unknown_page(request):
                await asyncio.sleep(limiter.flood_pause(address))
                return await pages.page(request)
            return await handler(request)
        except (RateLimited, web.HTTPException):
            await asyncio.sleep(limiter.flood_pause(address))
            raise

    async def share(request: web.Request, response: web.StreamResponse) -> None:
        response.headers.extend(guards.cors_headers(request, settings.origins))

    app = web.Application(
        middlewares=[note_activity, _refusals, charge_visit], client_max_size=1024
    )
    app.on_response_prepare.extend([_protect, share, _free_stand_in])
    app.add_routes(
        [
            web.get("/ws", socket, allow_head=False),
            web.get("/healthz", health),
            web.get("/metrics", report),
            *api.routes(services, limiter, languages),
            *pages.routes(),
            *installing.routes(),
        ]
    )
    return app


def _is_unknown_page(request: web.Request) -> bool:
    """Whether it is for a page that no route has. A program's mistakes are answered in JSON."""
    return (
        isinstance(request.match_info.http_exception, web.HTTPNotFound)
        and request.method in ("GET", "HEAD")
        and not request.path.startswith(("/api/", "/static/"))
    )


async def _protect(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.pop("Server", None)
    if response.status == 101:
        upgraded(request)
    elif response.content_type in ("text/javascript", "text/css"):
        # Policies bind only documents, and would be a fifth of these small files' bytes.
        response.headers["X-Content-Type-Options"] = "nosniff"
    else:
        response.headers.update(_HEADERS)


async def _free_stand_in(request: web.Request, response: web.StreamResponse) -> None:
    """For each request that no route has, aiohttp makes a route that refers to itself."""
    if request.match_info.http_exception is not None:
        vars(request.match_info.route).pop("_handler", None)


@web.middleware
async def _refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Every failure becomes an error in JSON, under a fitting status."""
    headers = {}
    try:
        return await handler(request)
    except KibitzError as error:
        refusal, status = as_value(error), error.status
    except web.HTTPNotFound as error:
        as_value(error)  # Drop its traceback, since the request's route keeps the error.
        refusal, status = NotFound("There is nothing at this address.", "no_route"), 404
    except web.HTTPMethodNotAllowed as error:
        headers["Allow"] = as_value(error).headers["Allow"]
        message = "This address answers only {methods}."
        refusal, status = BadRequest(message, "wrong_method", methods=headers["Allow"]), 405
    except web.HTTPRequestEntityTooLarge:
        refusal, status = BadRequest("The request's body is too long.", "body_too_long"), 413
    except web.HTTPException as error:
        refusal = BadRequest("This address is for a WebSocket.", "not_a_handshake")
        status = error.status
    except ConnectionError:  # The peer has gone, and will read no answer.
        return web.Response(status=400)
    except Exception:
        log.exception("request failed")
        refusal, status = server_fault(), 503
    response = refusal_response(refusal, status)
    response.headers.update(headers)
    return response
