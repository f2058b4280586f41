"""Reading a course's files, and what can be known of them without rendering."""
