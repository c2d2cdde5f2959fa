// The styles, as constructed style sheets. A Content-Security-Policy can forbid a style element, but not these.

import { styles } from "yarnscope:styles";

let ofApp: CSSStyleSheet | undefined;

export function styleSheet(text: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return sheet;
}

/** A shadow root with the app's styles. All players on a page share one sheet. */
export function styledShadow(host: Element): ShadowRoot {
  const shadow = host.attachShadow({ mode: "open" });
  shadow.adoptedStyleSheets = [(ofApp ??= styleSheet(styles))];
  return shadow;
}
