"""Answering a slider. A class sends thousands of these a second, so the path is kept short."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from urllib.parse import parse_qsl

from anyio import CapacityLimiter, to_thread
from isal import isal_zlib
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import Scope

from studyguide.explorers.catalogue import AnyExplorer
from studyguide.explorers.explorer import to_json
from studyguide.explorers.parameters import ParameterError, Parameters
from studyguide.expressions import ExpressionError
from studyguide.web.assets import FOR_GOOD

MOST_IN_A_BATCH = 12
# Slow charts queue among themselves, rather than take the threads that pages and grades need.
_SLOW_CHARTS = CapacityLimiter(2)
_AS_GZIP = 31  # the largest window, with a gzip header


class _Reply(Response):
    """Starlette's own takes several times as long to work out these same headers."""

    status_code = 200
    background = None

    def __init__(self, body: bytes, kind: bytes, lasting: bool, scope: Scope) -> None:
        self.raw_headers = [
            (b"content-type", kind),
            (b"cache-control", FOR_GOOD.encode() if lasting else b"no-cache"),
            (b"vary", b"accept-encoding"),
        ]
        if "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            # ISA-L takes a third of zlib's time, which would be a quarter of the whole request's.
            body = isal_zlib.compress(body, 1, _AS_GZIP)
            self.raw_headers.append((b"content-encoding", b"gzip"))
        self.raw_headers.append((b"content-length", b"%d" % len(body)))
        self.body = body


async def answer(explorer: AnyExplorer, scope: Scope) -> Response:
    query = _query(scope["query_string"])
    with_table = query.get("_table") == "true"
    # An address that names the revision can only ever have this answer.
    lasting = query.get("_rev") == explorer.revision

    def reply(parameters: Parameters) -> Response:
        body = explorer.reply(parameters, with_table=with_table)
        return _Reply(body, b"application/json", lasting, scope)

    if query.get("_batch") == "true" and not with_table:
        return _Reply(b"".join(_batch(explorer, query)), b"application/x-ndjson", lasting, scope)
    try:
        parameters = explorer.form.read(query)
        if with_table or _is_heavy(explorer, parameters):
            return await to_thread.run_sync(reply, parameters, limiter=_SLOW_CHARTS)
        return reply(parameters)
    except ParameterError as error:
        return _refusal(error.problems)
    except ExpressionError as error:
        return _refusal({"": f"This chart cannot be computed with these values. {error}"})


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


def _query(query_string: bytes) -> dict[str, str]:
    """A slider's query has nothing to unescape, and splits in a fifth of `parse_qsl`'s time."""
    text = query_string.decode("latin-1")
    if "%" in text or "+" in text:
        return dict(parse_qsl(text, keep_blank_values=True))
    return dict([pair.partition("=")[::2] for pair in text.split("&")])


def _refusal(problems: Mapping[str, str]) -> Response:
    detail = [
        {"type": "value_error", "loc": ["query", name], "msg": message}
        for name, message in problems.items()
    ]
    return Response(to_json({"detail": detail}), 422, media_type="application/json")
