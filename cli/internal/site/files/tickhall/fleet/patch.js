// A view draws itself anew for each poll. Only what differs is put on the page, so that the focus, the selected text
// and what has been typed all stay.

/**
 * Makes an element's children like the given nodes. A child with data-key is paired by that, and any other by its order.
 * @param {Element} parent
 * @param {Node[]} drawn
 */
export function patch(parent, drawn) {
  const unused = Map.groupBy(parent.childNodes, keyOf);
  const children = drawn.map((node) => {
    const shown = unused.get(keyOf(node))?.shift();
    return shown ? update(shown, node) : node;
  });
  for (const node of [...unused.values()].flat()) {
    node.remove();
  }
  let next = parent.firstChild;
  for (const child of children) {
    // Moving a node would take its focus and selection, so those ahead of it make way, and come back in their turn.
    while (next && next !== child && isInUse(child)) {
      const ahead = next;
      next = ahead.nextSibling;
      ahead.remove();
    }
    if (child === next) {
      next = child.nextSibling;
    } else {
      parent.insertBefore(child, next);
    }
  }
}

/** @param {Node} node */
function keyOf(node) {
  return node instanceof HTMLElement ? `${node.nodeName} ${node.dataset.key ?? ""}` : node.nodeName;
}

/** @param {Node} node */
function isInUse(node) {
  return node.contains(document.activeElement) || node.contains(getSelection()?.anchorNode ?? null);
}

/**
 * @param {Node} shown
 * @param {Node} drawn
 */
function update(shown, drawn) {
  if (shown instanceof Element && drawn instanceof Element) {
    for (const name of new Set([...shown.getAttributeNames(), ...drawn.getAttributeNames()])) {
      const value = drawn.getAttribute(name);
      if (value === null) {
        shown.removeAttribute(name);
      } else if (value !== shown.getAttribute(name)) {
        shown.setAttribute(name, value);
      }
    }
    patch(shown, [...drawn.childNodes]);
  } else if (shown.nodeValue !== drawn.nodeValue) {
    shown.nodeValue = drawn.nodeValue;
  }
  if (shown instanceof HTMLElement && drawn instanceof HTMLElement) {
    shown.onclick = drawn.onclick;
    shown.onsubmit = drawn.onsubmit;
  }
  return shown;
}
