"""The bundled course; a package so that `importlib.resources` finds it."""
