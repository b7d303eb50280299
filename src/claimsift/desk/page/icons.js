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
  pause: "M8 5v14M16 5v14",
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
  person: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20.5c1-6.5 14-6.5 15 0",
  pin: "M9 4h6v6l3 4H6l3-4zM12 14v7M7.5 4h9",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  undo: "M8.5 5 4 9.5 8.5 14M4 9.5h10.5a5 5 0 0 1 0 10H11",
  history: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16M12 8v4.5l3 1.5",
  log: "M9 6h11M9 12h11M9 18h11M4.5 6h.1M4.5 12h.1M4.5 18h.1",
  rated: "M4 4h8l8.5 8.5-8 8L4 12zM8.5 8.5h.1",
  filter: "M4 6h16M7 12h10M10 18h4",
  eye: "M2.5 12c4.5-8 14.5-8 19 0-4.5 8-14.5 8-19 0M12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  more: "M5 12h.1M12 12h.1M19 12h.1",
  inbox: "M4 13l2.5-8h11l2.5 8v6H4zM4 13h5l1 2.5h4l1-2.5h5",
  board: "M4 4h4v16H4zM10 4h4v10h-4zM16 4h4v13h-4z",
  feed: "M5 5a14 14 0 0 1 14 14M5 11.5a7.5 7.5 0 0 1 7.5 7.5M5.5 18.5h.1",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 2.5v2M12 19.5v2M2.5 12h2M19.5 12h2M5.3 5.3l1.4 1.4M17.3 17.3l1.4 1.4M5.3 18.7l1.4-1.4M17.3 6.7l1.4-1.4",
  moon: "M10 4a8.3 8.3 0 1 0 10 10A7.2 7.2 0 0 1 10 4",
  refresh: "M20 12a8 8 0 1 1-2.5-5.8L20 8.5M20 4v4.5h-4.5",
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
