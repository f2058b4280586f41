"""What every student's page must allow on a phone."""

BAD_BOXES = """() => [...document.querySelectorAll('input, select, textarea')]
  .filter((box) => box.offsetParent && !/range|radio|checkbox|file/.test(box.type))
  .filter((box) => {
    const zooms = parseFloat(getComputedStyle(box).fontSize) < 16;
    const isAnswer = /text/.test(box.type) && box.matches('[name^=answer], .explorer *');
    const meddles = box.spellcheck || box.getAttribute('autocorrect') !== 'off'
      || !/none|off/.test(box.getAttribute('autocapitalize'));
    return zooms || (isAnswer && (meddles || box.inputMode));
  }).map((box) => box.outerHTML.slice(0, 150))"""


def assert_fit_for_a_phone(page):
    """Boxes get a full keyboard and no zoom, and twice the text size needs no sideways scroll."""
    assert page.evaluate(BAD_BOXES) == []
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    page.wait_for_function("() => document.documentElement.scrollWidth <= innerWidth", timeout=5000)
    page.evaluate("document.documentElement.style.fontSize = ''")
