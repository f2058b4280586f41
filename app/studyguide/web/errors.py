"""Turns errors into replies: a page, a fragment or JSON, whichever the request asked for."""

import logging
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from studyguide.store.errors import LimitError, StoreError
from studyguide.web import urls
from studyguide.web.pages import page, wants_fragment

log = logging.getLogger(__name__)

_DETAIL = {"type": "object", "properties": {"detail": {"type": ["string", "array"]}}}
# For the OpenAPI document: what any route may answer.
REFUSALS: dict[int | str, dict[str, Any]] = {
    "4XX": {
        "description": "Refused. `detail` is a sentence, or a list of the fields at fault.",
        "content": {"application/json": {"schema": _DETAIL}, "text/html": {}},
    }
}


class BlockedError(HTTPException):
    """A refusal with a link to the page where the student can remove its cause."""

    def __init__(self, message: str, words: str, address: str) -> None:
        super().__init__(409, message)
        self.link = {"words": words, "address": address}


def wants_html(request: Request) -> bool:
    asked = wants_fragment(request) or "text/html" in request.headers.get("accept", "")
    is_api = urls.route_path(request.scope).startswith(urls.explorer_api.path.format(""))
    return asked and not is_api


def refusal(request: Request, error: HTTPException) -> Response:
    status = HTTPStatus(error.status_code)
    message = error.detail
    if status is HTTPStatus.NOT_FOUND and message == status.phrase:
        message = "There is nothing at this address."
    response: Response
    if wants_html(request):
        template = "error_notice.html" if wants_fragment(request) else "error.html"
        link = error.link if isinstance(error, BlockedError) else None
        response = page(request, template, status, code=status, message=message, link=link)
    else:
        response = JSONResponse({"detail": message}, status)
    response.headers.update(error.headers or {})
    return response


def handle_errors(app: FastAPI) -> None:
    app.exception_handler(HTTPException)(refusal)

    @app.exception_handler(RequestValidationError)
    def invalid(request: Request, error: RequestValidationError) -> Response:
        # The input is left out: it may be NaN, which JSON cannot hold.
        faults = [{key: fault[key] for key in ("type", "loc", "msg")} for fault in error.errors()]
        if not wants_html(request):
            return JSONResponse({"detail": faults}, 422)
        message = " ".join(f"{fault['loc'][-1]}: {fault['msg']}." for fault in faults)
        return refusal(request, HTTPException(422, message))

    @app.exception_handler(StoreError)
    def unavailable(request: Request, error: StoreError) -> Response:
        log.warning("%s", error)
        return refusal(request, HTTPException(503, str(error), {"Retry-After": "5"}))

    @app.exception_handler(LimitError)
    def full(request: Request, error: LimitError) -> Response:
        return refusal(request, HTTPException(403, str(error)))

    @app.exception_handler(Exception)
    def broken(request: Request, _: Exception) -> Response:
        return refusal(request, HTTPException(500, "Something went wrong on our side. Try again."))
