"""The JSON reply to a request for an explorer's state, for `/api/` and the editor's preview.

Beside its parameters, the query may hold `_table`, `_rev` (to allow caching), `_known` (arrays to
leave out), `_batch` (several states at once) and `_typed.NAME` (a box's text, to be read).
"""

import gzip
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from urllib.parse import parse_qsl

from anyio import CapacityLimiter, to_thread
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import Scope

from studyguide.explorers.catalogue import AnyExplorer
from studyguide.explorers.explorer import to_json
from studyguide.explorers.parameters import ParameterError, Parameters
from studyguide.expressions import ExpressionError
from studyguide.fingerprints import fingerprint
from studyguide.revision_cache import RevisionCache
from studyguide.web.assets import FOR_GOOD, accepted_encodings

MOST_IN_A_BATCH = 12
SMALLEST_COMPRESSED = 6000  # bytes. A usual reply is smaller, and not worth the time
_TYPED = "_typed."
# Slow charts queue among themselves, rather than take the threads that pages and grades need.
_SLOW_CHARTS = CapacityLimiter(2)
_STATES = RevisionCache(most_bytes=8_000_000)


async def answer(explorer: AnyExplorer, scope: Scope) -> Response:
    """The explorer's reply for the request's parameters, or a 422 that names those at fault."""
    query = dict(parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True))
    with_table = query.get("_table") == "true"
    # An address that names the revision can only ever have this answer.
    headers = {"Cache-Control": FOR_GOOD if query.get("_rev") == explorer.revision else "no-cache"}
    if any(name.startswith(_TYPED) for name in query):
        return Response(_read_typed(explorer, query), 200, headers, "application/json")
    if query.get("_batch") == "true" and not with_table:
        return _reply(b"".join(_batch(explorer, query)), headers, "application/x-ndjson", scope)
    try:
        parameters = explorer.form.read(query)
        if with_table or explorer.heavy(parameters):
            known = query["_known"].split(".") if "_known" in query else None
            body = await to_thread.run_sync(
                _state, explorer, parameters, with_table, known, limiter=_SLOW_CHARTS
            )
        else:
            body = explorer.reply(parameters)  # too quick to be worth caching or abridging
    except ParameterError as error:
        return _refusal({name: each.message for name, each in error.errors.items()})
    except ExpressionError as error:
        return _refusal({"": f"This chart cannot be computed with these values. {error}"})
    return _reply(body, headers, "application/json", scope)


def _state(
    explorer: AnyExplorer,
    parameters: Parameters,
    with_table: bool = False,
    known: Sequence[str] | None = None,
) -> bytes:
    """A drag's state, or a slow one. Cached, since a hall drags one slider from the same start."""
    abridgement = None if known is None else fingerprint(known)
    name = (explorer.revision, *vars(parameters).values(), with_table, abridgement)
    return _STATES.get(name, None, lambda: explorer.reply(parameters, with_table, known))


def _reply(body: bytes, headers: dict[str, str], media_type: str, scope: Scope) -> Response:
    if len(body) >= SMALLEST_COMPRESSED:
        headers["Vary"] = "Accept-Encoding"
        if "gzip" in accepted_encodings(Headers(scope=scope)):
            body, headers["Content-Encoding"] = gzip.compress(body, 1, mtime=0), "gzip"
    return Response(body, 200, headers, media_type)


def _read_typed(explorer: AnyExplorer, query: Mapping[str, str]) -> bytes:
    """The state once the text in the number boxes is applied, and why any of it was refused."""
    form = explorer.form
    typed = {name: query[_TYPED + name] for name in form.by_name if _TYPED + name in query}
    start, _ = form.read_leniently(query)
    parameters, errors = form.read_leniently(typed, start)
    return to_json({"values": form.values(parameters), "errors": errors})


def _batch(explorer: AnyExplorer, query: Mapping[str, str]) -> Iterator[bytes]:
    """A line of JSON for each of several states, up to the first that is slow or refused.

    A parameter that differs between the states is given as a list, such as `mu=0.1,0.2,0.3`.
    """
    lists = {name: values.split(",") for name, values in query.items() if "," in values}
    with suppress(ParameterError, ExpressionError):
        for values in islice(zip(*lists.values(), strict=False), MOST_IN_A_BATCH):
            parameters = explorer.form.read({**query, **dict(zip(lists, values, strict=True))})
            if explorer.heavy(parameters):
                return
            yield _state(explorer, parameters) + b"\n"


def _refusal(messages: Mapping[str, str]) -> Response:
    detail = [
        {"type": "value_error", "loc": ["query", name], "msg": message}
        for name, message in messages.items()
    ]
    return Response(to_json({"detail": detail}), 422, media_type="application/json")
