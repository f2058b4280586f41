from studyguide.fields import one_of, read_fields


def read(text, **options):
    fields = read_fields(text, one_of("Q", "A"), **options)
    return [(field.name, field.row, field.lines) for field in fields]


def test_a_field_runs_until_the_next():
    assert read("\nHi\nq : one\nNote: two\nA：three") == [
        ("", 1, ["Hi"]),
        ("Q", 2, ["one", "Note: two"]),
        ("A", 4, ["three"]),
    ]


def test_code_and_blocks_with_their_own_fields_are_left_whole():
    inner = ["```", "A: 1", "```", "::: predict", "Q: 2", ":::"]
    assert read("\n".join(["Q: x", *inner, "A: y"])) == [("Q", 0, ["x", *inner]), ("A", 7, ["y"])]


def test_a_fence_can_be_a_field():
    assert read("```values\nn = 1\n```\nQ: x", fences=["values"]) == [
        ("values", 1, ["n = 1"]),
        ("Q", 3, ["x"]),
    ]
