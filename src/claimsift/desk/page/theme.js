// Not a module, so that it runs before anything is drawn in the other theme.
document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "system";
