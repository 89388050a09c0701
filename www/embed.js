// The colour scheme of embed.html. A frame cannot see a page of another origin, and most pages are
// light whatever the system prefers.

const asked = new URLSearchParams(location.search).get("theme");
const ofFrame = frameElement ? getComputedStyle(frameElement).colorScheme : "light";
document.documentElement.style.colorScheme = asked === "auto" ? "light dark" : (asked ?? ofFrame);
