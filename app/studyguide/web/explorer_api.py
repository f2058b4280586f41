"""Answering a slider. A class sends thousands of these a second, so the path is kept short."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from urllib.parse import parse_qsl

from anyio import CapacityLimiter, to_thread
from isal import isal_zlib
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from studyguide.explorers.catalogue import BUILT_IN, AnyExplorer
from studyguide.explorers.explorer import to_json
from studyguide.explorers.parameters import ParameterError, Parameters
from studyguide.expressions import ExpressionError
from studyguide.web.assets import FOR_GOOD

MOST_IN_A_BATCH = 12
# Slow charts queue among themselves, rather than take the threads that pages and grades need.
_SLOW_CHARTS = CapacityLimiter(2)
_AS_GZIP = 31  # the largest window, with a gzip header


async def answer(explorer: AnyExplorer, request: HTTPConnection) -> Response:
    query = _query(request.scope["query_string"])
    with_table = query.get("_table") == "true"
    compressed = "gzip" in request.headers.get("accept-encoding", "")

    def packed(body: bytes) -> bytes:
        # ISA-L takes a third of zlib's time, and that would be a quarter of the whole request's.
        return isal_zlib.compress(body, 1, _AS_GZIP) if compressed else body

    def encoded(parameters: Parameters) -> bytes:
        return packed(explorer.reply(parameters, with_table=with_table))

    # An address that names the revision can only ever have this answer.
    caching = FOR_GOOD if query.get("_rev") == explorer.revision else "no-cache"
    headers = {"cache-control": caching, "vary": "accept-encoding"}
    if compressed:
        headers["content-encoding"] = "gzip"
    if query.get("_batch") == "true" and not with_table:
        lines = b"".join(_batch(explorer, query))
        return Response(packed(lines), headers=headers, media_type="application/x-ndjson")
    try:
        parameters = explorer.form.read(query)
        if with_table or _is_heavy(explorer, parameters):
            body = await to_thread.run_sync(encoded, parameters, limiter=_SLOW_CHARTS)
        else:
            body = encoded(parameters)
    except ParameterError as error:
        return _refusal(error.problems)
    except ExpressionError as error:
        return _refusal({"": f"This chart cannot be computed with these values. {error}"})
    return Response(body, headers=headers, media_type="application/json")


def _batch(explorer: AnyExplorer, query: Mapping[str, str]) -> Iterator[bytes]:
    """Look-ahead: a line for each place in the parameters' lists, as far as they are quick."""
    lists = {name: values.split(",") for name, values in query.items() if "," in values}
    with suppress(ParameterError, ExpressionError):
        for values in islice(zip(*lists.values(), strict=False), MOST_IN_A_BATCH):
            parameters = explorer.form.read({**query, **dict(zip(lists, values, strict=True))})
            if _is_heavy(explorer, parameters):
                return
            yield explorer.reply(parameters) + b"\n"


def _is_heavy(explorer: AnyExplorer, parameters: Parameters) -> bool:
    return bool(explorer.heavy and explorer.heavy(parameters))


class Shortcut:
    """Takes built-in explorers' requests past the router, and middleware they have no use for."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.by_path = {f"/api/{name}": explorer for name, explorer in BUILT_IN.items()}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        explorer = self.by_path.get(scope["path"]) if scope.get("method") == "GET" else None
        respond = await answer(explorer, HTTPConnection(scope)) if explorer else self.app
        await respond(scope, receive, send)


def _query(query_string: bytes) -> dict[str, str]:
    """A slider's query has nothing to unescape, and splits in a fifth of `parse_qsl`'s time."""
    text = query_string.decode("latin-1")
    if "%" in text or "+" in text:
        return dict(parse_qsl(text, keep_blank_values=True))
    return dict(pair.partition("=")[::2] for pair in text.split("&"))


def _refusal(problems: Mapping[str, str]) -> Response:
    detail = [
        {"type": "value_error", "loc": ["query", name], "msg": message}
        for name, message in problems.items()
    ]
    return Response(to_json({"detail": detail}), 422, media_type="application/json")
