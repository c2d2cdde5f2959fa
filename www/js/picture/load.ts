// A plot of the load experiment as a picture, with the legend that the plots share.

import { sheet, stretched } from "./svg.js";
import { traced } from "./trace.js";

const WIDTH = 600;

export function loadPictures(app: Element): { name: string; svg: string }[] {
  return [...app.querySelectorAll<HTMLElement>(".load-plot")].map((plot) => {
    const legend = [...app.querySelectorAll<HTMLElement>(".load-legend > li")].map(traced);
    const svg = sheet([stretched(traced(plot), WIDTH), ...legend], getComputedStyle(app), "--surface");
    return { name: plot.querySelector("h3")?.textContent ?? "", svg };
  });
}
