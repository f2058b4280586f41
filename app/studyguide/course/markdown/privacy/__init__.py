"""Keeps private passages from students.

`policy` decides whether a passage is private, and `conditions` evaluates what that may depend on.
The other modules only find where the passages of one syntax start and end:

- `liquid` and `slides` read the source, since their tools act on it before Markdown does;
- `blocks` and `elements` read the scanned text, where code and comments cannot mislead them.

`cuts` removes what they find before anything is parsed, so no later stage can show it.
"""
