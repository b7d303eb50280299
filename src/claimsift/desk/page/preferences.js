// The switches for the page's language and theme, which this browser remembers.

import { button, fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { language, t } from "./wording.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

export function languageButton() {
  const [other, name] = language === "ar" ? ["en", "English"] : ["ar", "العربية"];
  const choose = () => {
    localStorage.setItem("language", other);
    location.reload();
  };
  return button(".plain", choose, h("span", { lang: other }, name));
}

const isDark = () =>
  root.dataset.theme === "system" ? system.matches : root.dataset.theme === "dark";

/** Going back to the system's theme follows the system again. */
function switchTheme() {
  localStorage.setItem(
    "theme",
    isDark() !== system.matches ? "system" : isDark() ? "light" : "dark",
  );
  showTheme();
}

export const themeButton = button(".plain.theme", switchTheme);

function showTheme() {
  root.dataset.theme = localStorage.getItem("theme") ?? "system";
  themeButton.title = isDark() ? t("Light theme") : t("Dark theme");
  fill(themeButton, icon(isDark() ? "sun" : "moon"), h("span", themeButton.title));
}

system.addEventListener("change", showTheme);
addEventListener("storage", showTheme);
showTheme();
