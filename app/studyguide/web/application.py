"""FastAPI, putting off the routes that no student needs: they would be a twentieth of the start."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType
from typing import Any

from fastapi import FastAPI
from starlette.types import Receive, Scope, Send

from studyguide.web.explorer_schema import describing_router
from studyguide.web.routes import instructor


class Application(FastAPI):
    _is_complete = False

    def include_routers_of(self, package: ModuleType) -> None:
        for module in iter_modules(package.__path__):
            if not module.ispkg:
                self.include_router(import_module(f"{package.__name__}.{module.name}").router)

    def complete(self) -> None:
        if not self._is_complete:
            self.include_routers_of(instructor)
            self.include_router(describing_router())
            self._is_complete = True

    def openapi(self) -> dict[str, Any]:
        self.complete()
        return super().openapi()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("path", "").startswith("/instructor"):
            self.complete()
        await super().__call__(scope, receive, send)
