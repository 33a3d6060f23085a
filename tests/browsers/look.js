// What a person would see on a page, shadow roots included, and what its scripts have thrown.

/** It first scrolls to the element that holds `text`, if asked to. */
export function look(selector, text, scroll) {
  window.trouble ??= listen();
  const shown = () =>
    inside(document)
      .filter((each) => each.matches(selector) && each.checkVisibility())
      .map(describe);
  const wanted = scroll && shown().find((each) => each.text.includes(text));
  if (wanted && !wanted.reachable) {
    wanted.element.scrollIntoView({ block: "center", inline: "center" });
  }
  return { trouble: window.trouble.splice(0), shown: shown() };
}

function listen() {
  const trouble = [];
  addEventListener("error", ({ message, filename }) => trouble.push(`${message} in ${filename}`));
  addEventListener("unhandledrejection", ({ reason }) => trouble.push(String(reason)));
  addEventListener("securitypolicyviolation", ({ blockedURI }) =>
    trouble.push(`the page's policy blocked ${blockedURI}`),
  );
  return trouble;
}

function inside(root) {
  const all = [...root.querySelectorAll("*")];
  return all.flatMap((each) => [each, ...(each.shadowRoot ? inside(each.shadowRoot) : [])]);
}

function describe(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const middle = [left + width / 2, top + height / 2];
  const words = element.matches("input") ? element.value : element.textContent;
  return {
    element,
    text: words.replace(/[\u2066-\u2069]/g, ""),
    colour: getComputedStyle(element).color,
    corner: [left, top],
    middle,
    height,
    reachable: element.contains(element.getRootNode().elementFromPoint(...middle)),
  };
}
