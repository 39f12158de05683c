"""The journey's checks notice what they are there for."""

import pytest

from tests.browser.screens import PHONE

# Each is run on a sound page, with what the check must then say.
FAULTS = {
    "setTimeout(announce, 0, Symbol())": "TypeError",
    "fetchPdf('http://[')": "TypeError",
    "document.body.setAttribute('style', 'color: red')": "style-src|default-src",
    "document.body.style.width = '400px'": "scrolls sideways",
}


def test_script_errors_and_overflow_fail_a_step(served, screen):
    me = screen(PHONE)
    for fault, complaint in FAULTS.items():
        me.go(served.url)
        me.browser.run(fault)
        with pytest.raises(AssertionError, match=complaint):
            me.wait(me.check, "complaint")
        me.browser.run("sessionStorage.clear()")
