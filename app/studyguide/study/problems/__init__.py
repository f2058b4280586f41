"""Problems: reading an answer, marking it, and where a student stands."""
