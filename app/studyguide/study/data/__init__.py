"""A student's own data: taking it away, bringing it back, and sharing it between devices."""
