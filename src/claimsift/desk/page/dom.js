// Building elements. Strings only ever become text nodes, so markup in them stays text.

const RIGHT_TO_LEFT = new Set(["ar", "fa", "ur", "ps", "ku", "he"]);

/** `h("a.one.two", {href, onclick}, ...children)`. Null, undefined and false are left out. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (attributes?.constructor !== Object) {
    children.unshift(attributes);
    attributes = {};
  }
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value === true || value === false) {
      if (name.startsWith("aria-")) element.setAttribute(name, value);
      else element.toggleAttribute(name, value);
    } else if (value != null) element.setAttribute(name, value);
  }
  element.classList.add(...classes);
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((c) => c || c === 0));
  return element;
}

/** By language, since an Arabic sentence may well open with a Latin name. */
export function writtenIn({ language }) {
  return { lang: language, dir: RIGHT_TO_LEFT.has(language) ? "rtl" : "ltr" };
}

/** Each part keeps its own direction. */
export function joined(parts) {
  return parts.filter(Boolean).flatMap((part, at) => [at > 0 && " · ", h("bdi", part)]);
}

export function button(selector, onclick, ...children) {
  return h(`button${selector}`, { type: "button", onclick }, children);
}

export function field(label, control) {
  return h("label.field", h("span", label), control);
}

export function select(options, chosen, attributes = {}) {
  const items = options.map(([value, label]) =>
    h("option", { value, selected: value === chosen }, label),
  );
  return h("select", attributes, items);
}

export function form(selector, submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h(`form${selector}`, { onsubmit }, children);
}

/** Runs `work` once before the next frame, however often it is asked for. */
export function batched(work) {
  let asked = false;
  return () => {
    if (asked) return;
    asked = true;
    requestAnimationFrame(() => {
      asked = false;
      work();
    });
  };
}
