"""The words in which the log records work on a problem, and who did it."""

KINDS = ("attempt", "hint")

# An attempt's outcomes. The mistake's name follows the last.
CORRECT, WRONG, MISTAKE = "correct", "wrong", "mistake:"

# A hint's outcome is this, or else the number of steps uncovered.
SOLUTION = "solution"
# The subject of the setting that marks a history as the instructor's own.
INSTRUCTOR = "instructor"
