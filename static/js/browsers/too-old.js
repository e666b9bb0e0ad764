// Tells a browser that is too old for Sitch. In the JavaScript of 2009, so that any of them can read it.
(function () {
  var supports = window.CSS && CSS.supports;
  // The last things to arrive in Firefox (121), Chrome (108) and Safari (16).
  var recent = supports && supports("selector(:has(a))") && supports("height", "1dvh") && AbortSignal.timeout;
  if (recent) return;
  var notice = document.createElement("p");
  notice.id = "too-old";
  notice.setAttribute("role", "alert");
  notice.textContent =
    "This browser is too old for Sitch, so pages may look wrong and taps may not be sent. " +
    "Update it, or open this page in Safari 16 (iOS 16), Chrome or Edge 109, Firefox 121, or anything newer.";
  document.body.insertBefore(notice, document.body.firstChild);
})();
