"""One module per feature, each with a `router`."""
