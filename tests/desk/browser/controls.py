"""Which of the page's buttons and forms the tests have seen, and which they have used."""

import re

from claimsift.desk.web.routes.page import FOLDER
from claimsift.messages import catalogue

_MADE = re.compile(r"""(?<![\w.])(?<!function )(?:button\(|form\(|h\(\s*["`](?:button|form)\b)""")
WATCH = """
const create = document.createElement.bind(document);
const controls = new WeakMap();
document.createElement = (tag) => {
  const element = create(tag);
  const site = /\\/page\\/((?!dom\\.js)[\\w/]+\\.js:\\d+)/.exec(new Error().stack)?.[1];
  if (!site || !["button", "form"].includes(tag)) return element;
  queueMicrotask(() => {
    const words = [...element.querySelectorAll("strong"), ...element.childNodes];
    const named = tag === "button" && words.find((each) => each.textContent)?.textContent;
    controls.set(element, [site, named || ""]);
    noteControl(site, named || "", false);
  });
  return element;
};
// A form without a button is used by filling it in.
for (const [kind, selector] of [["click", "button"], ["submit", "form"], ["input", "form"]]) {
  addEventListener(kind, ({ target }) => {
    const element = target.closest?.(selector);
    const counts = controls.has(element) && !(kind === "input" && element.querySelector("button"));
    if (counts) noteControl(...controls.get(element), true);
  }, true);
}
"""

seen, used = set(), set()


def note(site, label, is_used):
    """One line may make several buttons, which their English labels tell apart."""
    (used if is_used else seen).add((site, label if label in catalogue("ar")["phrases"] else ""))


def in_source():
    """Return each line of the page's scripts that makes a button or a form."""
    return {
        f"{path.relative_to(FOLDER).as_posix()}:{text.count(chr(10), 0, made.start()) + 1}"
        for path in FOLDER.rglob("*.js")
        if path.name != "dom.js"
        for text in [path.read_text("utf-8")]
        for made in _MADE.finditer(text)
    }


def unused():
    lines = in_source() - {site for site, _ in used}
    return sorted({*lines, *(f"{site} {label}" for site, label in seen - used if label)})
