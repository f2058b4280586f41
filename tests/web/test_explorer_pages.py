import re

import pytest

from studyguide.explorers.catalogue import BUILT_IN

LESSON = """# Counting

## Four people

::: {.explorer name=binomial n=4 mu=0.2}
:::

```chart
name: line
title: <b>Bold</b> & </script>
slope = 2 from 0 to 5 step 1 "<i>Slope</i>"
x from 0 to 1 "x"
curve: slope * x "</script><b>y"
```
"""


@pytest.fixture
def client(make_client, write_course):
    return make_client(write_course({"counting.md": LESSON}))


def test_the_list_has_every_explorer_and_the_courses_own_first(client):
    names = re.findall(r'href="/explore/([\w-]+)"', client.get("/explore").text)
    assert names[:2] == ["binomial", "line"]
    assert sorted(names) == sorted([*BUILT_IN, "line"])


def test_the_list_sketches_each_chart(client):
    sketches = re.findall(r'class="explorer-sketch".*?</svg>', client.get("/explore").text, re.S)
    assert len(sketches) == len(BUILT_IN) + 1
    assert all(re.search(r' d="M-?\d', sketch) for sketch in sketches)
    line = [point.split(",") for point in re.search(r' d="M(.*?)"', sketches[1])[1].split()]
    (left, bottom), (right, top) = (map(int, point) for point in (line[0], line[-1]))
    assert (left, bottom, right) == (0, 400, 1000)
    assert 0 < top < 200


def test_each_page_has_its_sliders_its_sentence_and_its_table(client):
    for name, explorer in BUILT_IN.items():
        html = client.get(f"/explore/{name}").text
        known = explorer.form.by_name
        sliders = [each for each in known if known[each].control.kind == "slider"]
        assert re.findall(r'data-param="(\w+)"', html) == sliders
        assert re.search(r'role="status">[^<]+\.</p>', html)
        assert "<tbody>" in html


def test_a_page_loads_neither_maths_nor_fragments(client):
    assert not re.search("katex|htmx|woff2", client.get("/explore/beta-posterior").text)


def test_the_address_sets_the_state_and_m_ends_at_n(client):
    html = client.get("/explore/beta-posterior?a=2&b=2&n=18923&m=100").text
    assert 'data-param="m" min="0" max="18923" step="1" value="100"' in html
    assert "Beta(102, 18825)" in html


def test_a_bad_address_says_what_is_wrong_and_keeps_the_rest(client):
    response = client.get("/explore/binomial?n=12&mu=<b>")
    assert response.status_code == 422
    assert "mu must be a number from 0 to 1." in response.text
    assert "In 12 trials with μ = 0.3" in response.text


def test_a_submitted_form_comes_back_as_typed_with_its_questions(client):
    html = client.get("/explore/binomial", params={"n": "1,000", "mu": "1 in 4", "high": 12}).text
    boxes = dict(re.findall(r'type="text" name="(\w+)" value="(.*?)"', html))
    assert boxes == {"n": "1,000", "mu": "1 in 4", "low": "1", "high": "12"}
    assert "Type 1000 or 1.000." in html
    assert "Range to must be at most Trials N, which is 8." in html
    assert "In 8 trials with μ = 0.25" in html


def test_no_page_shows_the_endless_decimals_of_a_fraction(client):
    for name, explorer in BUILT_IN.items():
        for parameter in explorer.form.by_name.values():
            if parameter.schema.get("type") == "number":
                html = client.get(f"/explore/{name}", params={parameter.name: 1 / 96}).text
                assert f'name="{parameter.name}" value="1/96"' in html
                words = re.sub("(?s)<script.*?</script>|<.*?>", " ", html)
                assert not re.findall(r"\S*\.\d{12}\S*", words), name


def test_a_page_links_to_the_card_that_teaches_it(client):
    assert 'href="/lectures/counting#four-people"' in client.get("/explore/binomial").text


@pytest.mark.parametrize("path", ["/explore", "/explore/line", "/lectures/counting"])
def test_an_authors_words_stay_text(client, path):
    html = client.get(path).text
    assert "&lt;b&gt;Bold" in html
    assert not re.search("<b>Bold|<i>Slope|<b>y", html)


def test_an_unknown_explorer_is_a_404(client):
    assert client.get("/explore/nothing").status_code == 404


@pytest.mark.parametrize(("start", "end"), [(1e-6, 1), (0.3, 70), (2, 3)])
def test_a_log_sliders_last_step_lands_on_its_end(make_client, write_course, start, end):
    chart = (
        f"```chart\nname: c\ns = {end} from {start} to {end} log\nx from 0 to 1\ncurve: s * x\n```"
    )
    html = make_client(write_course({"a.md": chart})).get("/explore/c").text
    low, high, step = map(float, re.search(r'min="(\S+)" max="(\S+)" step="(\S+)"', html).groups())
    assert 10 ** (low + step * int((high - low) / step + 1e-9)) == pytest.approx(end)
