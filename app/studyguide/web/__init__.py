"""HTTP: the app, its guards and one routes file per feature."""
