"""From a folder to a `Course`: what is published, what to render again, and the cache."""
