"""What can be wrong with any page: axe-core's findings, stray blank lines and overflow."""

from pathlib import Path

AXE = (Path(__file__).parent / "vendor" / "axe.min.js").read_text()
TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
RUN = "tags => axe.run({runOnly: tags, iframes: false, preload: false}).then(r => r.violations.map(v => v.id + ': ' + v.nodes[0].html))"
UNFOLD_ALL = "document.querySelectorAll('details').forEach(each => each.open = true)"
# Where line breaks are kept for a user's text, those of the template would show too.
BLANK_LINES = """[...document.querySelectorAll('main :not(textarea)')]
    .filter(each => each.textContent.startsWith('\\n') && getComputedStyle(each).whiteSpace == 'pre-line')
    .map(each => 'blank line: ' + each.outerHTML.slice(0, 80))"""


def faults(me):
    me.page.evaluate(UNFOLD_ALL)
    me.page.evaluate("scrollTo(0, 0)")  # out from under whatever sticks to the top
    me.page.evaluate(AXE)
    found = me.page.evaluate(RUN, TAGS) + me.page.evaluate(BLANK_LINES)
    me.page.evaluate("document.querySelector('#menu')?.removeAttribute('open')")
    return found + ["scrolls sideways"] * (not me.fits())


BROKEN_WORDS = """within => {
  const broken = [], walker = document.createTreeWalker(document.querySelector(within), 4 /* text */);
  for (let node; (node = walker.nextNode()); ) {
    for (const word of node.data.matchAll(/[A-Za-z]+/g)) {
      const range = new Range();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const isRead = !node.parentElement.closest(".unseen, summary");
      // A word that ends in an ellipsis has two boxes too, but on one line.
      const lines = new Set([...range.getClientRects()].map(box => box.top));
      if (isRead && lines.size > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


HAS_ARRIVED = """() => document.fonts.status == 'loaded' && [...document.querySelectorAll('[data-forecast]')]
    .every(slot => forecasts.get(slot)?.shows || !isInView(slot))"""


def crowding(me):
    """With text half as large again no word is broken, and at twice the size the page still fits."""
    me.page.evaluate(UNFOLD_ALL)
    me.set_text_size(24).page.wait_for_function(HAS_ARRIVED, timeout=60_000)
    found = me.page.evaluate(BROKEN_WORDS, "body")
    return found + ["scrolls sideways"] * (not me.set_text_size(32).fits())
