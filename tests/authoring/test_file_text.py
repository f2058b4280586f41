from hypothesis import given
from hypothesis import strategies as st

from studyguide.authoring.file_text import decode, encode_like

texts = st.text(st.sampled_from("ab é\r\n\u2028\x0c"), max_size=30)
files = st.builds(str.encode, texts, st.sampled_from(["utf-8", "utf-8-sig"]))


@given(files)
def test_an_untouched_text_gives_the_same_bytes_whatever_its_line_endings(content):
    assert encode_like(content, decode(content)) == content


@given(files, texts)
def test_what_is_saved_is_what_is_read_back(original, typed):
    text = typed.replace("\r", "")
    assert decode(encode_like(original, text)) == text


def test_new_lines_take_the_usual_ending_and_old_ones_keep_theirs():
    assert encode_like(b"a\r\nb\nc\r\n", "a\nb\nnew\nc\n") == b"a\r\nb\nnew\r\nc\r\n"
