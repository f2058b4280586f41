"""Each module here defines an `EXPLORER`, which the catalogue finds."""
