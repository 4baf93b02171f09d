// Runs axe on the screen, and returns its violations.
// Contrast is most of axe's work, so it is checked once for each look that a text has, and not for each text.
async ({ coloursOnly }) => {
  const TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  const COLOUR_RULES = ["color-contrast", "link-in-text-block"];
  const options = { resultTypes: ["violations"], preload: false, selectors: false };
  const checked = (window.looksChecked ??= new Set());

  const backdrops = new Map([[null, ""]]);
  function backdrop(element) {
    if (!backdrops.has(element)) {
      const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
      const own = `${backgroundColor} ${backgroundImage} ${opacity};`;
      backdrops.set(
        element,
        (own === "rgba(0, 0, 0, 0) none 1;" ? "" : own) + backdrop(element.parentElement),
      );
    }
    return backdrops.get(element);
  }
  function isNewLook(element) {
    const { color, fontSize, fontWeight, textDecorationLine } = getComputedStyle(element);
    const disabled = Boolean(element.closest("[aria-disabled], :disabled"));
    const kind = [element.localName, element.className, element.parentElement.className, disabled];
    const look = [kind, color, fontSize, fontWeight, textDecorationLine, backdrop(element)].join();
    return checked.size < checked.add(look).size;
  }
  const hasText = (element) =>
    element.matches("input, select, textarea") ||
    [...element.childNodes].some((each) => each.nodeType === Node.TEXT_NODE && /\w/.test(each.data));
  const root = document.querySelector("dialog[open]") ?? document.body;
  const texts = [...root.querySelectorAll("*")].filter(
    (each) => hasText(each) && each.checkVisibility() && isNewLook(each),
  );

  // A control that has scrolled partly under a dialog's sticky buttons would count as too small.
  const sticky = document.querySelectorAll("dialog[open] .go");
  for (const each of sticky) each.style.position = "static";
  const found = [];
  if (texts.length) found.push(await axe.run(texts, { ...options, runOnly: COLOUR_RULES }));
  if (!coloursOnly) {
    const rules = Object.fromEntries(COLOUR_RULES.map((id) => [id, { enabled: false }]));
    found.push(await axe.run({ ...options, runOnly: TAGS, rules }));
  }
  for (const each of sticky) each.removeAttribute("style");
  return found.flatMap(({ violations }) =>
    violations.map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 150)}`),
  );
};
