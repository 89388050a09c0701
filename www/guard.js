// Runs after a page's modules, and speaks if they did not. It is a classic script in old syntax,
// which a sandboxed frame may load and an old browser can read.

if (!window.customElements || !customElements.get("downhill-figure")) {
  const words =
    origin === "null"
      ? "Downhill could not start, because this frame’s sandbox keeps it from loading its own files. The sandbox must have allow-same-origin."
      : "Downhill could not start, because its scripts did not run. Reload the page. It needs Safari 16.4, Chrome 111, Firefox 121 or later.";
  document.querySelectorAll("downhill-figure, .practice").forEach((whole) => {
    const place = whole.querySelector(".waiting") || whole;
    const message = document.createElement(place === whole ? "p" : "span");
    message.setAttribute("role", "alert");
    message.textContent = words;
    place.textContent = "";
    place.appendChild(message);
  });
}
