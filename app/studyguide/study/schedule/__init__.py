"""When each flashcard is due, by the student's own calendar."""
