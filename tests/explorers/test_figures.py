from studyguide.explorers.catalogue import BUILT_IN


def test_each_role_has_a_colour_and_a_line_style_of_its_own():
    (figure,) = BUILT_IN["beta-posterior"].figures
    lines = {trace["uid"]: trace.get("line") for trace in figure["data"]}
    roles = ("prior", "likelihood", "posterior")
    assert [lines[role]["color"] for role in roles] == [f"var(--{role})" for role in roles]
    assert len({lines[role]["dash"] for role in roles}) == 3
