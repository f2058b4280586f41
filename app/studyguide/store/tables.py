"""Every table, for the code that handles them all: copying and migrating."""

from studyguide.store import (
    events,
    facts,
    logins,
    pairings,
    reports,
    round_grades,
    schedules,
    students,
    versions,
    wordings,
)

# Each after those that it refers to.
TABLES = (
    students.students,
    students.devices,
    pairings.pairings,
    events.events,
    schedules.schedules,
    round_grades.round_grades,
    wordings.wordings,
    facts.facts,
    reports.reports,
    logins.login_links,
    logins.logins,
    versions.file_versions,
)
