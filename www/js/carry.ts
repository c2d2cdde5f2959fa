// What the browser holds for a page and the program does not: the focus, scroll positions, typed text and open folds.

/** Notes them under one root, and gives the function that sets them under another that shows the same. */
export function noteBrowserState(root: Element, focused: Element | null): (next: Element) => void {
  const notes = [...byIdentity(root)].map(([identity, element]) => ({
    identity,
    hasFocus: element === focused,
    top: element.scrollTop,
    left: element.scrollLeft,
    typed: element.matches("input:not([type]), input[type=text], input[type=number]")
      ? (element as HTMLInputElement).value
      : "",
    isOpen: element.matches("details[open]"),
  }));
  return (next) => {
    const elements = byIdentity(next);
    for (const { identity, hasFocus, top, left, typed, isOpen } of notes) {
      const element = elements.get(identity) as HTMLElement | undefined;
      if (isOpen) element?.setAttribute("open", "");
      if (typed && element instanceof HTMLInputElement) element.value = typed;
      if (top || left) element?.scrollTo({ top, left, behavior: "instant" });
      if (hasFocus) element?.focus({ preventScroll: true });
    }
    // What had the focus may be gone, as Try again is. The keys should still drive the run.
    const hasLostFocus = focused && !(next.getRootNode() as ShadowRoot).activeElement;
    if (hasLostFocus) next.querySelector<HTMLElement>(".app")?.focus({ preventScroll: true });
  };
}

/** An element goes by its tag and its name or first class, and by how many such come before it. */
function byIdentity(root: Element): Map<string, Element> {
  const [elements, counts] = [new Map<string, Element>(), new Map<string, number>()];
  for (const element of root.querySelectorAll(":not(svg *), svg [tabindex]")) {
    const name = element.getAttribute("aria-label") ?? (element.matches("button") ? element.textContent : null);
    const kind = `${element.tagName} ${name ?? element.classList[0]}`;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    elements.set(`${kind} ${counts.get(kind)}`, element);
  }
  return elements;
}
