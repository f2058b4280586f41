"""Problems, choices and cards get permanent ids, as flashcards have; and a table of facts."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "wordings",
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("answer", sa.Text(), nullable=False),
        sa.Column("lecture", sa.Text(), nullable=False),
        sa.Column("label", sa.Text()),
        sa.Column("present", sa.Boolean(), nullable=False),
        sa.Column("withdrawn", sa.JSON(none_as_null=True)),
        sa.PrimaryKeyConstraint("kind", "id", name="pk_wordings"),
    )
    op.execute(
        "INSERT INTO wordings (kind, id, question, answer, lecture, label, present)"
        " SELECT 'flashcard', id, question, answer, lecture, label, present FROM flashcards"
    )
    op.drop_table("flashcards")
    op.create_table(
        "facts",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_facts"),
    )
