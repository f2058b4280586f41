"""Notes that another tool builds. Each tool's module reads its settings into a `Project`."""
