from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"


def assert_accessible(page):
    """axe finds nothing, best practices included, and nothing is wider than the window."""
    page.evaluate(AXE.read_text())
    violations = page.evaluate(
        """async () => {
          const options = {preload: false, resultTypes: ['violations'],
                           rules: {'target-size': {enabled: true}}};
          // A link that happens to be scrolled half under the bar is not too small.
          const bar = document.querySelector('.bar')?.style ?? {};
          bar.position = 'static';
          const {violations} = await axe.run(document, options);
          bar.position = '';
          return violations.map((violation) =>
            [violation.id, violation.nodes.slice(0, 3).map((node) =>
              [node.html.slice(0, 200), node.failureSummary])]);
        }"""
    )
    assert violations == [], violations
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "page overflows"
