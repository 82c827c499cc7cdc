export interface Point {
  x: number;
  y: number;
}

/** An element and all that it is laid out in, from the inside out. */
export function* ancestry(element: Element): Generator<Element> {
  for (let each: Element | undefined = element; each; ) {
    yield each;
    each = each.assignedSlot ?? each.parentElement ?? (each.getRootNode() as Partial<ShadowRoot>).host;
  }
}

/** Maps fractions of an element to the window, through any zoom, scaling, mirroring and rotation in the plane. */
export function frameOf(element: Element): DOMMatrix {
  const box = element.getBoundingClientRect();
  const [width, height] =
    element instanceof HTMLElement
      ? [element.offsetWidth, element.offsetHeight]
      : [element.clientWidth, element.clientHeight];
  const { a, b, c, d } = turnOf(element).scale(width || box.width, height || box.height);
  // Its box in the window gives the scale, so zoom needs no case of its own.
  const across = box.width / (Math.abs(a) + Math.abs(c)) || 0;
  const down = box.height / (Math.abs(b) + Math.abs(d)) || 0;
  const middle = [box.x + box.width / 2, box.y + box.height / 2];
  return new DOMMatrix([a * across, b * down, c * across, d * down, ...middle]).translate(-0.5, -0.5);
}

function turnOf(element: Element): DOMMatrix {
  const turn = new DOMMatrix();
  for (const each of ancestry(element)) {
    const { transform, scale, rotate } = getComputedStyle(each);
    if (transform.startsWith("matrix")) turn.preMultiplySelf(new DOMMatrix(transform));
    const [x = 1, y = x] = scale.split(" ").map(Number);
    if (x) turn.preMultiplySelf(new DOMMatrix().scale(x, y));
    const degrees = Number.parseFloat(rotate);
    if (degrees) turn.preMultiplySelf(new DOMMatrix().rotate(degrees));
  }
  return turn;
}
