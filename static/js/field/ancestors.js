// The elements around a field, also through slots and out of shadow roots.

/** The element itself comes first. @param {Element} element */
export function ancestorsOf(element) {
  const ancestors = [element];
  for (const { assignedSlot, parentElement, parentNode } of ancestors) {
    const parent = assignedSlot ?? parentElement ?? (parentNode instanceof ShadowRoot ? parentNode.host : null);
    if (parent) ancestors.push(parent);
  }
  return ancestors;
}
