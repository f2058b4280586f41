"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "file_versions",
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("compressed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("number", name="pk_file_versions"),
    )
    op.create_index("ix_file_versions_path", "file_versions", ["path"])
    op.create_table(
        "flashcards",
        sa.Column("id", sa.String(length=64), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("answer", sa.Text(), nullable=False),
        sa.Column("lecture", sa.Text(), nullable=False),
        sa.Column("label", sa.Text()),
        sa.Column("present", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_flashcards"),
    )
    op.create_table(
        "login_links",
        sa.Column("token_hash", sa.String(length=64), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("token_hash", name="pk_login_links"),
    )
    op.create_table(
        "logins",
        sa.Column("token_hash", sa.String(length=64), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("token_hash", name="pk_logins"),
    )
    op.create_table(
        "reports",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("sender", sa.String(length=64), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("lecture", sa.Text(), nullable=False),
        sa.Column("card", sa.Text(), nullable=False),
        sa.Column("about", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("dealt_with", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_reports"),
    )
    op.create_table(
        "students",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_students"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "devices",
        sa.Column("token_hash", sa.String(length=64), nullable=False),
        sa.Column("student", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["student"], ["students.id"], name="fk_devices_student", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("token_hash", name="pk_devices"),
    )
    op.create_index("ix_devices_student", "devices", ["student"])
    op.create_table(
        "events",
        sa.Column("student", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("detail", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["student"], ["students.id"], name="fk_events_student", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("student", "number", name="pk_events"),
        sa.UniqueConstraint("student", "key", name="uq_events_student_key"),
    )
    op.create_index(
        "ix_events_practice",
        "events",
        ["subject", "student", "outcome", "kind"],
        sqlite_where=sa.text("kind IN ('attempt', 'hint')"),
        postgresql_where=sa.text("kind IN ('attempt', 'hint')"),
    )
    op.create_index("ix_events_student_kind_subject", "events", ["student", "kind", "subject"])
    op.create_table(
        "pairings",
        sa.Column("student", sa.Integer(), nullable=False),
        sa.Column("secret_hash", sa.String(length=64), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("used", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["student"], ["students.id"], name="fk_pairings_student", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("student", name="pk_pairings"),
        sa.UniqueConstraint("secret_hash", name="uq_pairings_secret_hash"),
    )
    op.create_table(
        "round_grades",
        sa.Column("student", sa.Integer(), nullable=False),
        sa.Column("round", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("flashcard", sa.Text(), nullable=False),
        sa.Column("grade", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["student"], ["students.id"], name="fk_round_grades_student", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("student", "round", "at", "key", name="pk_round_grades"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "schedules",
        sa.Column("student", sa.Integer(), nullable=False),
        sa.Column("flashcard", sa.Text(), nullable=False),
        sa.Column("state", sa.Integer(), nullable=False),
        sa.Column("step", sa.Integer()),
        sa.Column("stability", sa.Double(), nullable=False),
        sa.Column("difficulty", sa.Double(), nullable=False),
        sa.Column("first_day", sa.Integer(), nullable=False),
        sa.Column("last_day", sa.Integer(), nullable=False),
        sa.Column("last_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("last_grade", sa.Integer(), nullable=False),
        sa.Column("due_day", sa.Integer(), nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True)),
        sa.Column("lead", sa.Integer(), nullable=False),
        sa.Column("reviews", sa.Integer(), nullable=False),
        sa.Column("misses", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["student"], ["students.id"], name="fk_schedules_student", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("student", "flashcard", name="pk_schedules"),
        sqlite_with_rowid=False,
    )
