// Nodes and labels are boxes, with a centre (x, y), a width and a height.

/** Where the line from a box's centre to a point leaves the box. */
export function border(box, point) {
  const [dx, dy] = [point.x - box.x, point.y - box.y];
  const share = Math.min(
    1,
    (box.width / 2 + 2) / Math.abs(dx),
    (box.height / 2 + 2) / Math.abs(dy),
  );
  return { x: box.x + share * dx, y: box.y + share * dy };
}

export function bounds(boxes) {
  const extent = (values) => [Math.min(...values), Math.max(...values)];
  const [left, right] = extent(boxes.flatMap(({ x, width }) => [x - width / 2, x + width / 2]));
  const [top, bottom] = extent(boxes.flatMap(({ y, height }) => [y - height / 2, y + height / 2]));
  return {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    width: right - left,
    height: bottom - top,
  };
}

/** How far two boxes would have to part along each axis to have `room` between them, or null. */
export function overlap(a, b, room = 0) {
  const x = (a.width + b.width) / 2 + room - Math.abs(a.x - b.x);
  const y = (a.height + b.height) / 2 + room - Math.abs(a.y - b.y);
  return x > 0.5 && y > 0.5 ? { x, y } : null;
}
