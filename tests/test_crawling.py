"""The crawler that looks for leaks does reach what students can."""

from tests.crawling import student_text
from tests.explorers.declared.charts import POISSON

LECTURE = f"""## Card

In-prose, with a [download](data.csv).

::: flashcards
Q: One?
A: First-answer
:::

::: problem
Q: One and one?
A: 2
Step: Worked-solution
:::

```chart
{POISSON}```
"""


def test_it_reaches_pages_files_solutions_rounds_and_the_api(make_client, write_course):
    folder = write_course({"a.md": LECTURE, "data.csv": "In-a-file", "spare.csv": "Unlinked"})
    client = make_client(folder)
    visited = []
    client.event_hooks["request"].append(lambda request: visited.append(request.url.path))
    text = student_text(client, folder=folder)
    for words in ("In-prose", "In-a-file", "First-answer", "Worked-solution"):
        assert words in text
    assert "Unlinked" not in text
    for part in ("/grades", "/api/poisson", "/search", "/anki.txt"):
        assert any(part in path for path in visited), part
