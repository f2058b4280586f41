"""Each tool was run on its text here: it printed every SHOWN word, and no SECRET one."""

import re

import pytest

from tests.course.markdown.privacy.rendering import published

QUARTO = """---
title: Conditions
answers: false
term:
  late: true
---

::: {.content-hidden when-profile="student"}
SECRET1
:::

::: {.content-visible when-profile="student"}
SHOWN1
:::

::: {.content-visible unless-profile="student"}
SECRET2
:::

::: {.content-hidden when-profile="staff"}
SHOWN2
:::

::: {.content-hidden when-meta="term.late"}
SECRET3
:::

::: {.content-hidden when-meta="answers"}
SHOWN3
:::

::: {.content-hidden when-meta="exam"}
SECRET4
:::

::: {.content-hidden when-meta="unset"}
SHOWN4
:::

::: {.content-hidden when-format="html" when-profile="staff"}
SHOWN5
:::

::: {.content-hidden when-format="html" when-format="pdf"}
SECRET5
:::

```{.python .content-hidden when-format="html"}
SECRET6
```

```{.python .content-visible unless-format="pdf"}
SHOWN6
```

[SECRET7
SECRET8]{.content-visible when-format="revealjs"} [SHOWN7]{.content-visible when-format="html:js"}

---
marking: SECRET9
---

::: mine
SHOWN8
:::
"""
JEKYLL = """---
week: 3
answers: false
---

{% if site.exam %}SHOWN1{% else %}SECRET1{% endif %}
{% if page.answers %}SECRET2{% elsif page.week > 2 %}SHOWN2{% else %}SECRET3{% endif %}
{% unless site.exam %}SECRET4{% endunless %}
{% if site.unset %}SECRET5{% else %}SHOWN3{% endif %}
{% if false %}{% if true %}SECRET6{% endif %}SECRET7{% endif %}
{% if true or false and false %}SHOWN4{% endif %}
{% case page.week %}{% when 1, 2 %}SECRET8{% when 3 %}SHOWN5{% else %}SECRET9{% endcase %}
{% capture key %}SECRET10{% endcapture %}
{% capture tip %}SHOWN6{% endcapture %}{{ tip }}
{% assign answer = "SECRET11 in words" %}
{% comment %}{% comment %}a{% endcomment %}SECRET12{% endcomment %}

```python
{% if page.answers %}SECRET13{% endif %}SHOWN7
```

{% raw %}`{% if a %}SHOWN8{% endif %}`{% endraw %}
"""
JUPYTER_BOOK = """---
jupytext:
  text_representation:
    format_name: myst
kernelspec:
  name: python3
  display_name: Python
---
# Lecture

+++ {"tags": ["remove-cell"]}

SECRET1

+++

```{only} html
SHOWN1
```

```{only} not html
SECRET2
```

```{only} (latex or html) and not epub
SHOWN2
```

```{only} html and latex
SECRET3
```

```{exercise}
:label: one
SHOWN3
```

```{exercise}
:label: two
:hidden:
SECRET4
```

```{solution} one
SECRET5
```

```{include} _part.md
:start-after: "% from"
:end-before: "% to"
```

```{include} _part.md
:start-line: 6
:end-line: 7
```
"""
MKDOCS = '--8<-- "_part.md:task"\n\n--8<-- "_part.md:7:7"\n'
PART = (
    "SECRET20\n% from\n<!-- --8<-- [start:task] -->\nSHOWN20\n<!-- --8<-- [end:task] -->\n% to\n"
    "SHOWN21\nSECRET21\n"
)


@pytest.mark.parametrize(
    ("source", "defaults", "included"),
    [
        (QUARTO, {"profiles": ("student",), "metadata": {"exam": "true"}}, []),
        (JEKYLL, {"metadata": {"exam": "true", "baseurl": ""}}, []),
        (JUPYTER_BOOK, {"metadata": {"sphinx": {"config": {"hide_solutions": "true"}}}}, [PART]),
        (MKDOCS, {}, [PART]),
    ],
    ids=["Quarto", "Jekyll", "Jupyter Book", "MkDocs"],
)
def test_we_publish_what_the_tool_does(source, defaults, included):
    _, text = published(source, {"_part.md": PART}, **defaults)
    shown = re.findall(r"SHOWN\d+", "".join([source, *included]))
    assert re.findall(r"(?:SHOWN|SECRET)\d+", text) == shown
