"""Everything under /instructor."""
