"""ASGI middleware, one concern to a module. `web.app` gives their order.

Slider requests pass through all of it, so each does as little as it can for a plain read.
"""

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
# Replies under these paths are the same for every visitor, and need no database.
SHARED_PATHS = ("/api/", "/static/", "/files/", "/healthz", "/openapi.json", "/favicon.ico")
