"""What instructors do: edit the course and see where the class is stuck."""
