"""The words in which the log records work on a problem, and who did it."""

KINDS = ("attempt", "hint")

# An attempt's outcomes. The mistake's name follows the last.
CORRECT, WRONG, MISTAKE = "correct", "wrong", "mistake:"

# In a problem of several parts, each has an event too: this, its name, a colon and its outcome.
PART = "part:"
# A hint's outcome is this, or else the number of steps uncovered: “2”, or “3.2” in the third part.
SOLUTION = "solution"
# The subject of the setting that marks a history as the instructor's own.
INSTRUCTOR = "instructor"
