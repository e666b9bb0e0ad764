// What Sitch uses and its oldest browsers lack.

// Safari has it from 17.4.
Element.prototype.checkVisibility ??= function () {
  return this.getClientRects().length > 0;
};

// Safari has popovers from 17, and Firefox from 125. The usual polyfill injects a style sheet, which our policy forbids,
// and marks an open popover with a class, which a live update would wipe. Updates leave `open` alone.
if (!HTMLElement.prototype.showPopover) supplyPopovers();

function supplyPopovers() {
  const shown = () => document.querySelector("[popover][open]");
  let opener;

  HTMLElement.prototype.showPopover = function () {
    shown()?.hidePopover();
    this.setAttribute("open", "");
  };
  HTMLElement.prototype.hidePopover = function () {
    if (this.contains(document.activeElement)) opener?.focus();
    this.removeAttribute("open");
  };

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[popovertarget]");
    const popover = button && document.getElementById(button.getAttribute("popovertarget"));
    if (!popover) return;
    if (popover === shown()) return popover.hidePopover();
    opener = button;
    popover.showPopover();
  });
  document.addEventListener("pointerdown", ({ target }) => {
    if (!target.closest("[popover], [popovertarget]")) shown()?.hidePopover();
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && shown()?.hidePopover());
}
