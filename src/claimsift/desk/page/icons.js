const PATHS = {
  check: "M5 21V4h12l-2.5 4.5L17 13H5",
  done: "m4.5 12.5 5 5 10-11",
  dismissed: "M6 6l12 12M18 6 6 18",
  promoted: "M12 20V5M6 11l6-6 6 6",
  note: "M5 4h14v11l-5 5H5zM19 15h-5v5M8.5 9h7",
  checked: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4.5l3 1.5",
  supports: "M12 5v14M5 12h14",
  opposes: "M5 12h14",
  neutral: "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12",
  repeat: "M4 11V7h15M16 4l3 3-3 3M20 13v4H5M8 20l-3-3 3-3",
  table: "M4 4v16h16M8 15l3.5-4.5 3 2.5L19 7",
  play: "M7 4.5v15l12-7.5z",
  upload: "M12 16V4M7 9l5-5 5 5M4 16v4h16v-4",
  download: "M12 4v12M7 11l5 5 5-5M4 16v4h16v-4",
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14M20 20l-4-4",
  remove: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19z",
  live: "M12 11a1 1 0 1 0 0 2 1 1 0 0 0 0-2M8 8a5.6 5.6 0 0 0 0 8M16 8a5.6 5.6 0 0 1 0 8M5 5a10 10 0 0 0 0 14M19 5a10 10 0 0 1 0 14",
  file: "M6 3h8l4 4v14H6zM14 3v4h4M9 12h6M9 16h6",
  library: "M5 4v16M10 4v16M14.5 5l5 15",
  warning: "M12 4 2.5 20h19zM12 10v4.5M12 17.2v.1",
  keys: "M3 6h18v12H3zM7 10h.1M12 10h.1M17 10h.1M8 14.5h8",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
};
const SVG = "http://www.w3.org/2000/svg";

export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}
