// Runs in the page's own world, so that the event's details are the page's own objects.

/**
 * @param {Element} element
 * @param {[string, EventInit]} event
 */
(element, [type, init]) => {
  /** @type {[RegExp, new (type: string, init: EventInit) => Event][]} */
  const kinds = [
    [/^(aux|dbl)?click$|^mouse|^contextmenu$/, MouseEvent],
    [/^key/, KeyboardEvent],
    [/^pointer/, PointerEvent],
    [/^focus|^blur$/, FocusEvent],
    [/^drag|^drop$/, DragEvent],
    [/^wheel$/, WheelEvent],
  ];
  const Kind = kinds.find(([names]) => names.test(type))?.[1] ?? Event;
  element.dispatchEvent(new Kind(type, { bubbles: true, cancelable: true, composed: true, ...init }));
};
