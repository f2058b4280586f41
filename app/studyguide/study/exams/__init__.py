"""Mock exams: setting a paper, keeping its answers, and marking it once it is handed in."""
